package secret

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// entryLabels say what an entry of a status is, and are the same in many.
var entryLabels = []string{"name", "type", "status"}

// WithoutCopies returns a computed attribute's value with Hidden for each string that ours has
// too. What is hidden in its prior value stays so, because ours may have lost the string since.
func WithoutCopies(value, prior, ours any) any {
	own := map[any]bool{}
	for leaf := range tree.Leaves(ours) {
		own[leaf] = leaf != ""
	}
	return withoutCopies(value, prior, own)
}

func withoutCopies(value, prior any, own map[any]bool) any {
	switch value := value.(type) {
	case map[string]any:
		object := maps.Clone(value)
		for key, item := range value {
			if _, isText := item.(string); !isText || !slices.Contains(entryLabels, key) {
				object[key] = withoutCopies(item, tree.Get(prior, key), own)
			}
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, slot := range align(tree.At[[]any](prior), value) {
			list[i] = withoutCopies(value[i], itemAt(prior, slot), own)
		}
		return list
	case string:
		parsed, _ := tree.ParseJSON(value) // A free-form value is JSON text in an attribute.
		if prior == Hidden || own[value] || slices.ContainsFunc(slices.Collect(tree.Leaves(parsed)), func(leaf any) bool {
			_, isText := leaf.(string)
			return isText && own[leaf]
		}) {
			return Hidden
		}
	}
	return value
}
