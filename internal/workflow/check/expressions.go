package check

import (
	"errors"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// parsed is the outcome of parsing an expression, which a workflow often repeats.
type parsed struct {
	*jq.Expression
	err error
}

// compiles reports whether the runtime takes the code: it is jq, and has all its functions.
func (p parsed) compiles() bool { return p.err == nil && p.Missing == nil }

// maxKeptBytes limits the code whose syntax trees are kept, at up to 200 times its size.
const maxKeptBytes = 256 << 10

func (c *checker) parse(code string) parsed {
	result, known := c.parsed[code]
	if !known {
		result.Expression, result.err = jq.Parse(code)
		c.parsedBytes += len(code)
		if c.parsedBytes <= maxKeptBytes {
			c.parsed[code] = result
		}
	}
	return result
}

func (c *checker) checkExpressions() {
	// References come first, since they decide which functions are called.
	var code []model.Expression
	for _, e := range c.workflow.Expressions() {
		if name, isReference := model.FunctionReference(e.Value); isReference {
			c.checkReference(e, name)
		} else if c.Language == model.JQ {
			code = append(code, e)
		}
	}
	scope := c.newScope()
	for _, e := range code {
		before := len(c.findings)
		if result := c.checkSyntax(e); result != nil {
			scope.check(e, result)
		}
		if e.Function != nil && !c.called[e.Function] { // the runtime never compiles it
			for i := before; i < len(c.findings); i++ {
				c.findings[i].Warning = true
			}
		}
	}
	scope.checkItems()
	for _, s := range c.workflow.States {
		for text := range s.Data.Strings() {
			c.checkInjected(text)
		}
	}
}

// checkReference checks an expression that begins with fn:, where the runtime takes all the rest for a name.
func (c *checker) checkReference(e model.Expression, name string) {
	function := c.workflow.Function(name)
	_, err := c.workflow.Expand(e.Value)
	switch {
	case !e.Expands && e.Role == model.Attempt:
		c.warnf(sentAsText, e.Path, "is fn: and a name, which the runtime does not look up here, so it is sent as text.").Detail = inlineIt
	case !e.Expands:
		c.errorf(misplacedFn, e.Path, "is fn: and a name, which the runtime does not look up here.").Detail = inlineIt
	case errors.Is(err, model.ErrFunctionCycle):
		c.errorf(misplacedFn, e.Path, "leads to functions that refer to each other for ever.")
	case function != nil:
		c.called[function] = true
		if function.Type.Value != model.ExpressionFunction && !function.Type.Unknown {
			c.errorf(undefinedName, e.Path, "calls %s, which is not a function of type expression.", quoteUnlessSecret(e.Path, "fn:"+name, "a name"))
		}
	case c.catalogs.functions.incomplete:
	case strings.ContainsAny(name, "|=<>+(") || strings.Contains(name, " and ") || strings.Contains(name, " or "):
		c.partialReference(e)
	default:
		c.errorf(undefinedName, e.Path, "calls %s, which is not a function.%s", quoteUnlessSecret(e.Path, "fn:"+name, "a name"), c.didYouMeanUnlessSecret(e.Path, name, c.catalogs.functions.names))
	}
}

const inlineIt = "Write the function's expression in its place."

func (c *checker) partialReference(e model.Expression) {
	c.errorf(misplacedFn, e.Path, "has fn: as part of a longer expression, and the runtime takes it only as the whole.").Detail = inlineIt
}

var innerReference = lazyregexp.New(`[\s(\[|,+]fn:\w`)

// checkSyntax returns the parsed expression, or nil if it is none or is plain text.
func (c *checker) checkSyntax(e model.Expression) *jq.Expression {
	code := model.Unwrap(e.Value)
	result := c.parse(code)
	if e.Role == model.Attempt && !model.IsWrapped(e.Value) && !c.isMeantAsCode(e, code, result) {
		return nil
	}
	switch {
	case result.err == nil:
		c.checkWrapper(e)
		c.checkDestination(e, code, result.Expression)
		return result.Expression
	case innerReference().MatchString(code):
		c.partialReference(e)
	default:
		c.syntaxError(e, code, result.err)
	}
	return nil
}

func (c *checker) syntaxError(e model.Expression, code string, err error) {
	reason := ": " + err.Error()
	if isSecret(e.Path) {
		reason = ""
	}
	var problem *finding.Finding
	switch e.Role {
	case model.Attempt:
		problem = c.warnf(sentAsText, e.Path, "is sent as text, because it is not valid jq%s.", reason)
	case model.ErrorMessage:
		problem = c.warnf(jqSyntax, e.Path, "fails the run with a complaint about itself, because it is not valid jq%s.", reason)
		problem.Detail = "Put a fixed message in double quotes, inside the string."
	default:
		problem = c.errorf(jqSyntax, e.Path, "is not valid jq%s.", reason)
	}
	switch {
	case strings.HasPrefix(code, "$."):
		problem.Detail = "This looks like JSONPath. Leave out the $, or set expressionLang to jsonpath."
		// Conditions from before jq was the default still build, and fail only the runs that reach them.
		problem.Warning = problem.Warning || strings.HasPrefix(e.Value, "{{") && e.Path[len(e.Path)-1].Key == "condition"
	case model.IsWrapped(e.Value) && strings.Contains(code, "}") && e.Role == model.Attempt && !strings.Contains(code, "{"), strings.Contains(code, "${"):
		problem.Detail = oneWrapper
	case strings.Contains(code, "'") && !strings.Contains(code, `"`):
		problem.Detail = "A string in jq has double quotes."
	}
}

func (c *checker) checkWrapper(e model.Expression) {
	if text := strings.TrimSpace(e.Value); strings.HasPrefix(text, "${") && !strings.HasSuffix(text, "}") {
		c.warnf(unclosedWrapper, e.Path, "starts with ${ and does not end with }. The runtime evaluates it all the same.").
			Detail = "Check that nothing is missing at its end, and add the brace."
	}
}

// checkDestination finds a path that the runtime misreads: it takes only the names and dots at the end of the text.
func (c *checker) checkDestination(e model.Expression, code string, expression *jq.Expression) {
	if e.Role == model.Destination && expression.Query.Term != nil && strings.HasPrefix(code, ".") && strings.ContainsAny(code, `["`) {
		c.warnf(destinationIsPath, e.Path, "has brackets or quotes, so the runtime stores nothing there, or stores it in the wrong place.").
			Detail = "Store the value at a path of plain names, such as .order.item, and move it with stateDataFilter.output."
	}
}
