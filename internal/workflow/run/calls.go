package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// call runs a function, and sets result unless the function gives none.
func (t *task) call(call *model.Call, input any, result *any) (err error) {
	name, function := call.Function.Value, call.Function.Target
	if function == nil {
		function = &model.Function{} // an add-on serves it by its name alone
	}
	operation, _ := function.ParseOperation()
	hasOutcomes := len(t.scenario.outcomes[name]) > 0
	if hasOutcomes && (function.Type.Value == model.ExpressionFunction || operation.Prefix == model.Sysout || function.DoesNothing()) {
		t.warn("%s is not used, because the function calls nothing outside the workflow.", tree.PathOf("scenario", "functions", name))
	}
	switch {
	case function.Type.Value == model.ExpressionFunction:
		*result, err = t.evaluate(function.Operation, input)
		return err
	case operation.Prefix == model.Sysout:
		return t.log(call.Arguments, input)
	case function.DoesNothing() || !hasOutcomes && isUnserved(function, operation):
		t.caution("the function %q does nothing, because the runtime has no code for its kind.", name)
		return nil
	}
	return t.callOutside(call, function, operation, input, result)
}

// callOutside records a call to something outside the workflow, and takes its outcome from the scenario.
func (t *task) callOutside(call *model.Call, function *model.Function, operation model.Operation, input any, result *any) error {
	if err := t.checkConfigKey(function); err != nil {
		return err
	}
	isJava := operation.Prefix == model.Script && !strings.EqualFold(operation.Rest, "python")
	name, arguments := call.Function.Value, call.Arguments.Value
	if !isJava {
		arguments = t.arguments(call.Arguments, input)
	}
	t.result.Calls = append(t.result.Calls, Call{t.record(name).(string), t.record(arguments)})
	if isJava && len(t.scenario.outcomes[name]) == 0 && !canReachData(tree.At[string](arguments, "script")) {
		return nil
	}

	outcome := t.nextOutcome(name)
	if operation.Prefix == model.REST || operation.Prefix == model.Knative {
		outcome = t.noteResponse(outcome, function)
	}
	if outcome.error == "" {
		*result = t.fromJava(t.budget.Copy(outcome.result))
		return nil
	}
	if outcome.result != nil {
		limit.Stop(fmt.Errorf("%s has both a result and an error. Give one", outcome.path))
	}
	exception := exceptionOf(outcome)
	exception.cause = fmt.Sprintf("the call to %q failed with %s, and no entry of onErrors matches.", name, outcome.error)
	return exception
}

// checkConfigKey throws if the expression that picks an OpenAPI function's client gives nothing.
func (t *task) checkConfigKey(function *model.Function) error {
	key, isSet := tree.Get(function.Metadata.Value, "configKey").(string)
	if !isSet || function.Type.Value != model.RESTFunction {
		return nil
	}
	expression := model.Text{Part: model.Part{Path: function.Metadata.Path.Key("configKey")}, Value: key}
	outputs, err := t.outputs(expression, t.data)
	if err == nil && strings.TrimSpace(t.evaluator.Text(outputs)) == "" {
		return &exceptionError{class: illegalArgument, cause: t.field(expression.Path) + " gives no text."}
	}
	return err
}

// isUnserved reports whether a custom function has a prefix that no add-on of the runtime's own serves.
func isUnserved(function *model.Function, operation model.Operation) bool {
	return function.Type.Value == model.CustomFunction && !operation.IsStock() && operation.Prefix != "camel" && operation.Prefix != "dmn"
}

// canReachData reports whether a script in Java names one of the two variables through which it could change the run.
func canReachData(script string) bool {
	return strings.Contains(script, "kcontext") || strings.Contains(script, "workflowdata")
}

func (t *task) nextOutcome(name string) outcome {
	outcomes := t.scenario.outcomes[name]
	if len(outcomes) == 0 {
		limit.Stop(fmt.Errorf("calls %q, which has no outcome in the scenario. Add functions = { %q = [{ result = … }] }", name, name))
	}
	t.callCounts[name]++
	return outcomes[min(t.callCounts[name], len(outcomes))-1]
}

// noteResponse sets the variables in which a rest: or knative: function leaves its response.
// With failOnStatusCode false, an HTTP status is one of them, and no error.
func (t *task) noteResponse(o outcome, function *model.Function) outcome {
	status, err := strconv.Atoi(cmp.Or(o.error, "200"))
	if fails, isSet := model.Boolean(tree.Get(function.Metadata.Value, "failOnStatusCode")); isSet && !fails && err == nil {
		t.variables["statusCode"], t.variables["statusMessage"], o.error = status, http.StatusText(status), ""
	}
	if o.error == "" {
		t.variables["responseHeaders"] = o.headers
	}
	return o
}

// log runs a sysout function. Its message is text if it is no expression.
func (t *task) log(arguments model.Data, input any) error {
	var message model.Text
	message.Path = arguments.Path.Key("message")
	switch value := tree.Get(arguments.Value, "message").(type) {
	case nil:
		message.Value = "null"
	case []any, map[string]any: // Jackson has no text for these.
	default:
		message.Value = fmt.Sprint(value)
	}
	text := model.Unwrap(message.Value)
	if t.compile(text).Invalid == nil {
		outputs, err := t.outputs(message, input)
		if err != nil {
			return err
		}
		text = t.evaluator.Text(outputs)
	}
	t.result.Logs = append(t.result.Logs, t.record(text).(string))
	return nil
}

// fromJava converts as the runtime does a value from Java, for which a string that holds a JSON object is that object.
func (r *run) fromJava(value any) any {
	text, _ := value.(string)
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") {
		return value
	}
	r.budget.Spend(len(text))
	var object any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&object) != nil {
		return value
	}
	return r.budget.Copy(object)
}
