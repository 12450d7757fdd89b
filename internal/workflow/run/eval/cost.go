package eval

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// The functions in this file pay in advance for what gojq then does in a single step.

// workToSort is the work for each unit of size of what is sorted.
const workToSort = 16

// maxTerms bounds an expression, because gojq's time grows with the square of its nesting.
const maxTerms = 5000

var errTerms = errors.New("an expression has more than 5,000 terms")

func (e *Evaluator) payToCompile(expression *jq.Expression) {
	terms := 0
	expression.Visit(jq.Visitor{Term: func(t *gojq.Term, _ bool) { terms += 1 + len(t.SuffixList) }})
	if terms > maxTerms {
		limit.Stop(errTerms)
	}
	e.budget.Spend(terms * (150 + terms/4))
}

// weighItems pays for going through a container. gojq first lists its items, an object's in order.
func (e *Evaluator) weighItems(input any) any {
	size := e.budget.Touch(input)
	if _, isObject := input.(map[string]any); isObject {
		size *= 2
	}
	e.budget.Spend(2 * size)
	return input
}

// key pays for looking up a key that an expression computes.
func (e *Evaluator) key(input any) any {
	if _, isList := input.([]any); isList {
		limit.Stop(errors.New("an array as an index or a key is not simulated. To search for it, use indices"))
	}
	e.budget.Touch(input)
	return input
}

// weighProduct pays for a result with as many items as the product of two numbers.
func (e *Evaluator) weighProduct(input any, arguments []any) any {
	rows, _ := gojq.ToInt(arguments[0])
	columns, _ := gojq.ToInt(arguments[1])
	limit.Fit(rows)
	limit.Fit(rows * columns)
	e.budget.Spend(rows * columns)
	return input
}

// weighSearch pays for comparing each part of the input with each part of the argument.
func (e *Evaluator) weighSearch(input any, arguments []any) any {
	e.budget.Spend(e.budget.Weigh(input) * e.budget.Weigh(arguments[0]))
	if text, isText := input.(string); isText {
		e.budget.Spend(len(text) / 2) // gojq turns it into an array of characters
	}
	return input
}

// touchPaths pays for the containers that an assignment to a list of paths copies or grows.
// Its second argument says that the paths must exist, as the runtime needs for += and its like.
func (e *Evaluator) touchPaths(input any, arguments []any) any {
	paths, mustExist := arguments[0].([]any), arguments[1].(bool)
	for i, path := range paths {
		steps, _ := path.([]any)
		e.budget.Weigh(steps)
		if len(steps) > limit.MaxDepth {
			limit.Stop(limit.ErrDepth)
		}
		value, exists := input, true
		for depth, step := range steps {
			// gojq copies a container once for all paths, so the outer ones are paid for with the first.
			if i == 0 || depth > 0 && !sharesPrefix(paths[i-1], steps[:depth]) {
				e.budget.Touch(value)
			}
			value, exists = e.stepInto(value, step)
		}
		if mustExist && !exists {
			return errors.New("the runtime cannot use += or its like on a key that is missing, so write .n = .n + 1")
		}
	}
	return input
}

func sharesPrefix(path any, prefix []any) bool {
	steps, _ := path.([]any)
	return len(steps) >= len(prefix) && gojq.Compare(steps[:len(prefix)], prefix) == 0
}

func (e *Evaluator) stepInto(container, step any) (value any, exists bool) {
	if key, isKey := step.(string); isKey {
		object, _ := container.(map[string]any)
		value, exists = object[key]
		return value, exists
	}
	list, _ := container.([]any)
	index, isIndex := gojq.ToInt(step)
	switch {
	case !isIndex:
		e.budget.Touch(container)
		return container, true // a slice
	case index >= len(list):
		limit.Fit(index)
		e.budget.Spend(index - len(list))
	case index >= -len(list):
		return list[(index+len(list))%len(list)], true
	}
	return nil, false
}

var errPattern = errors.New("a regular expression is simulated only in the syntax of RE2, " +
	"which has no look-around and no back-references, and with the flags g, i and m")

// weighMatch pays for matching a regular expression with its flags against the input.
// It stops the run at one that the runtime's engine may take and Go's does not.
func (e *Evaluator) weighMatch(input any, arguments []any) any {
	if both, _ := arguments[0].([]any); len(both) > 0 {
		arguments = append(slices.Clone(both[:min(len(both), 2)]), nil)
	}
	text, _ := input.(string)
	source, _ := arguments[0].(string)
	flags, _ := arguments[1].(string)
	e.budget.Spend(200 + 40*len(source) + len(flags))
	parsed, err := syntax.Parse(source, syntax.Perl)
	if isInvalidInAnyEngine(err) {
		return errors.New("a regular expression is not valid")
	}
	if err != nil || strings.Trim(flags, "gim") != "" {
		limit.Stop(errPattern)
	}
	program, _ := syntax.Compile(parsed.Simplify())
	e.budget.Spend((len(text)/2 + 20) * len(program.Inst))
	if widest, err := regexp.Compile("(?i)" + source); err == nil && strings.Contains(flags, "g") {
		// For each match, gojq counts the characters before it.
		perMatch := program.NumCap * (20 + limit.TextSize(len(text)))
		e.budget.Spend(perMatch * len(widest.FindAllStringIndex(text, limit.MaxWork/perMatch+1)))
	}
	return input
}

func isInvalidInAnyEngine(err error) bool {
	problem, ok := errors.AsType[*syntax.Error](err)
	return ok && (problem.Code == syntax.ErrMissingBracket || problem.Code == syntax.ErrMissingParen || problem.Code == syntax.ErrMissingRepeatArgument)
}
