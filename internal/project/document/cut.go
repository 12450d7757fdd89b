package document

import (
	"bytes"
	"encoding/json"
)

// Selection is a set of parts of a document. A key with a nil Selection is selected whole.
type Selection map[string]Selection

// Add selects the whole value under a chain of keys.
func (s Selection) Add(keys ...string) {
	key, rest := keys[0], keys[1:]
	if len(rest) == 0 {
		s[key] = nil
		return
	}
	if _, found := s[key]; !found {
		s[key] = Selection{}
	}
	if below := s[key]; below != nil {
		below.Add(rest...)
	}
}

// Cut writes the selected parts of a document as JSON, unless that takes more than limit bytes.
// The runtime tells JSON from YAML by content, so the result suits a file of either name.
func (n *Node) Cut(parts Selection, limit int) (text string, fits bool) {
	w := &writer{limit: limit}
	w.strings = json.NewEncoder(w)
	w.strings.SetEscapeHTML(false)
	w.node(n, parts)
	if w.Len() > limit {
		return "", false
	}
	return w.String(), true
}

type writer struct {
	bytes.Buffer
	strings *json.Encoder
	limit   int
}

func (w *writer) node(n *Node, parts Selection) {
	switch {
	case w.Len() > w.limit: // aliases can make a small document a huge one
	case n.kind == textKind:
		w.text(n.text)
	case n.kind == literalKind:
		w.WriteString(n.text)
	case n.kind == listKind:
		w.WriteByte('[')
		for i := range n.items {
			if i > 0 {
				w.WriteByte(',')
			}
			w.node(&n.items[i], nil)
		}
		w.WriteByte(']')
	default:
		w.WriteByte('{')
		separator := ""
		for i := range n.items {
			member := &n.items[i]
			if below, selected := parts[member.key]; selected || parts == nil {
				w.WriteString(separator)
				w.text(member.key)
				w.WriteByte(':')
				w.node(member, below)
				separator = ","
			}
		}
		w.WriteByte('}')
	}
}

func (w *writer) text(text string) {
	_ = w.strings.Encode(text) // a string always encodes, and a buffer takes it
	w.Truncate(w.Len() - len("\n"))
}
