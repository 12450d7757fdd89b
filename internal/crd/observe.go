package crd

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Observe returns what has become of ours in live. It keeps our value wherever live's means the
// same, and leaves out what only others set, so the result equals ours unless there is drift.
func (s *Schema) Observe(ours, live any) any {
	return s.observe(ours, live, false)
}

// With whole set, keys that others added count too.
func (s *Schema) observe(ours, live any, whole bool) any {
	switch ours := ours.(type) {
	case map[string]any:
		if live, ok := live.(map[string]any); ok {
			if s.Language == nil {
				return s.observeObject(ours, live, whole || s.Whole)
			}
			if s.Language.Holds(ours, live) {
				return ours
			}
		}
	case []any:
		if live, ok := live.([]any); ok {
			return s.observeList(ours, live, whole)
		}
	default:
		if s.sameScalar(ours, live) {
			return ours
		}
	}
	return s.WithoutDefaults(live)
}

func (s *Schema) observeObject(ours, live map[string]any, whole bool) map[string]any {
	seen := make(map[string]any, len(ours))
	for key, value := range ours {
		if current, ok := live[key]; ok {
			seen[key] = s.field(key).observe(value, current, whole)
		} else if s.isEmptyOrDefault(key, value, true) {
			seen[key] = value
		}
	}
	for key, value := range live {
		if _, ok := ours[key]; ok || !whole && !s.displaces(key, ours) {
			continue
		}
		// A key that the schema lacks is most likely the default of a newer definition.
		if field, allowed := s.Field(key); allowed && !s.isEmptyOrDefault(key, value, true) {
			seen[key] = field.WithoutDefaults(value)
		}
	}
	return seen
}

// displaces reports whether key is an alternative to one that ours sets.
func (s *Schema) displaces(key string, ours map[string]any) bool {
	return slices.Contains(s.Exclusive, key) &&
		slices.ContainsFunc(s.Exclusive, func(other string) bool { return other != key && ours[other] != nil })
}

func (s *Schema) observeList(ours, live []any, whole bool) []any {
	if len(s.ListKeys) > 0 && !whole {
		// Where one of our entries is gone from an unshared list, its key was probably edited,
		// and the entry that took its place must show.
		if seen := s.observeEntries(ours, live); s.Shared || len(seen) == len(ours) {
			return seen
		}
	}
	live = s.ordered(live)
	seen := make([]any, len(live))
	for i, item := range live {
		if i < len(ours) {
			seen[i] = s.item().observe(ours[i], item, true)
		} else {
			seen[i] = s.item().WithoutDefaults(item)
		}
	}
	return seen
}

func (s *Schema) observeEntries(ours, live []any) []any {
	current := s.byKey(live)
	seen := make([]any, 0, len(ours))
	for _, entry := range ours {
		key, _ := s.entryKey(entry)
		if now, ok := current[key]; ok {
			seen = append(seen, s.item().observe(entry, now, false))
		}
	}
	return seen
}

func (s *Schema) byKey(list []any) map[string]any {
	entries := make(map[string]any, len(list))
	for _, entry := range list {
		if key, ok := s.entryKey(entry); ok {
			entries[key] = entry
		}
	}
	return entries
}

// Holds reports whether live still means what ours says.
func (s *Schema) Holds(ours, live any) bool {
	return tree.Equal(ours, s.Observe(ours, live))
}
