package ownership

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// WrittenBy returns the part of an object that a manager wrote last. Where the server keeps one
// owner for a whole map, as for nodeSelector, that includes what others had put in it.
func WrittenBy(name string, object Object, schema *crd.Schema) Object {
	var sets []FieldSet
	for _, manager := range Managers(object) {
		if manager.Name == name {
			sets = append(sets, manager.Fields)
		}
	}
	if sets == nil {
		return nil
	}
	return tree.At[Object](only(sets, object, schema))
}

// only returns the part of value that is in any of the sets. A set with nothing under a map or a list
// stands either for all of it or for the container alone, and only the schema tells which.
func only(sets []FieldSet, value any, schema *crd.Schema) any {
	switch value := value.(type) {
	case Object:
		if schema.MapType == "atomic" && slices.ContainsFunc(sets, func(set FieldSet) bool { return len(set) == 0 }) {
			return value
		}
		kept := Object{}
		for key, item := range value {
			if inner := under(sets, key); inner != nil {
				kept[key] = only(inner, item, schema.At(key))
			}
		}
		return kept
	case []any:
		if len(schema.ListKeys) == 0 {
			return value
		}
		entries, kept := entriesOf(sets, value), []any{}
		for i, item := range value {
			if entries[i] != nil {
				kept = append(kept, only(entries[i], item, schema.Items))
			}
		}
		return kept
	}
	return value
}
