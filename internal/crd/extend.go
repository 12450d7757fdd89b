package crd

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Extend returns ours with those fields of more that it lacks and that take agrees to. Take gets
// a name for the field that does not depend on any list's order.
func (s *Schema) Extend(ours, more any, take func(field string) bool) any {
	return s.extend(ours, more, "", take)
}

func (s *Schema) extend(ours, more any, name string, take func(string) bool) any {
	object, list := tree.At[map[string]any](more), tree.At[[]any](more)
	switch {
	case len(object) > 0 && s.Language == nil && !s.Whole:
		if extended := s.extendObject(tree.At[map[string]any](ours), object, name, take); len(extended) > 0 {
			return extended
		}
	case len(list) > 0 && len(s.ListKeys) > 0:
		if extended := s.extendEntries(tree.At[[]any](ours), list, name, take); len(extended) > 0 {
			return extended
		}
	case ours == nil && more != nil && take(name):
		return s.WithoutDefaults(more)
	}
	return ours
}

func (s *Schema) extendObject(ours, more map[string]any, name string, take func(string) bool) map[string]any {
	extended := map[string]any{}
	maps.Copy(extended, ours)
	for key, item := range more {
		if field, allowed := s.Field(key); allowed && !s.isEmptyOrDefault(key, item, true) {
			if value := field.extend(ours[key], item, name+"/"+key, take); value != nil {
				extended[key] = value
			}
		}
	}
	return extended
}

func (s *Schema) extendEntries(ours, more []any, name string, take func(string) bool) []any {
	extended, indexes := slices.Clone(ours), map[string]int{}
	for i, entry := range slices.Backward(ours) {
		key, _ := s.entryKey(entry)
		indexes[key] = i
	}
	for _, entry := range more {
		key, _ := s.entryKey(entry)
		if i, isOurs := indexes[key]; isOurs {
			extended[i] = s.item().extend(extended[i], entry, name+"/"+key, take)
		} else if take(name + "/" + key) {
			indexes[key], extended = len(extended), append(extended, s.item().WithoutDefaults(entry))
		}
	}
	return extended
}
