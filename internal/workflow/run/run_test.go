package run

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// definitions is what every workflow of these tests has besides its states.
const definitions = `
start: A
functions:
  - {name: f, operation: "spec.yaml#f"}
  - {name: g, operation: "spec.yaml#g"}
  - {name: keyed, operation: "spec.yaml#keyed", metadata: {configKey: .cluster}}
  - {name: lenient, type: custom, operation: "rest:get:/x", metadata: {failOnStatusCode: false}}
  - {name: log, type: custom, operation: sysout}
  - {name: java, type: custom, operation: script}
  - {name: unserved, type: custom, operation: "ansible:x"}
  - {name: same, type: expression, operation: .}
  - {name: count, type: expression, operation: "{n: (.n + 1)}"}
  - {name: isLarge, type: expression, operation: "${ .n > 9 }"}
events:
  - {name: x, type: x.type, source: s}
  - {name: y, type: y.type, source: s}
  - {name: whole, type: whole.type, source: s, dataOnly: false}
  - {name: opened, type: opened.type, source: s, correlation: [{contextAttributeName: user}, {contextAttributeName: shop}]}
  - {name: paid, type: paid.type, source: s, correlation: [{contextAttributeName: shop, contextAttributeValue: north}, {contextAttributeName: user}]}
  - {name: out1, type: out1.type, kind: produced}
  - {name: out2, type: out2.type, kind: produced}
errors:
  - {name: status, code: "HTTP:503"}
  - {name: class, code: java.net.ConnectException}
  - {name: text, code: "no (such|more) item"}
  - {name: word, code: refused}
  - {name: any, code: java.lang.Exception}
  - {name: timeout, code: TimedOut}
`

// example is a workflow, a scenario, and what must come of them.
type example struct {
	name string
	// states are the items of a YAML list in brackets. A state B, C or D that they only name just ends.
	states string
	// header has more top-level keys, and subflow the states of the sub-flow "sub".
	header, subflow string
	scenario        string
	// want has the keys of the result that matter. The status is completed unless it says otherwise.
	want string
	// failure and warning are parts of the error and of the only warning.
	failure, warning string
}

func flowOf(id, header, states string) string {
	for _, name := range []string{"B", "C", "D"} {
		if strings.Contains(states, "transition: "+name) && !strings.Contains(states, "name: "+name) {
			states += ", {name: " + name + ", type: operation, actions: [], end: true}"
		}
	}
	return "id: " + id + definitions + header + "\nstates: [" + states + "]"
}

func (e example) inputs(t testing.TB) (string, map[string]any) {
	t.Helper()
	scenario := parse(t, "{"+e.scenario+"}")
	if e.subflow != "" {
		header, states, _ := strings.Cut(e.subflow, "states:")
		scenario["subflows"] = []any{flowOf("sub", header, states)}
	}
	return flowOf("main", e.header, e.states), scenario
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			flow, scenario := e.inputs(t)
			result, findings := Workflow(flow, scenario)
			if len(findings) > 0 {
				t.Fatal(findings)
			}
			want, got := parse(t, "{"+e.want+"}"), result.Tree()
			if e.failure != "" {
				want["status"] = Failed
			} else if want["status"] == nil {
				want["status"] = Completed
			}
			for key := range want {
				if !tree.Equal(got[key], want[key]) {
					t.Errorf("%s is %s, want %s. Error: %s", key, toJSON(got[key]), toJSON(want[key]), result.Error)
				}
			}
			if !strings.Contains(result.Error, e.failure) {
				t.Errorf("the error is %q, want %q in it", result.Error, e.failure)
			}
			if len(result.Warnings) != min(len(e.warning), 1) || !strings.Contains(strings.Join(result.Warnings, ""), e.warning) {
				t.Errorf("the warnings are %q, want %q", result.Warnings, e.warning)
			}

			_, untouched := e.inputs(t)
			if again, _ := Workflow(flow, scenario); !tree.Equal(again.Tree(), got) || !tree.Equal(scenario, untouched) {
				t.Error("a second run differs, or the scenario was changed")
			}
		})
	}
}

// parse reads an object in YAML.
func parse(t testing.TB, text string) map[string]any {
	t.Helper()
	file, problems := source.Parse(text, func([]string) bool { return false })
	if len(problems) > 0 {
		t.Fatalf("%s: %v", text, problems)
	}
	return file.Value.(map[string]any)
}

func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// operation returns the state A, which runs some actions and ends.
func operation(actions string) string {
	return "{name: A, type: operation, actions: [" + actions + "], end: true}"
}

// refusal returns the findings for an example that must have no result.
func refusal(t *testing.T, e example) string {
	t.Helper()
	result, findings := Workflow(e.inputs(t))
	if result != nil {
		t.Fatalf("got a result: %s %s", result.Status, result.Error)
	}
	var summaries []string
	for _, f := range findings {
		summaries = append(summaries, f.Summary)
	}
	return strings.Join(summaries, "\n")
}

func TestARunNeverGuesses(t *testing.T) {
	evaluating := func(code string) string {
		return operation(`{functionRef: same, actionDataFilter: {results: '` + code + `'}}`)
	}
	for _, e := range []example{
		{states: operation("{functionRef: f}"), want: `state "A": calls "f", which has no outcome in the scenario. Add functions = { "f" =`},
		{states: operation("{functionRef: {refName: java, arguments: {script: 'kcontext.setVariable(a, b);'}}}"), want: `calls "java", which has no outcome`},
		{states: operation("{subFlowRef: sup}"), subflow: "states:" + operation(""), want: `Add its file to scenario.subflows. Did you mean "sub"?`},
		{states: operation("{subFlowRef: sub}"), subflow: "states:" + operation("{functionRef: f}"), want: `state "A" of the sub-flow "sub": calls "f"`},
		{states: evaluating("$.a"), header: "expressionLang: jsonpath", want: `state "A": has an expression in JSONPath`},
		{states: evaluating(`try ("a" | test("(?=a)")) catch 1`), want: "look-around"},
		{states: evaluating(`0 | strftime("D")`), want: "strftime and strptime are simulated only"},
		{states: evaluating(`"http://a" | uriparse`), want: "uriparse/0 is not simulated"},
		{states: evaluating("$WORKFLOW.python.x"), want: "Python"},
		{states: evaluating("$CONST.a"), header: "constants: constants.json", want: "flow has the name of a file for constants"},
		{states: operation("{functionRef: f}"), scenario: "functions: {f: [{result: 1, error: '503'}]}", want: "scenario.functions.f[0] has both"},
		{states: "{name: A, type: inject, data: {}, transition: Nowhere}", want: `"Nowhere" is not a state`},
	} {
		if got := refusal(t, e); !strings.Contains(got, e.want) {
			t.Errorf("%s: got %q, want %q in it", e.states, got, e.want)
		}
	}
}

func TestEveryMistakeInAScenarioIsReportedAtOnce(t *testing.T) {
	got := strings.Split(refusal(t, example{states: operation(""), scenario: `
		inptu: {}, properties: {token: [hunter2]}, subflows: [orders.sw.yaml], events: [{typ: x}, {data: 1}, {type: x, after: 5}]`}), "\n")
	got = append(got, strings.Split(refusal(t, example{states: operation(""), scenario: `
		functions: {isLarg: [], f: {result: 1}, g: [{reslut: 1}, {message: m}, 5]}`}), "\n")...)
	want := []string{
		`scenario.inptu is not one of input, functions, events, subflows, properties, headers. Did you mean "input"?`,
		`scenario.properties.token is a list, but must be a string.`,
		`scenario.events[0].typ is not one of type, data, attributes, after. Did you mean "type"?`,
		`scenario.events[1] has no type.`,
		`scenario.events[2].after is not a duration such as "PT5M" or "P2D".`,
		`scenario.subflows[0] is a line of text, not a workflow.`,
		`scenario.functions.f is an object, but must be a list. Put [ ] around it.`,
		`scenario.functions.g[0].reslut is not one of result, error, message, headers. Did you mean "result"?`,
		`scenario.functions.g[1] needs an error, such as "503" or "java.net.ConnectException".`,
		`scenario.functions.g[2] is a whole number, but must be an object.`,
		`scenario.functions.isLarg is not a function of the workflow or its sub-flows. Did you mean "isLarge"?`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestNoMessageQuotesAProperty(t *testing.T) {
	const secret = `hunter2 "and" a tail that is longer than any preview`
	for _, code := range []string{
		"$SECRET.token + 1", "$SECRET.token | tonumber", "$SECRET.token | .a", "$SECRET.token | fromjson", "[$SECRET.token] | floor",
		"error($SECRET.token)", "error({token: $SECRET.token})", "$SECRET | error", "$WORKFLOW[$SECRET.token]", `1 | test($SECRET.token)`,
		"$SECRET[$SECRET.token] + 1", "{($SECRET.token): 1} | implode", `try ($SECRET.token | .[]) catch error`,
	} {
		for _, states := range []string{
			operation(`{functionRef: {refName: f, arguments: {a: '${ ` + code + ` }'}}}, {functionRef: same, actionDataFilter: {results: '` + code + `'}}`),
			`{name: A, type: inject, data: {}, metadata: {errorMessage: '"no: " + $SECRET.token'}, end: true}`,
		} {
			result, findings := Workflow(example{states: states, scenario: "functions: {f: [{}]}, properties: {token: '" + secret + "'}"}.inputs(t))
			if result == nil || result.Status != Failed {
				t.Fatalf("%s did not fail: %v", code, findings)
			}
			if messages := toJSON([]any{result.Error, result.Warnings}); strings.Contains(messages, "hunter") {
				t.Errorf("%s: %s", code, messages)
			}
		}
	}
}
