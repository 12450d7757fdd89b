package run

import (
	"errors"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/eval"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

var errJSONPath = errors.New("has an expression in JSONPath, and only jq is simulated. Write the workflow with expressionLang: jq")

func (t *task) compile(code string) *eval.Program {
	if t.workflow.Language.Value != model.JQ {
		limit.Stop(errJSONPath)
	}
	return t.evaluator.Compile(code)
}

// expand unwraps an expression, and resolves fn:name.
func (t *task) expand(text string) string {
	code, err := t.workflow.Expand(text)
	if err != nil {
		return model.Unwrap(text) // the checks have refused it wherever the runtime would
	}
	return code
}

// outputs returns all outputs of an expression. They may share parts with the input.
func (t *task) outputs(expression model.Text, input any) ([]any, error) {
	code := t.expand(expression.Value)
	outputs, err := t.compile(code).Run(input, scope{t})
	if err != nil {
		return nil, &exceptionError{
			class:   illegalArgument,
			message: "Unable to evaluate content using expr " + code,
			cause:   t.field(expression.Path) + " failed: " + t.conceal(err.Error()),
		}
	}
	return outputs, nil
}

// evaluate returns the value of an expression: its one output, an array of several, or null.
func (t *task) evaluate(expression model.Text, input any) (any, error) {
	outputs, err := t.outputs(expression, input)
	return valueOf(outputs), err
}

func valueOf(outputs []any) any {
	switch len(outputs) {
	case 0:
		return nil
	case 1:
		return outputs[0]
	}
	return outputs
}

func (t *task) evaluateIfSet(expression model.Text, input any) (any, error) {
	if !expression.IsSet() {
		return input, nil
	}
	return t.evaluate(expression, input)
}

// holds evaluates a condition. Even in a branch, that reads the instance's data and not the branch's copy.
func (t *task) holds(condition model.Text) (bool, error) {
	outputs, err := t.outputs(condition, t.data)
	if err == nil && len(outputs) == 0 {
		err = t.fail(t.field(condition.Path) + " gives no value, which the runtime does not take for false.")
	}
	value := valueOf(outputs)
	if value != nil && value != false && value != 0 && value != "false" && !isTrue(value) {
		t.caution("%s gives %s, which jq takes for true and the runtime for false. Compare it with something.",
			t.field(condition.Path), eval.Describe(value))
	}
	return isTrue(value), err
}

// isTrue converts as Jackson does.
func isTrue(value any) bool {
	switch value := value.(type) {
	case bool:
		return value
	case int:
		return value != 0
	case string:
		return strings.TrimSpace(value) == "true"
	}
	return false
}
