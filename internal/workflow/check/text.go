package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// The runtime tries every string of an argument as jq, and no string of inject data. These
// checks guess from a string with no ${ } whether its author meant code or text.

const oneWrapper = `Only a whole string can be an expression. Join the parts inside it, as in ${ "Hello " + .name }.`

// dataPattern matches the start of .key or $variable.
const dataPattern = `(\.[A-Za-z_\["]|\$[A-Za-z_])`

var (
	opensAsCode     = lazyregexp.New(`^([.$"(\[{]|(if|try|reduce) [.$(]|[a-z_]+\()`)
	readsData       = lazyregexp.New(`(^|[\s(\[{,:+|])` + dataPattern)
	hasOperator     = lazyregexp.New(`[|+=<>(\[{"]|//| (and|or) [.$]| then |^\$[A-Z]+\.|^\.\w+-\w+$|^\$\.`)
	joinsData       = lazyregexp.New(`\+\s*` + dataPattern + `|\\\(\s*` + dataPattern)
	embeddedWrapper = lazyregexp.New(`\$\{\s*` + dataPattern)
	arithmetic      = lazyregexp.New(`^-?\d[\d.eE+*/%, -]*$`)
)

// looksLikeCode tells `"Order " + .id +` and `.items | lengt` from prose, paths and URLs.
func looksLikeCode(text string) bool {
	usesData := readsData().MatchString(text) || strings.HasPrefix(text, "$.")
	return usesData && opensAsCode().MatchString(text) && hasOperator().MatchString(text) || joinsData().MatchString(text)
}

// isMeantAsCode reports whether to go on with the checks of an expression. It reports text that the runtime would change.
func (c *checker) isMeantAsCode(e model.Expression, text string, result parsed) bool {
	const inQuotes = `To send the text, put it in double quotes inside the string, as in '"10-5"'. If it is code, put it in ${ }.`
	switch {
	case !result.compiles() && embeddedWrapper().MatchString(text):
		c.warnf(sentAsText, e.Path, "is sent as text, with its ${ } not evaluated.").Detail = oneWrapper
	case !result.compiles():
		return looksLikeCode(text)
	case arithmetic().MatchString(text) && !isPlainNumber(text):
		c.warnf(textIsEvaluated, e.Path, "is evaluated as jq, so its value is sent and not this text: 10-5 as 5, and 1.10 as 1.1.").Detail = inQuotes
	case isCommonWord(text):
		c.warnf(textIsEvaluated, e.Path, "is the name of a jq function, so that function's result is sent and not this word.").Detail = inQuotes
	default:
		return true
	}
	return false
}

// isPlainNumber reports whether jq prints a number as it is written.
func isPlainNumber(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return err == nil && (!strings.ContainsAny(text, ".eE") || strconv.FormatFloat(number, 'f', -1, 64) == strings.TrimSuffix(text, ".0"))
}

// isCommonWord lists the functions that give a result for an object and that people also write as plain values.
func isCommonWord(text string) bool {
	return slices.Contains([]string{"all", "any", "empty", "hostname", "infinite", "keys", "length", "nan", "not", "numbers", "objects", "paths", "strings", "type", "values"}, text)
}

// checkInjected warns of an expression in inject data.
func (c *checker) checkInjected(text model.Text) {
	code := model.Unwrap(text.Value)
	isCode := model.IsWrapped(text.Value) && (strings.HasPrefix(code, "fn:") || strings.HasPrefix(code, "$.") || readsData().MatchString(code)) ||
		embeddedWrapper().MatchString(text.Value)
	if !isCode && c.Language == model.JQ && (model.IsWrapped(text.Value) || looksLikeCode(code)) {
		isCode = c.parse(code).compiles()
	}
	if isCode {
		c.warnf(injectIsLiteral, text.Path, "is stored as this very text: inject data is never evaluated.").
			Detail = "Compute the value in the state's stateDataFilter.output, as in . + {name: .user.name}."
	}
}
