// Package document holds an OpenAPI specification or a JSON Schema as a tree with line numbers,
// lists its $refs, and cuts it down to the parts in use.
//
// It has no model of either format. Real specifications are sloppy, and a mistake in a part that
// no workflow uses must not keep the rest from being read.
package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// Objects with more keys than this are indexed.
const indexedFrom = 16

type kind uint8

const (
	textKind    kind = iota
	literalKind      // a number, a boolean or null, written as in JSON
	objectKind
	listKind
)

// Node is a value in a document. Nodes never change, and a nil Node is an absent value.
type Node struct {
	kind   kind
	hasRef bool // there is a reference in it, at any depth
	shared bool // YAML aliases may lead to it by several ways
	isJSON bool // of the root
	line   int32
	text   string
	key    string // of a member of an object
	items  []Node // of an object or a list
	index  map[string]int
}

// Parse reads JSON or YAML. As in the runtime, the last of a repeated key counts, and
// what follows a JSON object does not. The finding reads on from the name of the file.
func Parse(text string) (*Node, *finding.Finding) {
	root, isJSON, problem := source.ParseNodes(text)
	if problem != nil && strings.HasPrefix(strings.TrimSpace(text), "{") {
		var object json.RawMessage
		if decoder := json.NewDecoder(strings.NewReader(text)); decoder.Decode(&object) == nil {
			root, isJSON, problem = source.ParseNodes(text[:decoder.InputOffset()])
		}
	}
	if problem != nil {
		return nil, problem
	}
	if root == nil {
		return nil, &finding.Finding{Summary: "is empty."}
	}
	builder := builder{anchors: map[*yaml.Node]Node{}, mergesLeft: len(text)}
	node := builder.node(root)
	if builder.mergesLeft < 0 {
		return nil, &finding.Finding{Summary: "merges more keys with << than it has characters."}
	}
	node.isJSON = isJSON
	return &node, nil
}

type builder struct {
	anchors map[*yaml.Node]Node
	// mergesLeft is how many more keys << may copy, which keeps the tree in proportion to the text.
	mergesLeft int
}

func (b *builder) node(from *yaml.Node) Node {
	if from.Kind == yaml.AliasNode {
		return b.anchors[from.Alias] // empty for an alias inside its own anchor
	}
	node := Node{line: int32(from.Line), shared: from.Anchor != ""}
	switch from.Kind {
	case yaml.MappingNode:
		node.kind = objectKind
		b.addMembers(&node, from)
	case yaml.SequenceNode:
		node.kind, node.items = listKind, make([]Node, len(from.Content))
		for i, item := range from.Content {
			node.items[i] = b.node(item)
		}
	default:
		node.kind, node.text = scalar(from)
	}
	node.hasRef = node.Ref() != "" || len(node.subtypes()) > 0 || slices.ContainsFunc(node.items, func(item Node) bool { return item.hasRef })
	if node.shared {
		b.anchors[from] = node
	}
	return node
}

func (b *builder) addMembers(object *Node, from *yaml.Node) {
	object.items = make([]Node, 0, len(from.Content)/2)
	var merged []Node
	for pair := range slices.Chunk(from.Content, 2) {
		member := b.node(pair[1])
		switch {
		case pair[0].Tag != "!!merge":
			member.key, member.line = pair[0].Value, int32(pair[0].Line)
			object.set(member)
		case member.kind == listKind:
			merged = append(merged, member.items...)
		default:
			merged = append(merged, member)
		}
	}
	for _, other := range merged {
		b.mergesLeft -= len(other.items)
		if b.mergesLeft < 0 {
			return
		}
		for _, member := range other.items {
			member.shared = true
			if object.Get(member.key) == nil {
				object.set(member)
			}
		}
	}
}

func (n *Node) set(member Node) {
	if earlier := n.Get(member.key); earlier != nil {
		*earlier = member
		return
	}
	n.items = append(n.items, member)
	if len(n.items) > indexedFrom {
		if n.index == nil {
			n.index = make(map[string]int, cap(n.items))
		}
		for i := len(n.index); i < len(n.items); i++ {
			n.index[n.items[i].key] = i
		}
	}
}

func scalar(node *yaml.Node) (kind, string) {
	if node.Style != 0 {
		return textKind, node.Value
	}
	switch node.Value {
	case "", "~", "null", "Null", "NULL":
		return literalKind, "null"
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return literalKind, strings.ToLower(node.Value)
	}
	if strings.ContainsAny(node.Value[:1], "-0123456789") && json.Valid([]byte(node.Value)) {
		return literalKind, node.Value
	}
	return textKind, node.Value
}

// Get returns the value under a chain of keys, or of positions in lists.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		i := n.position(key)
		if i < 0 {
			return nil
		}
		n = &n.items[i]
	}
	return n
}

func (n *Node) position(key string) int {
	switch {
	case n == nil:
	case n.kind == listKind:
		if i, err := strconv.Atoi(key); err == nil && i < len(n.items) {
			return i
		}
	case n.index != nil:
		if i, found := n.index[key]; found {
			return i
		}
	default:
		for i := range n.items {
			if n.items[i].key == key {
				return i
			}
		}
	}
	return -1
}

// Items returns the members of an object or the items of a list.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	items := make([]*Node, len(n.items))
	for i := range items {
		items[i] = &n.items[i]
	}
	return items
}

// Key returns the key under which the node stands in an object.
func (n *Node) Key() string { return n.key }

// Line returns the line of the node, or of its key.
func (n *Node) Line() int { return int(n.line) }

// IsObject reports whether the node is an object.
func (n *Node) IsObject() bool { return n != nil && n.kind == objectKind }

// IsJSON reports whether the document of which n is the root is strictly JSON.
func (n *Node) IsJSON() bool { return n.isJSON }

// Text returns a scalar as text, and "" for anything else.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// IsTrue reports whether the node is true, with or without quotes.
func (n *Node) IsTrue() bool { return n.Text() == "true" }

// Keys returns the keys of an object, in the order of the file.
func (n *Node) Keys() []string {
	if !n.IsObject() {
		return nil
	}
	keys := make([]string, len(n.items))
	for i := range keys {
		keys[i] = n.items[i].key
	}
	return keys
}
