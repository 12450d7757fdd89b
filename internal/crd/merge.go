package crd

import (
	"maps"
	"slices"
)

// Merge returns live with the changes from prior to want, and no others: what is the same in both
// stays as live has it, and so does what only others set. Nil stands for an absent value.
func (s *Schema) Merge(prior, want, live any) any {
	switch {
	case s.Unchanged(prior, want):
		return live
	case live == nil:
		return want
	}
	if s.Language == nil && !s.Whole {
		switch live := live.(type) {
		case map[string]any:
			if _, ok := want.(map[string]any); ok || want == nil {
				return s.mergeObject(prior, want, live)
			}
		case []any:
			if len(s.ListKeys) > 0 {
				return s.mergeEntries(prior, want, live)
			}
		}
	}
	if s.Same(want, live) {
		return live
	}
	return want
}

// Unchanged reports whether going from prior to want leaves any live object as it is. That takes more
// than the same meaning: a new "tolerations: []" clears the list that somebody else has filled.
func (s *Schema) Unchanged(prior, want any) bool {
	before, wasObject := prior.(map[string]any)
	after, isObject := want.(map[string]any)
	if !wasObject || !isObject || s.Language != nil || s.Whole {
		return s.Same(prior, want)
	}
	for key := range before {
		if _, kept := after[key]; !kept && !s.keyUnchanged(key, before, after) {
			return false
		}
	}
	for key := range after {
		if !s.keyUnchanged(key, before, after) {
			return false
		}
	}
	return true
}

func (s *Schema) keyUnchanged(key string, before, after map[string]any) bool {
	was, had := before[key]
	value, has := after[key]
	switch {
	case had && has:
		return s.field(key).Unchanged(was, value)
	case had:
		return s.isEmptyOrDefault(key, was, false)
	}
	_, isObject := value.(map[string]any)
	return isObject && s.isEmptyOrDefault(key, value, false) && s.field(key).Unchanged(map[string]any{}, value)
}

func (s *Schema) mergeObject(prior, want any, live map[string]any) any {
	before, _ := prior.(map[string]any)
	after, _ := want.(map[string]any)
	merged := maps.Clone(live)
	for key, value := range before {
		if _, kept := after[key]; kept || s.keyUnchanged(key, before, after) {
			continue
		}
		if rest := s.field(key).Merge(value, nil, live[key]); rest == nil || s.isEmptyOrDefault(key, rest, true) {
			delete(merged, key)
		} else {
			merged[key] = rest
		}
	}
	for key, value := range after {
		if s.keyUnchanged(key, before, after) || live[key] == nil && s.isEmptyOrDefault(key, value, false) && !slices.Contains(s.Required, key) {
			continue
		}
		if merged[key] = value; value != nil {
			merged[key] = s.field(key).Merge(before[key], value, live[key])
		}
		for _, other := range s.Exclusive {
			if _, isOurs := after[other]; !isOurs && slices.Contains(s.Exclusive, key) {
				delete(merged, other)
			}
		}
	}
	if want == nil && (s.Enables || !s.standsAlone(merged)) {
		return nil
	}
	return merged
}

// standsAlone reports whether what others left in an object that we gave up is worth keeping.
func (s *Schema) standsAlone(rest map[string]any) bool {
	has := func(key string) bool { return rest[key] != nil }
	if len(s.Exclusive) > 0 && !slices.ContainsFunc(s.Exclusive, has) {
		return false
	}
	for _, key := range s.Required {
		if !has(key) {
			return false
		}
	}
	for key, value := range rest {
		if !s.isEmptyOrDefault(key, value, true) {
			return true
		}
	}
	return false
}

func (s *Schema) mergeEntries(prior, want any, live []any) any {
	priorList, _ := prior.([]any)
	wantList, _ := want.([]any)
	before, after, current := s.byKey(priorList), s.byKey(wantList), s.byKey(live)
	// Our entries take the places that they have in live, in a new order only if we changed it.
	reorder := !s.Shared && !s.Same(prior, want)
	var ours []any
	for _, entry := range wantList {
		key, _ := s.entryKey(entry)
		if !reorder && current[key] != nil {
			continue
		}
		if merged := s.item().Merge(before[key], entry, current[key]); merged != nil {
			ours = append(ours, merged)
		}
	}
	merged := make([]any, 0, len(live)+len(ours))
	for _, entry := range live {
		key, _ := s.entryKey(entry)
		switch {
		case after[key] != nil && !reorder:
			merged = append(merged, s.item().Merge(before[key], after[key], entry))
		case after[key] != nil && len(ours) > 0:
			merged, ours = append(merged, ours[0]), ours[1:]
		case after[key] == nil && before[key] == nil:
			merged = append(merged, entry)
		}
	}
	merged = append(merged, ours...)
	if want == nil && len(merged) == 0 {
		return nil
	}
	return merged
}
