package source

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// decoder turns nodes into a tree. The library's own decoding follows YAML 1.1 for
// numbers and dates, takes quadratic time over keys, and quotes values in its errors.
type decoder struct {
	verbatim Verbatim
	layout   *layout // nil unless the text has a "! "
	keys     []string
	size     int
	stopped  bool
	problems []finding.Finding
	reported map[string]bool
}

func (d *decoder) report(node *yaml.Node, text string) {
	problem := *problemAt(node.Line, text)
	if d.reported == nil {
		d.reported = map[string]bool{}
	}
	if !d.reported[problem.Summary] && !d.stopped {
		d.reported[problem.Summary] = true
		d.problems = append(d.problems, problem)
	}
}

// admit counts a node against the limits.
func (d *decoder) admit(node *yaml.Node, depth int) bool {
	d.size += len(node.Value) + 1
	switch {
	case d.stopped:
	case d.size > MaxBytes+1:
		d.stopped, d.problems = true, []finding.Finding{tooLarge("with its aliases expanded ")}
	case depth > MaxDepth && node.Kind != yaml.ScalarNode:
		d.stopped, d.problems = true, []finding.Finding{tooDeep()}
	}
	return !d.stopped
}

func (d *decoder) value(node *yaml.Node, depth int) any {
	node = dealias(node)
	if !d.admit(node, depth) {
		return nil
	}
	if problem := d.misreading(node); problem != "" {
		d.report(node, problem)
	}
	switch node.Kind {
	case yaml.MappingNode:
		return d.object(node, depth)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = d.value(item, depth+1)
		}
		return list
	default:
		return d.scalar(node)
	}
}

// misreading returns why a value that parses is not what its author wrote, or "".
func (d *decoder) misreading(node *yaml.Node) string {
	isPlain := node.Kind == yaml.ScalarNode && node.Style == 0
	switch {
	// The parser drops the ! of "! .paid" without a trace, so only the text shows it.
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"), isPlain && d.layout != nil && d.layout.startsWith(node, "! "):
		return "a value that starts with ! is a YAML tag, and tags are not supported. Put the value in quotes"
	case !isPlain:
	case strings.HasPrefix(node.Value, "${") && !strings.Contains(node.Value, "}") && strings.Contains(node.LineComment, "}"):
		return `" #" starts a comment, which cuts this expression short. Put the value in quotes`
	case startsWithAny(node.Value, curlyQuotes) && isCurlyQuotedExpression(node.Value):
		return curlyProblem
	}
	return ""
}

// isCurlyQuotedExpression tells “${ .a }” from prose such as: “${name}” has been accepted.
func isCurlyQuotedExpression(text string) bool {
	inner := strings.Trim(text, curlyQuotes+`"'`)
	return strings.HasPrefix(inner, "${") && strings.HasSuffix(inner, "}") && strings.Count(inner, "${") == 1
}

func (d *decoder) object(node *yaml.Node, depth int) map[string]any {
	object := make(map[string]any, len(node.Content)/2)
	var merged []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		key := dealias(pair[0])
		_, repeated := object[key.Value]
		switch {
		case !d.admit(key, depth):
			return nil
		case key.Kind != yaml.ScalarNode:
			d.report(pair[0], "a key must be text. Put a value that starts with {{ in quotes")
		case key.Style == 0 && strings.IndexFunc(key.Value, isOddSpace) == 0:
			d.report(pair[0], oddSpaceProblem)
			d.stopped = true // most likely every line has it
		case isMerge(key):
			merged = append(merged, mergeSources(pair[1])...)
		case repeated:
			d.report(pair[0], "duplicate key "+tree.Quote(key.Value))
		default:
			d.keys = append(d.keys, key.Value)
			object[key.Value] = d.value(pair[1], depth+1)
			d.keys = d.keys[:len(d.keys)-1]
		}
	}
	for _, from := range merged {
		inherited, isObject := d.value(from, depth+1).(map[string]any)
		if !isObject {
			d.report(from, "<< can merge only objects")
		}
		for key, value := range inherited {
			if _, own := object[key]; !own {
				object[key] = value
			}
		}
	}
	return object
}

// scalar follows the core schema of YAML 1.2, of which JSON is a part.
func (d *decoder) scalar(node *yaml.Node) any {
	typed := node.Style == 0
	if node.Style&yaml.TaggedStyle != 0 {
		typed = slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float"}, node.Tag)
	}
	text := node.Value
	if !typed {
		return text
	}
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nil
	case "true", "True", "TRUE":
		return true
	case "false", "False", "FALSE":
		return false
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		d.report(node, "JSON has no infinity or NaN. Put the value in quotes")
		return nil
	}
	if !madeOf(text[:1], "0123456789+-.") || d.verbatim(d.keys) {
		return text
	}
	value, exact := number(text)
	if !exact {
		d.report(node, "a number does not fit in 64 bits, so the API server would round it. Put it in quotes")
	}
	return value
}

// number returns text itself if it is no number.
func number(text string) (value any, exact bool) {
	if hex, found := strings.CutPrefix(text, "0x"); found && madeOf(hex, "0123456789abcdefABCDEF") {
		whole, err := strconv.ParseInt(hex, 16, 64)
		return whole, err == nil
	}
	if octal, found := strings.CutPrefix(text, "0o"); found && madeOf(octal, "01234567") {
		whole, err := strconv.ParseInt(octal, 8, 64)
		return whole, err == nil
	}
	if !madeOf(text, "0123456789+-.eE") {
		return text, true
	}
	value, exact, err := tree.ParseNumber(text)
	if err != nil {
		return text, !errors.Is(err, strconv.ErrRange)
	}
	return value, exact
}

func madeOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}

func dealias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isMerge(key *yaml.Node) bool {
	return key.Tag == "!!merge"
}

func mergeSources(value *yaml.Node) []*yaml.Node {
	if list := dealias(value); list.Kind == yaml.SequenceNode {
		return list.Content
	}
	return []*yaml.Node{value}
}
