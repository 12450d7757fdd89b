package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// natives returns the functions in Go that rewritten expressions call. Each returns a value or an error.
func (e *Evaluator) natives() []gojq.CompilerOption {
	if e.options != nil {
		return e.options
	}
	filter := func(name string, f func(input any) any) gojq.CompilerOption {
		return gojq.WithFunction(name, 0, 0, func(input any, _ []any) any { return f(input) })
	}
	function := func(name string, arity int, f func(input any, arguments []any) any) gojq.CompilerOption {
		return gojq.WithFunction(name, arity, arity, f)
	}
	e.options = []gojq.CompilerOption{
		function("_variable", 1, e.variable),
		function("_workflow_key", 1, e.workflowKey),
		gojq.WithFunction("_property", 1, 30, e.property),
		function("_unsupported", 1, unsupported),

		function("_operate", 3, func(_ any, a []any) any { return e.operate(a[0].(string), a[1], a[2]) }),
		filter("_narrow", narrow),
		filter("_refuse_string", refuseString),
		filter("_copy", e.budget.Copy),

		filter("_interpolate", func(input any) any { return e.javaString(input) }),
		filter("_tostring", func(input any) any { return e.toString(input) }),
		filter("_tojson", func(input any) any { return e.toJSON(input, jqNumber) }),
		filter("_tonumber", e.toNumber),
		function("_join", 2, e.join),
		function("_replace", 1, e.replace),
		filter("_uriencode", e.uriEncode),
		filter("_uridecode", e.uriDecode),

		filter("_milliseconds", func(any) any { return int(e.scope.Now().UnixMilli()) }),
		function("_format_time", 2, e.formatTime),
		function("_parse_time", 2, e.parseTime),
		filter("_uuid", func(any) any { return e.UUID() }),

		// These spend from the budget, and pass their input on.
		filter("_touch", func(input any) any { e.budget.Touch(input); return input }),
		filter("_weigh", func(input any) any { e.budget.Spend(e.budget.Weigh(input)); return input }),
		filter("_weigh_items", e.weighItems),
		filter("_key", e.key),
		filter("_weigh_to_sort", func(input any) any { e.budget.Spend(workToSort * e.budget.Weigh(input)); return input }),
		function("_weigh_product", 2, e.weighProduct),
		function("_weigh_search", 1, e.weighSearch),
		function("_touch_paths", 2, e.touchPaths),
		function("_weigh_match", 2, e.weighMatch),
	}
	return e.options
}

func (e *Evaluator) variable(_ any, arguments []any) any {
	name := arguments[0].(string)
	if value, found := e.scope.Variable(name); found {
		return value
	}
	return errors.New(name + " is not defined")
}

func (e *Evaluator) workflowKey(_ any, arguments []any) any {
	key, _ := arguments[0].(string)
	if value, found := e.scope.WorkflowKey(key); found {
		return value
	}
	return errors.New("$WORKFLOW has no key " + key)
}

func (e *Evaluator) property(_ any, arguments []any) any {
	keys := make([]string, len(arguments))
	for i, argument := range arguments {
		key, isText := argument.(string)
		if !isText {
			return errors.New("cannot index $SECRET with " + Describe(argument))
		}
		e.budget.Touch(key)
		keys[i] = key
	}
	return e.scope.Property(strings.Join(keys, "."))
}

// UUID returns the next of a fixed series of UUIDs.
func (e *Evaluator) UUID() string {
	e.uuids++
	return fmt.Sprintf("00000000-0000-4000-8000-%012d", e.uuids)
}

func unsupported(_ any, arguments []any) any {
	limit.Stop(fmt.Errorf("the jq function %s is not simulated", arguments[0]))
	return nil
}

// refuseString fails where gojq would take a character from a string by its index.
func refuseString(input any) any {
	if _, isText := input.(string); isText {
		return errors.New("cannot index a string")
	}
	return input
}

// Describe names the type of a value for a message.
func Describe(value any) string {
	switch name := gojq.TypeOf(value); name {
	case "null":
		return name
	case "array", "object":
		return "an " + name
	default:
		return "a " + name
	}
}
