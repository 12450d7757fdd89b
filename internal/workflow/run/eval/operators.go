package eval

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// operate applies a binary operator, and returns a value or an error.
func (e *Evaluator) operate(operator string, left, right any) any {
	switch operator {
	case "==":
		return e.compare(left, right) == 0
	case "!=":
		return e.compare(left, right) != 0
	case "<":
		return e.compare(left, right) < 0
	case "<=":
		return e.compare(left, right) <= 0
	case ">":
		return e.compare(left, right) > 0
	case ">=":
		return e.compare(left, right) >= 0
	case "//":
		if left == nil || left == false {
			return right
		}
		return left
	}
	if gojq.TypeOf(left) == "number" && gojq.TypeOf(right) == "number" {
		return arithmetic(operator, left, right)
	}
	if operator == "+" && left == nil {
		return right
	} else if operator == "+" && right == nil {
		return left
	}
	limit.Fit(e.budget.Touch(left) + e.budget.Touch(right))
	if result, applies := e.combine(operator, left, right); applies {
		return result
	}
	return fmt.Errorf("cannot apply %s to %s and %s", operator, Describe(left), Describe(right))
}

func (e *Evaluator) compare(left, right any) int {
	if kind := gojq.TypeOf(left); kind == gojq.TypeOf(right) && kind != "number" {
		e.budget.Spend(e.budget.Weigh(left) + e.budget.Weigh(right))
	}
	return gojq.Compare(left, right)
}

var errDivision = errors.New("cannot divide by zero")

// arithmetic computes as Java does: two longs give a long, which wraps around.
func arithmetic(operator string, left, right any) any {
	a, _ := gojq.ToInt(left)
	b, _ := gojq.ToInt(right)
	x, _ := gojq.ToFloat64(left)
	y, _ := gojq.ToFloat64(right)
	_, isWhole := left.(int)
	_, isAlsoWhole := right.(int)
	either := func(whole int, fraction float64) any {
		if isWhole && isAlsoWhole {
			return whole
		}
		return narrow(fraction)
	}
	switch {
	case operator == "+":
		return either(a+b, x+y)
	case operator == "-":
		return either(a-b, x-y)
	case operator == "*":
		return either(a*b, x*y)
	case operator == "/" && y != 0:
		return narrow(x / y)
	case operator == "%" && b != 0:
		return a % b
	}
	return errDivision
}

// narrow turns a double that is whole into a long. The two differ as text, and in a condition.
func narrow(value any) any {
	if number, isDouble := value.(float64); isDouble && number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
		return int(number)
	}
	return value
}

// combine applies an arithmetic operator to values that are not both numbers.
func (e *Evaluator) combine(operator string, left, right any) (result any, applies bool) {
	switch gojq.TypeOf(left) + operator + gojq.TypeOf(right) {
	case "string+string":
		return left.(string) + right.(string), true
	case "array+array":
		return slices.Concat(left.([]any), right.([]any)), true
	case "object+object":
		sum := maps.Clone(left.(map[string]any))
		maps.Copy(sum, right.(map[string]any))
		return sum, true
	case "array-array":
		e.weighSearch(left, []any{right})
		return slices.DeleteFunc(slices.Clone(left.([]any)), func(item any) bool {
			return slices.ContainsFunc(right.([]any), func(other any) bool { return e.budget.Equal(item, other) })
		}), true
	case "object*object":
		e.budget.Weigh(right)
		return e.mergeDeeply(left, right), true
	case "string*number":
		return e.repeat(left.(string), right), true
	case "number*string":
		return e.repeat(right.(string), left), true
	case "string/string":
		return e.split(left.(string), right.(string)), true
	}
	return nil, false
}

func (e *Evaluator) mergeDeeply(left, right any) any {
	base, isObject := left.(map[string]any)
	changes, isAlsoObject := right.(map[string]any)
	if !isObject || !isAlsoObject {
		return right
	}
	e.budget.Touch(base)
	merged := maps.Clone(base)
	for key, value := range changes {
		merged[key] = e.mergeDeeply(base[key], value)
	}
	return merged
}

func (e *Evaluator) repeat(text string, times any) any {
	count, _ := gojq.ToFloat64(times)
	if count <= 0 || math.IsNaN(count) {
		return nil
	}
	copies := int(min(max(count, 1), math.MaxInt32))
	limit.Fit(limit.TextSize(len(text) * copies))
	e.budget.Spend(limit.TextSize(len(text) * copies))
	return strings.Repeat(text, copies)
}

func (e *Evaluator) split(text, separator string) []any {
	parts := []any{}
	if text == "" {
		return parts
	}
	for part := range strings.SplitSeq(text, separator) {
		e.budget.Spend(2)
		limit.Fit(len(parts))
		parts = append(parts, part)
	}
	return parts
}
