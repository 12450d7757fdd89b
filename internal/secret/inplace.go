package secret

import (
	"maps"
	"slices"
	"strings"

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
	arranged := arrange(prior, seen, nullsAreUnset)
	h := &hider{origins: map[string][]origin{}, secrets: secrets}
	h.note(prior, arranged, nil)
	return h.hide(prior, arranged, nil)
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

// origin is a place where the prior state has a string.
type origin struct {
	path tree.Path
	// left is set if the string no longer stands there.
	left bool
}

type hider struct {
	origins map[string][]origin
	secrets []string
	// incomplete is set if an earlier refresh hid a string, which could now turn up anywhere.
	incomplete bool
}

func (h *hider) note(prior, seen any, path tree.Path) {
	switch prior := prior.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(prior)) {
			h.note(prior[key], tree.Get(seen, key), path.Key(key))
		}
	case []any:
		for i, item := range prior {
			h.note(item, itemAt(seen, i), path.Index(i))
		}
	case string:
		h.incomplete = h.incomplete || isHidden(prior)
		h.origins[prior] = append(h.origins[prior], origin{path: path, left: seen != prior})
	}
}

func (h *hider) hide(prior, seen any, path tree.Path) any {
	switch seen := seen.(type) {
	case map[string]any:
		if isHidden(prior) {
			return prior
		}
		object := make(map[string]any, len(seen))
		for key, item := range seen {
			object[key] = h.hide(tree.Get(prior, key), item, path.Key(key))
		}
		return object
	case []any:
		list := make([]any, len(seen))
		for i, item := range seen {
			list[i] = h.hide(itemAt(prior, i), item, path.Index(i))
		}
		return list
	case string:
		switch {
		case prior == seen, seen == "", seen == Gone, seen == Reordered:
		case isHidden(prior):
			return prior
		case h.incomplete:
			return Hidden
		default:
			return h.hideString(seen, path, prior != nil)
		}
	}
	return seen
}

// hideString hides a string that has been moved or copied to path, or holds a
// secret. It shows an edit to a word that happens to stand elsewhere too, such as "False" or a state's name.
func (h *hider) hideString(text string, path tree.Path, isEdit bool) string {
	for _, origin := range h.origins[text] {
		isWithin := len(origin.path) < len(path) && slices.Equal(origin.path, path[:len(origin.path)])
		isCopy := !isEdit || lastKey(origin.path) == lastKey(path) && len(text) >= longSecret
		if !isWithin && (origin.left || isCopy) {
			return hiddenPrefix + "the value of " + origin.path.String() + ")"
		}
	}
	if slices.ContainsFunc(h.secrets, func(secret string) bool {
		return text == secret || len(secret) >= longSecret && strings.Contains(text, secret)
	}) {
		return Hidden
	}
	return text
}

func itemAt(list any, index int) any {
	if items := tree.At[[]any](list); index < len(items) {
		return items[index]
	}
	return nil
}

func lastKey(path tree.Path) string {
	for _, step := range slices.Backward(path) {
		if !step.InList {
			return step.Key
		}
	}
	return ""
}
