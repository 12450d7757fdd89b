package secret

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// hideMoved returns seen with a placeholder for each string that prior has at another path, or that holds one of secrets.
func hideMoved(prior, seen any, secrets []string) any {
	h := &hider{anywhere: map[string][]tree.Path{}, left: map[string][]tree.Path{}, underKey: map[keyedText][]tree.Path{}, secrets: secrets}
	h.note(prior, seen, nil)
	return h.hide(prior, seen, nil)
}

type keyedText struct{ key, text string }

type hider struct {
	// anywhere has the paths of each string in the prior state, and left those where it no longer stands.
	anywhere, left map[string][]tree.Path
	// underKey has the paths of each long string, by their last key.
	underKey map[keyedText][]tree.Path
	secrets  []string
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
		h.anywhere[prior] = append(h.anywhere[prior], path)
		if seen != prior {
			h.left[prior] = append(h.left[prior], path)
		}
		if len(prior) >= longSecret {
			keyed := keyedText{lastKey(path), prior}
			h.underKey[keyed] = append(h.underKey[keyed], path)
		}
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
	suspects := [][]tree.Path{h.anywhere[text]}
	if isEdit {
		suspects = [][]tree.Path{h.left[text], h.underKey[keyedText{lastKey(path), text}]}
	}
	for _, origins := range suspects {
		for _, origin := range origins {
			if isWithin := len(origin) < len(path) && slices.Equal(origin, path[:len(origin)]); !isWithin {
				return hiddenPrefix + "the value of " + origin.String() + ")"
			}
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
