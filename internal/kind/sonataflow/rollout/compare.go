package rollout

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// overlay returns have with what it does not hold of want. It merges objects, and replaces a list as a whole.
func overlay(have, want any) any {
	if holds(have, want) {
		return have
	}
	wanted, isObject := want.(cluster.Object)
	if !isObject {
		return want
	}
	merged := tree.At[cluster.Object](have)
	for key, value := range wanted {
		merged = tree.With(merged, overlay(merged[key], value), key)
	}
	return merged
}

// withItems returns the list have with each item of want in place of the one with the same value under key.
func withItems(have, want any, key string) []any {
	items := slices.Clone(tree.At[[]any](have))
	for _, wanted := range tree.At[[]any](want) {
		if i := indexBy(items, key, tree.Get(wanted, key)); i < 0 {
			items = append(items, wanted)
		} else if !holds(items[i], wanted) {
			items[i] = wanted
		}
	}
	return items
}

// indexBy returns the index of a list's item that has a value under key, or -1.
func indexBy(list any, key string, value any) int {
	return slices.IndexFunc(tree.At[[]any](list), func(item any) bool { return tree.Get(item, key) == value })
}

// holds reports whether have is want but for defaults and the spelling of quantities. Anything holds
// a zero value, which the operator's merge skips.
func holds(have, want any) bool {
	if isZero(want) {
		return true
	}
	switch want := want.(type) {
	case cluster.Object:
		for key, value := range want {
			if !holds(tree.Get(have, key), value) && (key == "value" || !isSameQuantity(tree.Get(have, key), value)) {
				return false
			}
		}
		return true
	case []any:
		return slices.EqualFunc(tree.At[[]any](have), want, holds)
	}
	return have == want
}

func isSameQuantity(have, want any) bool {
	quantity, isQuantity := crd.ParseQuantity(want)
	return isQuantity && quantity.String() == have
}

func isZero(value any) bool {
	switch value := value.(type) {
	case cluster.Object:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil || value == false || value == "" || value == int64(0)
}
