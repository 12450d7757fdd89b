package document

import (
	"net/url"
	"strings"
)

// Ref returns the node's $ref, if it has one.
func (n *Node) Ref() string {
	if ref := n.Get("$ref"); ref != nil && ref.kind == textKind {
		return ref.text
	}
	return ""
}

// subtypes returns the references by which a schema names the schemas that extend it.
func (n *Node) subtypes() []*Node {
	return n.Get("discriminator", "mapping").Items()
}

// SplitRef splits a $ref into a file, which is "" for the same one, and the keys of its JSON pointer.
// A fragment that is no pointer, such as an anchor's name, stands for the whole file.
func SplitRef(ref string) (file string, keys []string) {
	file, fragment, _ := strings.Cut(ref, "#")
	if pointer, found := strings.CutPrefix(unescape(fragment), "/"); found && pointer != "" {
		keys = strings.Split(pointer, "/")
	}
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~")
	}
	return unescape(file), keys
}

func unescape(text string) string {
	if unescaped, err := url.PathUnescape(text); err == nil {
		return unescaped
	}
	return text
}

// Reference is a place that refers to another.
type Reference struct {
	Target string
	Line   int
	// Optional says that nothing fails if it leads nowhere, as in an example or an extension.
	Optional bool
}

// Walk lists references. It remembers what it has been through, so that cycles and aliases end.
type Walk map[*Node]bool

// References returns those in n, unless the walk has been there.
func (w Walk) References(n *Node) []Reference {
	return w.collect(nil, n, true, false)
}

func (w Walk) collect(found []Reference, n *Node, mayRepeat, optional bool) []Reference {
	if n == nil || !n.hasRef {
		return found
	}
	// The copies that aliases make of a node share its items.
	if first := &n.items[0]; mayRepeat || n.shared {
		if w[first] {
			return found
		}
		w[first] = true
	}
	if target := n.Ref(); target != "" {
		found = append(found, Reference{target, n.Get("$ref").Line(), optional})
	}
	for _, subtype := range n.subtypes() {
		found = append(found, Reference{subtype.text, subtype.Line(), true})
	}
	for i := range n.items {
		item := &n.items[i]
		isData := item.key == "example" || item.key == "examples" || strings.HasPrefix(item.key, "x-")
		found = w.collect(found, item, false, optional || isData)
	}
	return found
}
