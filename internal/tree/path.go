package tree

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Path leads to a value in an object.
type Path []Step

// Step is an object's key or, where InList is set, a list's index.
type Step struct {
	Key    string
	Index  int
	InList bool
}

// Key returns the path to a key of the object at p.
func (p Path) Key(key string) Path {
	return slices.Concat(p, Path{{Key: key}})
}

// Index returns the path to an item of the list at p.
func (p Path) Index(index int) Path {
	return slices.Concat(p, Path{{Index: index, InList: true}})
}

// String writes the path as an HCL traversal.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.InList:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Key == "" || strings.ContainsFunc(step.Key, needsQuotes):
			text.WriteString("[" + strconv.Quote(step.Key) + "]")
		case i > 0:
			text.WriteString("." + step.Key)
		default:
			text.WriteString(step.Key)
		}
	}
	return text.String()
}

func needsQuotes(r rune) bool {
	return r != '_' && r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

// PathOf returns the path along a chain of keys.
func PathOf(keys ...string) Path {
	path := make(Path, len(keys))
	for i, key := range keys {
		path[i].Key = key
	}
	return path
}

// Differences returns the paths at which two trees differ. A list counts as one value.
func Differences(a, b any) []Path {
	if Equal(a, b) {
		return nil
	}
	first, isObject := a.(map[string]any)
	second, bothAre := b.(map[string]any)
	if !isObject || !bothAre {
		return []Path{nil}
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(first)), maps.Keys(second))
	slices.Sort(keys)
	var paths []Path
	for _, key := range slices.Compact(keys) {
		for _, rest := range Differences(first[key], second[key]) {
			paths = append(paths, append(PathOf(key), rest...))
		}
	}
	return paths
}
