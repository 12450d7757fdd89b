package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// A parser says what it expected, where it gave up. This file says what the author did, and where.

const (
	curlyQuotes     = "“”„‘’"
	curlyProblem    = "curly quotes do not open or close a value. Use straight ones"
	oddSpaceProblem = "a no-break or other special space stands in for a plain one, as in text copied from a web page"
)

// isOddSpace reports whether a character looks like white space, and is text to YAML and JSON.
func isOddSpace(r rune) bool {
	return r != ' ' && unicode.Is(unicode.Zs, r) || r == '\u200b' || r == '\ufeff'
}

func startsWithAny(text, characters string) bool {
	return strings.TrimLeft(text, characters) != text
}

// strayLine finds a line that another tool has left in a text that does not parse.
func strayLine(lines []string) *finding.Finding {
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "<<<<<<<"), strings.HasPrefix(line, ">>>>>>>"), strings.TrimRight(line, "\r\n") == "=======":
			return problemAt(i+1, "this is the marker of a merge conflict. Resolve it")
		case strings.HasPrefix(line, "```"):
			return problemAt(i+1, "this is a Markdown fence. Remove it")
		}
	}
	return nil
}

// JSONProblem says where and why a text is not JSON.
func JSONProblem(text string) *finding.Finding {
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &syntax) {
		return problemAt(0, "is not valid JSON")
	}
	if strings.Contains(syntax.Error(), "exceeded max depth") {
		return new(tooDeep())
	}
	if problem := strayLine(slices.Collect(strings.Lines(text))); problem != nil {
		return problem
	}
	offset := max(syntax.Offset-1, 0)
	return problemAt(1+strings.Count(text[:offset], "\n"), "not valid JSON: "+jsonCause(syntax.Error(), text[:offset], text[offset:]))
}

// jsonCause rewords the parser's message about the first character of rest.
func jsonCause(message, before, rest string) string {
	says := func(words string) bool { return strings.Contains(message, words) }
	switch {
	case says("unexpected end"):
		return "the text ends before every bracket and quote is closed"
	case says("in string literal"):
		return `a quote is not closed. In a string, write a line break as \n and a tab as \t`
	case says("escape"):
		return "a backslash in a string starts no escape. Double it"
	case startsWithAny(rest, "/#"):
		return "JSON has no comments"
	case startsWithAny(rest, curlyQuotes+"'"):
		return "JSON takes only straight double quotes"
	case strings.IndexFunc(rest, isOddSpace) == 0:
		return oddSpaceProblem
	case says("after top-level value"):
		return "there is more after the end of the value. Check the brackets"
	case startsWithAny(rest, "]}") && strings.HasSuffix(strings.TrimSpace(before), ","):
		return "the comma before this closing bracket must go"
	case says("after object key:value pair"), says("after array element"):
		return "a comma or a closing bracket is missing before this point, or a quote in a string has no backslash"
	case says("after object key"):
		return "a key has no colon after it"
	case says("beginning of object key"):
		return "expected a key in double quotes"
	}
	return "expected text in double quotes, a number, true, false, null, a list or an object"
}

// yamlProblem says where and why a text is not YAML.
func yamlProblem(text string, err error) *finding.Finding {
	var syntax *yaml.LoadError
	if !errors.As(err, &syntax) {
		return problemAt(0, "is not valid YAML")
	}
	if strings.Contains(syntax.Message, "exceeded max depth") {
		return new(tooDeep())
	}
	lines := slices.Collect(strings.Lines(text))
	if problem := strayLine(lines); problem != nil {
		return problem
	}
	line, cause := 1+strings.Count(text[:min(syntax.Mark.Index, len(text))], "\n"), syntax.Message
	if syntax.Mark.Line > 0 { // A character that cannot be read has only an offset.
		line, cause = yamlCause(lines, earliestError(lines, syntax))
	}
	return problemAt(line, "not valid YAML: "+cause)
}

// earliestError parses again without the line of the error and all after it. The parser reads
// ahead, so it often reports what follows from an open quote or bracket instead of that.
func earliestError(lines []string, syntax *yaml.LoadError) *yaml.LoadError {
	for range 3 {
		kept := min(syntax.Mark.Line-1, len(lines))
		_, err := firstTwoDocuments(strings.Join(lines[:kept], ""))
		var earlier *yaml.LoadError
		if inQuotes(syntax) || !errors.As(err, &earlier) || earlier.Mark.Line > kept && !inQuotes(earlier) {
			break // The cut has made no error, or has only left a bracket open.
		}
		syntax = earlier
	}
	return syntax
}

func inQuotes(syntax *yaml.LoadError) bool {
	return strings.HasSuffix(syntax.ContextMsg, "a quoted scalar")
}

// yamlCause returns the line to edit, and what is wrong with it.
func yamlCause(lines []string, syntax *yaml.LoadError) (line int, cause string) {
	says := func(words string) bool { return strings.Contains(syntax.Message+" "+syntax.ContextMsg, words) }
	textOf := func(line int) string {
		return strings.Join(lines[min(max(line-1, 0), len(lines)):min(line, len(lines))], "")
	}
	line, opened := syntax.Mark.Line, syntax.ContextMark.Line
	characters := []rune(textOf(line))
	before := strings.TrimSpace(string(characters[:min(max(syntax.Mark.Column-1, 0), len(characters))]))

	// Where the colon of a line's own key is refused, the parser has taken that key for more of the text above.
	continuesText := says("mapping values are not allowed") && !strings.Contains(before, ": ")
	above := line - 1
	for above > 1 && strings.TrimSpace(textOf(above)) == "" {
		above--
	}
	lacksColon := continuesText && !strings.Contains(textOf(above), ": ")
	switch {
	case says("a simple key"), inQuotes(syntax) && !says("escape"):
		line = opened
	case lacksColon, continuesText && (hasTightDash(textOf(above)) || strings.IndexFunc(textOf(above), isOddSpace) == 0):
		line = max(above, 1)
	}

	switch text := textOf(line); {
	case says("an alias"), says("unknown anchor"):
		return line, "an alias has no anchor. Put a value that starts with * in quotes"
	case says("an anchor"):
		return line, "an anchor has no name. Put a value that starts with & in quotes"
	case says("cannot construct"), says("YAML tag"):
		return line, "a value does not suit its tag. Put a value that starts with ! in quotes"
	case says("escape"):
		return line, "a backslash in double quotes starts no escape. Double it, or put the value in single quotes"
	case strings.ContainsAny(text, curlyQuotes) && (inQuotes(syntax) || says("mapping values") && !continuesText):
		return line, curlyProblem
	case inQuotes(syntax):
		return line, "a quote that opens here is not closed at the end of its value"
	case says("a tab character"), strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		return line, "the indentation has a tab. Use spaces"
	case strings.ContainsFunc(text, isOddSpace):
		return line, oddSpaceProblem
	case regexp.MustCompile(`^\s*/[/*]`).MatchString(text):
		return line, "a comment starts with #"
	case hasTightDash(text):
		return line, "the dash of a list item needs a space after it"
	case lacksColon, says("a simple key"):
		return line, "a key needs a colon and a space after it, and text that goes on from the line above needs more indentation"
	case continuesText:
		return line, fmt.Sprintf(`this line is indented more than line %d. Line them up, or put a value that runs over both in quotes`, above)
	case says("mapping values are not allowed"):
		return line, `a value that contains ": " or ends in a colon needs quotes`
	case says("parsing a flow") && opened != line && opened > 0:
		return opened, fmt.Sprintf("a bracket that opens here is not closed, or a comma is missing, by line %d", min(line, len(lines)))
	case says("parsing a flow"):
		return line, "between brackets, a comma is missing, or a value with brackets of its own, such as ${ .a }, needs quotes"
	case says("cannot start any token"), says("a block scalar") && opened == line, says("sequence entries are not allowed"):
		return line, "a value that starts with @, %, `, |, >, a dash or a bracket needs quotes"
	case says("parsing a block") && before != "":
		return line, "there is more after a closing quote or bracket. Put the whole value in quotes of a kind that it does not contain"
	case says("parsing a block"), says("<document start>"):
		return line, "the indentation fits no list or object above"
	}
	return line, syntax.Message
}

// hasTightDash finds a line such as "-name: Pay".
func hasTightDash(line string) bool {
	return regexp.MustCompile(`^\s*-\pL`).MatchString(line)
}
