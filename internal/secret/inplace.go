package secret

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// InPlace returns seen, which a refresh found on the cluster, so that no string of prior stands
// at a new path in it.
//
// Terraform knows a sensitive value only by its path. If the state has env = [PASSWORD] and
// somebody puts DEBUG in front, [DEBUG, PASSWORD] would print the password. The result here
// is [PASSWORD, DEBUG, Reordered]. A string that has moved in any other way is hidden.
//
// With nullsAreUnset, a null list item in prior stands for nothing, and keeps its index.
// A new string that holds one of secrets is hidden too.
func InPlace(prior, seen any, secrets []string, nullsAreUnset bool) any {
	return hideMoved(prior, arrange(prior, seen, nullsAreUnset), secrets)
}

// arrange gives each list item in seen the index that it has in prior.
func arrange(prior, seen any, nullsAreUnset bool) any {
	switch seen := seen.(type) {
	case map[string]any:
		object := make(map[string]any, len(seen))
		for key, item := range seen {
			object[key] = arrange(tree.Get(prior, key), item, nullsAreUnset)
		}
		return object
	case []any:
		if was, ok := prior.([]any); ok {
			return arrangeList(slices.DeleteFunc(slices.Clone(was), func(item any) bool { return item == Reordered }), seen, nullsAreUnset)
		}
	}
	return seen
}

func arrangeList(prior, seen []any, nullsAreUnset bool) []any {
	slots := align(prior, seen)
	list := []any{}
	for i, slot := range slots {
		for len(list) <= slot {
			if nullsAreUnset && len(list) < len(prior) && prior[len(list)] == nil {
				list = append(list, nil)
			} else {
				list = append(list, Gone)
			}
		}
		if list[slot] = seen[i]; slot < len(prior) {
			list[slot] = arrange(prior[slot], seen[i], nullsAreUnset)
		}
	}
	if !slices.IsSorted(slots) {
		list = append(list, Reordered)
	}
	return list
}

// align returns, for each item of seen, the index in prior of the item that it once was.
// New items get the indexes after prior's last.
func align(prior, seen []any) []int {
	const none = -1
	slots, taken := slices.Repeat([]int{none}, len(seen)), make([]bool, len(prior))
	nameOf := func(item any) string { return tree.At[string](item, "name") }
	for _, identify := range []func(any) string{tree.JSON, nameOf} {
		free := map[string][]int{}
		for slot, item := range prior {
			if id := identify(item); !taken[slot] && id != "" {
				free[id] = append(free[id], slot)
			}
		}
		for i, item := range seen {
			if id := identify(item); slots[i] == none && len(free[id]) > 0 {
				slots[i], taken[free[id][0]], free[id] = free[id][0], true, free[id][1:]
			}
		}
	}

	// An item that matches none is an edit of the one in its place, or takes any free index, or is new.
	isFree := func(slot int) bool { return slot < len(prior) && !taken[slot] && prior[slot] != nil }
	firstFree, end := 0, len(prior)
	for i := range seen {
		for firstFree < len(prior) && !isFree(firstFree) {
			firstFree++
		}
		switch {
		case slots[i] != none:
			continue
		case i > 0 && isFree(slots[i-1]+1):
			slots[i] = slots[i-1] + 1
		case firstFree < len(prior):
			slots[i] = firstFree
		default:
			slots[i], end = end, end+1
			continue
		}
		taken[slots[i]] = true
	}
	return slots
}
