package source

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// parseYAML returns the one document of text that is not empty.
func parseYAML(text string) (*yaml.Node, *finding.Finding) {
	// The parser refuses the directive of the very version that we read.
	if rest, found := strings.CutPrefix(text, "%YAML 1.2"); found {
		text = "%YAML 1.1" + rest
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, yamlProblem(text, err)
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, problemAt(document.Line, "a second YAML document starts here, and a file may hold only one")
		default:
			root = document.Content[0]
		}
	}
}

// yamlProblem rewords the parser's messages that quote the text or leave the cause open.
func yamlProblem(text string, err error) *finding.Finding {
	var syntax *yaml.LoadError
	if !errors.As(err, &syntax) {
		return problemAt(0, "is not valid YAML")
	}
	line, reason := syntax.Mark.Line, syntax.Message
	if line == 0 {
		line = 1 + strings.Count(text[:min(syntax.Mark.Index, len(text))], "\n")
	}
	lines := strings.Split(text, "\n")
	switch {
	case strings.Contains(reason, "exceeded max depth"):
		return new(tooDeep())
	case strings.HasPrefix(text, "```"):
		reason = "the text starts with a Markdown fence. Remove it"
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/*"):
		line, reason = 1, "a comment starts with #"
	case strings.Contains(strings.Join(lines[min(max(line-2, 0), len(lines)):min(line, len(lines))], ""), "\u00a0"):
		reason += ". This line or the one before has a no-break space, as text copied from a web page may"
	case strings.HasPrefix(reason, "unknown anchor"), strings.HasSuffix(syntax.ContextMsg, "an alias"):
		reason = "an alias has no anchor. Put a value that starts with * in quotes"
	case strings.HasSuffix(syntax.ContextMsg, "an anchor"):
		reason = "an anchor has no name. Put a value that starts with & in quotes"
	case strings.HasPrefix(reason, "cannot construct"), strings.Contains(reason, "YAML tag"):
		reason = "a value does not suit its tag. Put a value that starts with ! in quotes"
	case strings.HasPrefix(reason, "mapping values are not allowed"):
		reason += `. Check the indentation, and put a value that contains ": " in quotes`
	case strings.HasSuffix(reason, "cannot start any token"):
		reason += ". Indent with spaces, not tabs, and put a value that starts with @, % or ` in quotes"
	case syntax.ContextMark.Line > 0 && syntax.ContextMark.Line != line:
		reason += fmt.Sprintf(" %s that starts on line %d", syntax.ContextMsg, syntax.ContextMark.Line)
	}
	return problemAt(line, "not valid YAML: "+reason)
}
