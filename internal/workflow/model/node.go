package model

import (
	"fmt"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// node is a value of the tree and its path. The zero node is a value that is not set.
type node struct {
	value any
	path  tree.Path
}

func (n node) isSet() bool { return n.value != nil }

func (n node) unknown() node { return node{tree.Unknown{}, n.path} }

func (n node) part() Part { return Part{Path: n.path, Unknown: tree.IsUnknown(n.value)} }

// key returns what an object has under a key. Everything inside a value that is no object is unknown.
func (n node) key(key string) node {
	object, isObject := n.value.(map[string]any)
	switch {
	case n.isSet() && !isObject:
		return n.unknown()
	case object[key] == nil:
		return node{}
	}
	return node{object[key], n.path.Key(key)}
}

// expand returns the object itself and the value of its main key, for which a lone scalar may stand.
func (n node) expand(mainKey string) (object, main node) {
	switch n.value.(type) {
	case string, bool, int64, float64:
		return node{map[string]any{}, n.path}, n
	}
	return n, n.key(mainKey)
}

func (n node) text() Text {
	switch value := n.value.(type) {
	case nil:
		return Text{}
	case string:
		return Text{n.part(), value}
	case bool, int64, float64:
		return Text{n.part(), fmt.Sprint(value)}
	}
	return Text{Part: n.unknown().part()}
}

func (n node) textOr(fallback string) Text {
	if !n.isSet() {
		return Text{Value: fallback}
	}
	return n.text()
}

func (n node) flag(fallback bool) Flag {
	if value, ok := Boolean(n.value); ok {
		return Flag{n.part(), value}
	}
	return Flag{Part{Path: n.path, Unknown: n.isSet()}, fallback}
}

func (n node) data() Data { return Data{n.part(), n.value} }

// Boolean returns the boolean that a value is, with or without quotes.
func Boolean(value any) (result, ok bool) {
	if text, isText := value.(string); isText {
		result = strings.EqualFold(text, "true")
		return result, result || strings.EqualFold(text, "false")
	}
	result, ok = value.(bool)
	return result, ok
}

// each reads the items of a list, without its nulls.
func each[T any](list node, read func(node) T) []T {
	items, isList := list.value.([]any)
	if list.isSet() && !isList {
		return []T{read(list.unknown())}
	}
	var results []T
	for i, item := range items {
		if item != nil {
			results = append(results, read(node{item, list.path.Index(i)}))
		}
	}
	return results
}

// optional reads a value if it is set.
func optional[T any](n node, read func(node) *T) *T {
	if !n.isSet() {
		return nil
	}
	return read(n)
}

func refer[T any](n node, definitions map[string]*T) Ref[T] {
	ref := Ref[T]{Text: n.text()}
	if ref.IsKnown() {
		ref.Target = definitions[ref.Value]
	}
	return ref
}

// byName indexes definitions. Of two with one name, the first counts.
func byName[T any](definitions []*T, name func(*T) Text) map[string]*T {
	index := make(map[string]*T, len(definitions))
	for _, definition := range definitions {
		if name := name(definition); name.IsKnown() && index[name.Value] == nil {
			index[name.Value] = definition
		}
	}
	return index
}
