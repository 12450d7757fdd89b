package run

import (
	"math/rand/v2"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestResultsAreMergedAsTheRuntimeDoes(t *testing.T) {
	var examples []example
	for _, c := range [][3]string{ // the old value, the new one, and what comes of them
		{"null", "1", "1"},
		{"{}", "[1]", "[1]"},
		{"{}", "null", "{}"},
		{"{a: 1, b: {c: 1}}", "{a: null, b: {d: 2}}", "{a: null, b: {c: 1, d: 2}}"},
		{"{a: 1}", "null", "{a: 1}"},
		{"{a: 1}", "text", "{a: 1, response: text}"},
		{"{a: 1}", `'{"b": 2}'`, "{a: 1, b: 2}"},
		{"[1]", "[2]", "[2]"},
		{"[1]", "null", "[1, null]"},
		{"[{a: 1}]", "{a: 1}", "[{a: 1}]"},
		{"1", "[2]", "[1, 2]"},
		{"1", "[2, 1]", "[2, 1]"},
		{"1", "{a: 2}", "{a: 2, _target: 1}"},
	} {
		examples = append(examples, example{
			name: c[1] + " into " + c[0], states: operation("{functionRef: f, actionDataFilter: {toStateData: .v}}"),
			scenario: "input: {v: " + c[0] + "}, functions: {f: [{result: " + c[1] + "}]}", want: "output: {v: " + c[2] + "}",
		})
	}
	checkExamples(t, examples)
}

func TestToStateDataIsReadFromTheEndOfItsText(t *testing.T) {
	storing := func(target, output, warning string) example {
		return example{
			name: target, states: operation("{functionRef: f, actionDataFilter: {toStateData: '" + target + "'}}"),
			scenario: "input: {l: [{k: 1}]}, functions: {f: [{result: {r: 2}}]}", want: "output: " + output, warning: warning,
		}
	}
	checkExamples(t, []example{
		storing("${ .a.b }", "{l: [{k: 1}], a: {b: {r: 2}}}", ""),
		storing(".", "{l: [{k: 1}], r: 2}", ""),
		storing(".l[0]", "{l: [{k: 1, r: 2}]}", ""),
		storing(`.["l"]`, "{l: [{k: 1}, {r: 2}]}", ""),
		storing(`.["a"]`, "{l: [{k: 1}]}", "stores nothing"),
		storing(".l[0].b", "{l: [{k: 1}], b: {r: 2}}", "stored at .b."),
	})
}

func TestActions(t *testing.T) {
	checkExamples(t, []example{
		{
			name:     "filters shape the call and its result, and the last outcome repeats",
			states:   operation("{functionRef: {refName: f, arguments: {id: .id}}, actionDataFilter: {fromStateData: .order, results: .ok, toStateData: .first}}, {functionRef: f}, {functionRef: f, actionDataFilter: {toStateData: .third}}, {functionRef: count, actionDataFilter: {useResults: false}}"),
			scenario: "input: {order: {id: 7}}, functions: {f: [{result: {ok: 1}}, {result: {ok: 2}}]}",
			want:     "output: {order: {id: 7}, first: 1, ok: 2, third: {ok: 2}}, calls: [{function: f, arguments: {id: 7}}, {function: f, arguments: {}}, {function: f, arguments: {}}]",
		},
		{
			name:     "every string in arguments is tried as jq",
			states:   operation(`{functionRef: {refName: f, arguments: {a: 10-5, b: Hello there, c: [.n, {d: "fn:isLarge"}], e: 'No. \(.n)', f: null, g: ".n, .n", h: "007", i: a/b}}}`),
			scenario: "input: {n: 1}, functions: {f: [{}]}",
			want:     `calls: [{function: f, arguments: {a: 5, b: Hello there, c: [1, {d: false}], e: No. 1, g: [1, 1], h: "007", i: a/b}}]`,
		},
		{
			name: "an argument that throws is sent as text", states: operation(`{functionRef: {refName: f, arguments: {a: '${ "No. " + .n }'}}}`),
			scenario: "input: {n: 1}, functions: {f: [{}]}", want: `calls: [{function: f, arguments: {a: '"No. " + .n'}}]`,
			warning: `state "A": actions[0].functionRef.arguments.a is sent as text`,
		},
		{
			name: "an expression's result is merged, so del removes nothing", states: operation("{functionRef: same, actionDataFilter: {results: del(.a)}}"),
			scenario: "input: {a: 1, b: 2}", want: "output: {a: 1, b: 2}",
		},
		{
			name: "state filters replace the data", states: "{name: A, type: inject, data: {c: '${ .a }'}, stateDataFilter: {input: '{a}', output: '[.a, .b, .c]'}, end: true}",
			scenario: "input: {a: 1, b: 2}", want: "output: [1, null, '${ .a }']",
		},
		{
			name: "a false condition skips an action", states: operation("{functionRef: f, condition: 'fn:isLarge'}, {functionRef: count, condition: .n}"),
			scenario: "input: {n: 1}", want: "output: {n: 2}, calls: []",
		},
		{
			name:     "sysout logs, and leaves its filtered input as its result",
			states:   operation(`{functionRef: {refName: log, arguments: {message: Plain words}}}, {functionRef: {refName: log, arguments: {message: .a}}, actionDataFilter: {fromStateData: .o}}`),
			scenario: "input: {o: {a: 1}}", want: "logs: [Plain words, '1'], calls: [], output: {o: {a: 1}, a: 1}",
		},
		{
			name: "a script that cannot reach the data needs no outcome", states: operation("{functionRef: {refName: java, arguments: {script: 'run();'}}}"),
			want: "calls: [{function: java, arguments: {script: 'run();'}}]",
		},
		{name: "a prefix that nothing serves does nothing", states: operation("{functionRef: unserved}"), want: "calls: []", warning: "does nothing"},
		{name: "unless it has an outcome", states: operation("{functionRef: unserved}"), scenario: "functions: {unserved: [{result: 1}]}", want: "output: 1"},
		{name: "an expression takes no outcome", states: operation("{functionRef: count}"), scenario: "functions: {count: [{result: 5}]}", want: "output: {n: 1}", warning: "is not used"},
		{name: "a blank configKey fails the call", states: operation("{functionRef: keyed}"), failure: "configKey gives no text"},
		{
			name:     "failOnStatusCode false turns a status into a variable",
			states:   operation("{functionRef: lenient, actionDataFilter: {results: '[.why, $WORKFLOW.statusCode, $statusMessage, $responseHeaders.h]'}}"),
			scenario: "functions: {lenient: [{error: 404, result: {why: gone}, headers: {h: v}}]}", want: "output: [gone, 404, Not Found, v]",
		},
		{
			name: "the runtime's variables", header: "constants: {c: 1}",
			states:   "{name: A, type: inject, data: {n: 2}, stateDataFilter: {output: '[$CONST.c, $SECRET.a, $SECRET.a.b, ($SECRET | .a.b), $WORKFLOW.id, $WORKFLOW.input.n, $WORKFLOW.headers.h]'}, end: true}",
			scenario: "input: {n: 1}, properties: {a: top, a.b: 5}, headers: {h: v}", want: "output: [1, top, '5', '5', main, 1, v]",
		},
		{name: "a request may wrap its data", states: operation("{functionRef: count}"), scenario: "input: {workflowdata: {n: 1}, other: 1}", want: "output: {n: 2}"},
		{
			name: "a property that is not set is an object", states: operation("{functionRef: same, actionDataFilter: {results: $SECRET.tokne | type}}"),
			scenario: "properties: {token: t}", want: "output: object", warning: `Did you mean "token"?`,
		},
		{
			name:     "time is simulated",
			states:   "{name: A, type: sleep, duration: .pause, transition: B}, {name: B, type: operation, actions: [{functionRef: same, sleep: {before: PT1M, after: PT1S}}], stateDataFilter: {output: now}, end: true}",
			scenario: "input: {pause: P1D}", want: "output: 1735776061",
		},
	})
}

func TestErrorsAreMatchedRuleByRule(t *testing.T) {
	const states = `{name: A, type: operation, actions: [{functionRef: count}, {functionRef: f}], stateDataFilter: {output: "{}"}, end: true,
		onErrors: [{errorRef: any, transition: D}, {errorRefs: [text, word], transition: C}, {errorRefs: [status, class], transition: B}]}`
	catching := func(outcome, target string) example {
		return example{name: outcome, states: states, scenario: "functions: {f: [{" + outcome + "}]}", want: "output: {n: 1}, path: [A, " + target + "]"}
	}
	checkExamples(t, []example{
		catching("error: 503, message: no such item", "B"),
		catching("error: 'java.net.ConnectException: no such item'", "B"),
		catching("error: 404, message: there is no such item here", "C"),
		catching("error: no more items", "C"),
		catching("error: refused", "C"),
		catching("error: 'java.io.IOException: refused'", "D"),
		catching("error: 500", "D"),
		{name: "no handler", states: operation("{functionRef: f}"), scenario: "functions: {f: [{error: 500}]}", failure: `state "A": the call to "f" failed with 500`},
		{
			name: "a tie", scenario: "functions: {f: [{error: 503}]}", want: "path: [A, B]", warning: "equally well",
			states: "{name: A, type: operation, actions: [{functionRef: f}], onErrors: [{errorRef: status, transition: B}, {errorRef: status, transition: C}], end: true}",
		},
		{
			name: "an expression in an action can be caught", scenario: "input: {n: text}", want: "path: [A, B]",
			states: "{name: A, type: operation, actions: [{functionRef: count}], onErrors: [{errorRef: any, transition: B}], end: true}",
		},
		{
			name: "an action's condition cannot", scenario: "input: {n: text}", failure: "actions[0].condition failed",
			states: "{name: A, type: operation, actions: [{functionRef: f, condition: .n.m}], onErrors: [{errorRef: any, transition: B}], end: true}",
		},
		{
			name: "a handler for any exception catches the end of a sleep", want: "path: [A, B], calls: []", warning: "TimedOut",
			states: "{name: A, type: operation, actions: [{functionRef: f, sleep: {before: PT1S}}], onErrors: [{errorRef: any, transition: B}], end: true}",
		},
		{
			name: "errorMessage fails the run before its events", want: "produced: []", failure: `state "A": too small`,
			states: `{name: A, type: inject, data: {}, metadata: {errorMessage: '"too small"'}, end: {produceEvents: [{eventRef: out1}]}}`,
		},
	})
}

func TestDataPassesThroughARunUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	var generate func(depth int) any
	generate = func(depth int) any {
		scalars := []any{nil, true, "", "é\n", random.Int64(), -random.Int64(), tree.Number(random.NormFloat64() * 1e9)}
		switch kind := random.IntN(3); {
		case depth == 0 || kind == 0:
			return scalars[random.IntN(len(scalars))]
		case kind == 1:
			return []any{generate(depth - 1), generate(depth - 1), []any{}}
		}
		return map[string]any{"a": generate(depth - 1), "b.c": generate(depth - 1), "": map[string]any{}}
	}
	flow := flowOf("main", "", "{name: A, type: operation, actions: [{functionRef: same}], stateDataFilter: {output: tojson | fromjson}, end: true}")
	for range 100 {
		input := map[string]any{"v": generate(4)}
		if result, findings := Workflow(flow, map[string]any{"input": input}); result == nil || !tree.Equal(result.Output, input) {
			t.Fatalf("%s became %+v %v", toJSON(input), result, findings)
		}
	}
}
