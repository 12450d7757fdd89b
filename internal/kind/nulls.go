package kind

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// withoutNulls drops what a configuration leaves unset, as optional() module variables do.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		set := make(map[string]any, len(value))
		for key, item := range value {
			if item != nil {
				set[key] = withoutNulls(item)
			}
		}
		return set
	case []any:
		set := make([]any, 0, len(value))
		for _, item := range value {
			if item != nil {
				set = append(set, withoutNulls(item))
			}
		}
		return set
	}
	return value
}

// countingNulls turns a path in withoutNulls(value) into the path in value.
func countingNulls(value any, path tree.Path) tree.Path {
	path = slices.Clone(path)
	for i := range path {
		step, list := &path[i], tree.At[[]any](value)
		value = tree.Get(value, step.Key)
		for index := 0; step.InList && index <= step.Index && index < len(list); index++ {
			if value = list[index]; value == nil {
				step.Index++
			}
		}
	}
	return path
}
