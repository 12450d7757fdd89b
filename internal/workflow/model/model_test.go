package model

import (
	"errors"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

func resolve(t *testing.T, text string) *Workflow {
	t.Helper()
	file, problems := source.Parse(text, func([]string) bool { return false })
	if problems != nil {
		t.Fatal(problems)
	}
	return Resolve(file.Value)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestResolveExpandsShortFormsAndFollowsReferences(t *testing.T) {
	w := resolve(t, `
timeouts: {eventTimeout: PT1M, workflowExecTimeout: PT1H}
extensions: [{extensionid: workflow-uri-definitions, definitions: {stock: specs/stock.yaml}}]
functions: [{name: reserve, operation: "stock#reserve"}]
events: [{name: paid, type: shop.paid}]
errors: [{name: gone, code: 404}]
states:
  - name: Wait
    type: callback
    action: {functionRef: reserve, actionDataFilter: {useResults: "false"}}
    eventRef: paid
    onErrors: [{errorRef: gone, end: "true"}]
    end: false
    transition: Choose
  - name: Choose
    type: switch
    timeouts: {eventTimeout: PT2M}
    defaultCondition: Wait
`)
	wait, choose := w.States[0], w.States[1]
	call := wait.Actions[0].Call
	expect(t, "start", w.Start.Target, wait)
	expect(t, "language", w.Language.Value, JQ)
	expect(t, "run's limit", w.ExecTimeout.Duration.Value, "PT1H")
	expect(t, "alias", w.URIAliases["stock"].Value, "specs/stock.yaml")
	expect(t, "function", call.Function.Target, w.Functions[0])
	expect(t, "path of a short form", call.Function.Path.String(), "states[0].action.functionRef")
	expect(t, "function's type", call.Function.Target.Type.Value, RESTFunction)
	expect(t, "quoted flag", wait.Actions[0].UseResults.Value, false)
	expect(t, "default flag", wait.EventFilter.UseData.Value, true)
	expect(t, "event", wait.Event.Target, w.Events[0])
	expect(t, "code", wait.OnErrors[0].Errors[0].Target.Code.Value, "404")
	expect(t, "quoted end", wait.OnErrors[0].End != nil, true)
	expect(t, "false end", wait.End, nil)
	expect(t, "transition", wait.Transition.Next.Target, choose)
	expect(t, "default condition", choose.Default.Transition.Next.Target, wait)
	expect(t, "inherited timeout", wait.EventTimeout.Value, "PT1M")
	expect(t, "own timeout", choose.EventTimeout.Value, "PT2M")
}

func TestResolveToleratesUnknownValues(t *testing.T) {
	expect(t, "states of an unknown workflow", Resolve(tree.Unknown{}).States[0].Name.Unknown, true)
	w := Resolve(map[string]any{
		"functions": "functions.yaml",
		"states":    []any{nil, map[string]any{"name": "A", "type": "operation", "actions": tree.Unknown{}, "transition": tree.Unknown{}}},
	})
	expect(t, "functions in a file", w.Functions[0].Name.Unknown, true)
	expect(t, "path", w.States[0].Path.String(), "states[1]")
	expect(t, "action", w.States[0].Actions[0].Unknown, true)
	expect(t, "transition", w.States[0].Transition.Next.Unknown, true)
}

func TestExpand(t *testing.T) {
	w := resolve(t, `functions:
  - {name: a, type: expression, operation: "${ fn:b }"}
  - {name: b, type: expression, operation: "{{ .x }}"}
  - {name: loop, type: expression, operation: "fn:loop"}
  - {name: call, operation: "a#b"}`)
	for text, want := range map[string]error{" ${ fn:a } ": nil, "${ .x": nil, "fn:loop": ErrFunctionCycle, "fn:call": ErrNoSuchFunction, "fn:b | not": ErrNoSuchFunction} {
		if code, err := w.Expand(text); !errors.Is(err, want) || err == nil && code != ".x" {
			t.Errorf("%q: got %q and %v, want %v", text, code, err, want)
		}
	}
}

func TestParseOperation(t *testing.T) {
	for _, c := range []struct {
		functionType, text string
		want               Operation
		fails              bool
	}{
		{"rest", "specs/a.yaml#get", Operation{File: "specs/a.yaml", ID: "get"}, false},
		{"rest", "specs/a.yaml#", Operation{}, true},
		{"rpc", "a.proto#S#m", Operation{File: "a.proto", Service: "S", ID: "m"}, false},
		{"rpc", "a.proto#m", Operation{}, true},
		{"custom", "sysout:info", Operation{Prefix: Sysout, Rest: "info"}, true},
		{"custom", "rest:get:http://a", Operation{Prefix: REST, Rest: "get:http://a", Method: "GET", URL: "http://a"}, false},
		{"custom", "knative:a?method=put", Operation{Prefix: Knative, Rest: "a?method=put", Method: "PUT", URL: "a"}, true},
	} {
		got, err := (&Function{Type: Text{Value: c.functionType}, Operation: Text{Value: c.text}}).ParseOperation()
		expect(t, c.text, got, c.want)
		expect(t, c.text+" fails", err != nil, c.fails)
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{"P2DT3H": 51 * time.Hour, "pt1m": time.Minute, "PT0,5S": time.Second / 2} {
		got, _ := ParseDuration(text)
		expect(t, text, got, want)
	}
	for _, text := range []string{"", "P", "PT", "P1DT", "P3M", "P3W", "P1Y", "PT1.5H", "PT5", "5s", "unlimited"} {
		_, ok := ParseDuration(text)
		expect(t, text, ok, false)
	}
	for text, want := range map[string]time.Duration{"PT5S": 5 * time.Second, "1h30m": 90 * time.Minute, "250": time.Second / 4, "5ms": 5 * time.Millisecond, "pt5s": 0} {
		got, _ := ParseDelay(text)
		expect(t, text, got, want)
	}
}
