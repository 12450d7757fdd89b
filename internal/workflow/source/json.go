package source

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// jsonParser turns valid JSON into the nodes that a YAML parser would give.
type jsonParser struct {
	text                 string
	tokens               *json.Decoder
	offset, line, column int
}

func parseJSON(text string) (*yaml.Node, *finding.Finding) {
	parser := jsonParser{text: text, tokens: json.NewDecoder(strings.NewReader(text)), line: 1, column: 1}
	parser.tokens.UseNumber()
	root, err := parser.node()
	if err != nil {
		return nil, problemAt(parser.line, "not valid JSON")
	}
	return root, nil
}

func (p *jsonParser) node() (*yaml.Node, error) {
	p.advance()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line, Column: p.column}
	token, err := p.tokens.Token()
	switch token := token.(type) {
	case nil:
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case json.Delim:
		node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for p.tokens.More() {
			child, err := p.node()
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = p.tokens.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}

// advance moves the position to the start of the next token.
func (p *jsonParser) advance() {
	start := len(p.text) - len(strings.TrimLeft(p.text[p.tokens.InputOffset():], " \t\r\n,:"))
	for _, r := range p.text[p.offset:start] {
		if p.column++; r == '\n' {
			p.line, p.column = p.line+1, 1
		}
	}
	p.offset = start
}

func looksLikeJSON(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{")
}

// isBrokenJSON reports whether YAML made sense of the text only by taking a slip in JSON for text.
func isBrokenJSON(root *yaml.Node) bool {
	return anyNode(root, hasSlashComment) || anyNode(root, isBareText) && !anyNode(root, hasYAMLKey)
}

func anyNode(node *yaml.Node, matches func(*yaml.Node) bool) bool {
	return matches(node) || slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return anyNode(child, matches) })
}

// isBareText finds what YAML makes of a missing comma, quote or value.
func isBareText(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style == 0 && !json.Valid([]byte(node.Value))
}

func hasYAMLKey(node *yaml.Node) bool {
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if key := node.Content[i]; key.Style != yaml.DoubleQuotedStyle && !startsWithAny(key.Value, curlyQuotes) {
			return true
		}
	}
	return false
}

// hasSlashComment finds a comment in the style of JavaScript, which YAML takes for part of a key or a value.
func hasSlashComment(node *yaml.Node) bool {
	text := " " + node.Value
	return node.Style == 0 && (strings.Contains(text, " //") || strings.Contains(text, " /*"))
}
