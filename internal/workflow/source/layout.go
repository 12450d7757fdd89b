package source

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// span is a range of a layout's characters.
type span struct{ start, end int }

// layout finds the extent of entries. The parser tells only where a node starts,
// so an entry is taken to end at the last content before the next one.
type layout struct {
	text       []rune
	lineStarts []int
	newline    string
}

func newLayout(text string) *layout {
	l := &layout{text: []rune(text), lineStarts: []int{0}, newline: "\n"}
	if strings.Contains(text, "\r\n") {
		l.newline = "\r\n"
	}
	for i, r := range l.text {
		if r == '\n' {
			l.lineStarts = append(l.lineStarts, i+1)
		}
	}
	return l
}

func (l *layout) slice(start, end int) string {
	return string(l.text[start:end])
}

// start returns the offset of a node, with its anchor or tag.
func (l *layout) start(node *yaml.Node) int {
	return l.lineStarts[min(node.Line, len(l.lineStarts))-1] + node.Column - 1
}

func (l *layout) startsWith(node *yaml.Node, prefix string) bool {
	start := l.start(node)
	return start+len(prefix) <= len(l.text) && l.slice(start, start+len(prefix)) == prefix
}

func isFlow(node *yaml.Node) bool {
	return node.Style&yaml.FlowStyle != 0
}

// entries returns the spans of a collection's entries, with their keys or dashes.
// It returns none if the text is not laid out as expected.
func (l *layout) entries(node *yaml.Node, within span) []span {
	stride := 1
	if node.Kind == yaml.MappingNode {
		stride = 2
	}
	next := l.contentEnd(within)
	if isFlow(node) {
		if next == within.start || !strings.ContainsRune("]}", l.text[next-1]) {
			return nil
		}
		next--
	}
	entries := make([]span, len(node.Content)/stride)
	for i := range slices.Backward(entries) {
		start := l.start(node.Content[i*stride])
		if start < within.start || start > next {
			return nil
		}
		if node.Kind == yaml.SequenceNode && !isFlow(node) {
			start = max(l.contentEnd(span{within.start, start})-1, within.start)
		}
		end := l.contentEnd(span{start, next})
		if isFlow(node) && end > start && l.text[end-1] == ',' {
			end--
		}
		entries[i], next = span{start, end}, start
	}
	return entries
}

// contentEnd returns the end of a span without its last blank, comment and document lines.
func (l *layout) contentEnd(s span) int {
	for {
		for s.end > s.start && unicode.IsSpace(l.text[s.end-1]) {
			s.end--
		}
		lineStart := s.end
		for lineStart > s.start && l.text[lineStart-1] != '\n' {
			lineStart--
		}
		if lineStart == s.start {
			return s.end
		}
		line := l.slice(lineStart, s.end)
		if !strings.HasPrefix(strings.TrimSpace(line), "#") && line != "---" && line != "..." {
			return s.end
		}
		s.end = lineStart
	}
}

// indent returns the white space that lines up with an entry. In block style the
// dashes of enclosing lists count as white space.
func (l *layout) indent(entry span) (indent string, startsLine bool) {
	start := entry.start
	for start > 0 && strings.ContainsRune(" \t-", l.text[start-1]) {
		start--
	}
	return strings.ReplaceAll(l.slice(start, entry.start), "-", " "), start == 0 || l.text[start-1] == '\n'
}

// separator returns what stands between two entries of a collection.
func (l *layout) separator(node *yaml.Node, first span) string {
	indent, startsLine := l.indent(first)
	switch {
	case !isFlow(node):
		return l.newline + indent
	case startsLine:
		return "," + l.newline + indent
	}
	return ", "
}
