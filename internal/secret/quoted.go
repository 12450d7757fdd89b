package secret

import (
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
)

// beforeValue matches the words after which the API server's refusal quotes a value.
var beforeValue = lazyregexp.New(`(?:(?:Invalid|Unsupported|Duplicate) value|must be of type (?:byte|date-time)): `)

// coverQuotedValues sets hidden for each string, list and object that a refusal quotes. The provider
// cannot tell which values are sensitive, so none is shown. A number or a word such as null stays.
func coverQuotedValues(hidden []bool, text string) {
	end := 0
	for _, match := range beforeValue().FindAllStringIndex(text, -1) {
		if start := match[1]; start > end {
			if end = start + valueLength(text[start:]); strings.ContainsAny(text[start:end], `"[{`) {
				setAll(hidden[start:end])
			}
		}
	}
}

// valueLength measures the value that text begins with, in JSON or in Go's syntax. It may be cut off.
func valueLength(text string) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && strings.IndexByte(" \n:,]}", c) >= 0 && !strings.HasPrefix(text[i:], " {"): // as in []interface {}{1}
			return i
		}
	}
	return len(text)
}
