// Package ownership reads an object's managedFields, the API server's record of who wrote what.
// It knows nothing of Terraform or the network.
package ownership

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Object is a Kubernetes object as a JSON tree.
type Object = map[string]any

// Manager is one entry of an object's managedFields.
type Manager struct {
	Name        string
	Subresource string
	// Applied is set for server-side apply.
	Applied bool
	Fields  FieldSet
}

// FieldSet is a manager's fields, in the API server's FieldsV1 form.
type FieldSet map[string]any

// Managers returns who has written what in an object.
func Managers(object Object) []Manager {
	var managers []Manager
	for _, entry := range tree.At[[]any](object, "metadata", "managedFields") {
		managers = append(managers, Manager{
			Name:        tree.At[string](entry, "manager"),
			Subresource: tree.At[string](entry, "subresource"),
			Applied:     tree.At[string](entry, "operation") == "Apply",
			Fields:      tree.At[Object](entry, "fieldsV1"),
		})
	}
	return managers
}

// FieldsOf returns the set of all fields in an object, with each list as one field.
func FieldsOf(object Object) FieldSet {
	set := FieldSet{}
	for key, value := range object {
		inner, _ := value.(Object)
		set["f:"+key] = Object(FieldsOf(inner))
	}
	return set
}

// Under returns the part of the set under a chain of keys, or nil.
func (s FieldSet) Under(keys ...string) FieldSet {
	for _, key := range keys {
		s = s.at("f:" + key)
	}
	return s
}

func (s FieldSet) at(element string) FieldSet {
	return tree.At[Object](Object(s), element)
}

// Keys returns the keys that the set has fields under.
func (s FieldSet) Keys() []string {
	var keys []string
	for element := range s {
		if key, ok := strings.CutPrefix(element, "f:"); ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Created reports whether the manager wrote the object at this place into being.
func (s FieldSet) Created() bool {
	return s["."] != nil
}

// entries returns the index in a keyed list of each entry that the set has, by the
// set's name for it, such as k:{"name":"http"}.
func (s FieldSet) entries(list []any) map[string]int {
	found, indexes := map[string]int{}, map[string]map[string]int{}
	for element := range s {
		var key Object
		if text, ok := strings.CutPrefix(element, "k:"); !ok || json.Unmarshal([]byte(text), &key) != nil {
			continue
		}
		names := slices.Sorted(maps.Keys(key))
		by := strings.Join(names, ",")
		if indexes[by] == nil {
			indexes[by] = map[string]int{}
			for i, entry := range slices.Backward(list) {
				indexes[by][valuesOf(entry, names)] = i
			}
		}
		if index, ok := indexes[by][valuesOf(key, names)]; ok {
			found[element] = index
		}
	}
	return found
}

func valuesOf(entry any, names []string) string {
	values := make([]any, len(names))
	for i, name := range names {
		values[i] = tree.Get(entry, name)
	}
	return tree.JSON(values)
}

// Changed returns the keys that lead to each field of the set that differs between two values.
func (s FieldSet) Changed(before, after any) [][]string {
	if tree.Equal(before, after) {
		return nil
	}
	if list, ok := before.([]any); ok {
		afterList, _ := after.([]any)
		indexesAfter := s.entries(afterList)
		for element, index := range s.entries(list) {
			other, kept := indexesAfter[element]
			if !kept || s.at(element).Changed(list[index], afterList[other]) != nil {
				return [][]string{nil}
			}
		}
	}
	if len(s) == 0 {
		return [][]string{nil}
	}
	var paths [][]string
	for _, key := range s.Keys() {
		if _, isObject := tree.Get(after, key).(Object); isObject && len(s.Under(key)) == 0 && tree.Equal(tree.Get(before, key), Object{}) {
			continue // Filling an empty object takes nothing from whoever wrote it.
		}
		for _, path := range s.Under(key).Changed(tree.Get(before, key), tree.Get(after, key)) {
			paths = append(paths, append([]string{key}, path...))
		}
	}
	return paths
}

// withoutOthers returns value without the fields that are in some of others and none of ours.
func withoutOthers(value any, ours, others []FieldSet) any {
	if len(others) == 0 {
		return value
	}
	switch value := value.(type) {
	case Object:
		kept := Object{}
		for key, item := range value {
			if ours, others := under(ours, key), under(others, key); len(ours) > 0 || len(others) == 0 {
				kept[key] = withoutOthers(item, ours, others)
			}
		}
		return kept
	case []any:
		ourEntries, otherEntries := entriesOf(ours, value), entriesOf(others, value)
		kept := make([]any, 0, len(value))
		for i, item := range value {
			if len(ourEntries[i]) > 0 || len(otherEntries[i]) == 0 {
				kept = append(kept, item)
			}
		}
		return kept
	}
	return value
}

// under returns the part of each set that is under a key.
func under(sets []FieldSet, key string) []FieldSet {
	var inner []FieldSet
	for _, set := range sets {
		if set = set.Under(key); set != nil {
			inner = append(inner, set)
		}
	}
	return inner
}

// entriesOf returns, by the index of an entry of a keyed list, the part of each set that is in it.
func entriesOf(sets []FieldSet, list []any) map[int][]FieldSet {
	all := map[int][]FieldSet{}
	for _, set := range sets {
		for element, index := range set.entries(list) {
			all[index] = append(all[index], set.at(element))
		}
	}
	return all
}
