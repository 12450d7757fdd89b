package ownership

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Displaced returns, for each other manager, the paths of its fields that a write of target would
// change. An operator that wrote the spec back, with its mainKey, is not displaced.
func Displaced(live, target Object, mainKey, self string) map[string][]tree.Path {
	managers, displaced := Managers(live), map[string][]tree.Path{}
	for _, manager := range managers {
		if manager.Name == self || manager.Name == unrecorded {
			continue
		}
		for _, keys := range manager.Fields.Changed(live, target) {
			if len(keys) < 2 {
				continue
			}
			_, isList := tree.Get(live, keys...).([]any)
			// The oldest CRDs credit a shared status list to its last writer, whose entries we keep.
			shared := keys[0] == "status" && isList && len(manager.Fields.Under(keys...)) == 0
			writtenBack := keys[0] == "spec" && manager.Fields.Under("spec", mainKey) != nil && isOperator(manager.Name, managers)
			if !shared && !writtenBack {
				displaced[manager.Name] = append(displaced[manager.Name], tree.PathOf(keys...))
			}
		}
	}
	return displaced
}
