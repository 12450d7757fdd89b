// Package source reads YAML or JSON text into a tree, tells on which line a value
// stands, and writes a changed tree back into the text that it came from.
package source

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

const byteOrderMark = "\ufeff"

// problemAt returns a reason why a text cannot be read, which must not quote a value: it may be a secret.
// The line is 0 if it concerns the whole text.
func problemAt(line int, reason string) *finding.Finding {
	if line > 0 {
		reason = fmt.Sprintf("line %d: %s", line, reason)
	}
	return &finding.Finding{Line: line, Summary: reason + "."}
}

// Verbatim says whether the number under a chain of keys is really text, as a version is.
type Verbatim func(keys []string) bool

// File is a text and the tree that it holds.
type File struct {
	Value any

	text     string
	root     *yaml.Node // nil if the text is empty
	isJSON   bool
	verbatim Verbatim
}

// Parse reads one JSON value or one YAML 1.2 document.
func Parse(text string, verbatim Verbatim) (*File, []finding.Finding) {
	if len(text) > MaxBytes {
		return nil, []finding.Finding{tooLarge("")}
	}
	file := &File{text: text, verbatim: verbatim}
	var problem *finding.Finding
	file.root, file.isJSON, problem = ParseNodes(text)
	if problem != nil {
		return nil, []finding.Finding{*problem}
	}
	if file.root != nil {
		decoder := decoder{verbatim: verbatim}
		if strings.Contains(text, "! ") {
			decoder.layout = newLayout(strings.TrimPrefix(text, byteOrderMark))
		}
		if file.Value = decoder.value(file.root, 1); len(decoder.problems) > 0 {
			return nil, decoder.problems
		}
	}
	return file, nil
}

// ParseNodes is the first step of Parse, for a text of any size. The root of an empty text is nil.
func ParseNodes(text string) (root *yaml.Node, isJSON bool, problem *finding.Finding) {
	text = strings.TrimPrefix(text, byteOrderMark)

	// A YAML parser refuses some JSON, such as the escapes of a surrogate pair.
	if isJSON = json.Valid([]byte(text)); isJSON {
		root, problem = parseJSON(text)
	} else if root, problem = parseYAML(text); looksLikeJSON(text) && (problem != nil || isBrokenJSON(root)) {
		problem = JSONProblem(text)
	}
	return root, isJSON, problem
}

// AliasLine returns the line of the first YAML alias, or 0 if there is none.
func (f *File) AliasLine() (line int) {
	if f.root != nil {
		anyNode(f.root, func(node *yaml.Node) bool {
			if node.Kind == yaml.AliasNode {
				line = node.Line
			}
			return line > 0
		})
	}
	return line
}
