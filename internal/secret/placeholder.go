package secret

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The text that a refresh puts in state where the cluster's own value could give a sensitive one away.
const (
	// Gone holds the index of a list item that the cluster no longer has.
	Gone = "(not on the cluster)"
	// Reordered ends a list whose items stand at other indexes on the cluster.
	Reordered = "(the cluster has this list in another order)"
	// Hidden stands for a value.
	Hidden = hiddenPrefix + "it may be sensitive)"

	hiddenPrefix = "(not shown: "
)

func isHidden(value any) bool {
	text, _ := value.(string)
	return strings.HasPrefix(text, hiddenPrefix)
}

// HasPlaceholder reports whether a tree holds any text that InPlace has put there.
func HasPlaceholder(value any) bool {
	for leaf := range tree.Leaves(value) {
		if leaf == Gone || leaf == Reordered || isHidden(leaf) {
			return true
		}
	}
	return false
}

// Restore returns want with what live has in place of each placeholder. Placeholders reach
// a write through ignore_changes, which plans a part of the refreshed state as it is.
func Restore(want, live any) any {
	if !HasPlaceholder(want) {
		return want
	}
	switch want := want.(type) {
	case map[string]any:
		object := make(map[string]any, len(want))
		for key, item := range want {
			if restored := Restore(item, tree.Get(live, key)); restored != nil || item == nil {
				object[key] = restored
			}
		}
		return object
	case []any:
		if slices.Contains(want, any(Reordered)) {
			return live
		}
		list := slices.DeleteFunc(slices.Clone(want), func(item any) bool { return item == Gone })
		current := tree.At[[]any](live)
		for i, slot := range align(list, current) {
			if slot < len(list) {
				list[slot] = Restore(list[slot], current[i])
			}
		}
		return slices.DeleteFunc(list, HasPlaceholder)
	}
	return live
}
