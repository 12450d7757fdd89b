package run

import "testing"

func TestSwitchStates(t *testing.T) {
	choosing := func(conditions, rest string) string {
		return "{name: A, type: switch, dataConditions: [" + conditions + "]" + rest + "}"
	}
	const orD = ", defaultCondition: {transition: D}"
	checkExamples(t, []example{
		{name: "the default", states: choosing("{condition: .no, transition: B}", orD), want: "path: [A, D]"},
		{name: "no default", states: choosing("{condition: .no, transition: B}, {condition: .no, transition: C}", ""), failure: "no condition is true"},
		{name: "no value", states: choosing("{condition: empty, transition: B}", orD), failure: "gives no value"},
		{name: "a whole number is true", states: choosing("{condition: 1 + 1, transition: B}", orD), want: "path: [A, B]"},
		{name: "a string is false", states: choosing(`{condition: '"yes"', transition: B}`, orD), want: "path: [A, D]", warning: "gives a string"},
		{
			name:   "of two true conditions the one to the earlier state wins",
			states: choosing("{condition: 'true', transition: C}, {condition: 'true', transition: B}", orD),
			want:   "path: [A, B]", warning: "dataConditions[1].condition and dataConditions[0].condition are both true",
		},
		{
			name:   "unless another exit leads there too",
			states: choosing("{condition: 'true', transition: B}, {condition: 'true', transition: C}", orD) + ", {name: D, type: inject, data: {}, transition: B}",
			want:   "path: [A, C]", warning: "both true",
		},
		{
			name:   "a condition that leads where the default does loses",
			states: choosing("{condition: 'true', transition: B}, {condition: 'true', transition: C}", ", defaultCondition: {transition: B}"),
			want:   "path: [A, C]", warning: "both true",
		},
		{name: "two ways to one state are no overlap", states: choosing("{condition: 'true', transition: B}, {condition: 'true', transition: B}", orD), want: "path: [A, B]"},
	})
}

func TestForEachStates(t *testing.T) {
	looping := func(actions string) string {
		return "{name: A, type: foreach, inputCollection: .in, outputCollection: .out, iterationParam: i, actions: [" + actions + "], end: true}"
	}
	const double = "{functionRef: same, actionDataFilter: {results: $i * 2}}"
	checkExamples(t, []example{
		{
			name: "the last result is the output, and none is merged", states: looping(double + ", {functionRef: same, actionDataFilter: {fromStateData: '{r: $WORKFLOW.prevActionResult}'}}"),
			scenario: "input: {in: [1, 2]}", want: "output: {in: [1, 2], out: [{r: 2}, {r: 4}]}",
		},
		{name: "no items write nothing", states: looping(double), scenario: "input: {in: []}", want: "output: {in: []}"},
		{name: "null is one item", states: looping("{functionRef: count}"), want: "output: {out: [{n: 1}]}", warning: "takes for one item"},
		{
			name: "all items begin before any wakes", states: looping("{functionRef: {refName: log, arguments: {message: $i}}, sleep: {after: PT1S}}, {functionRef: {refName: log, arguments: {message: -$i}}}"),
			scenario: "input: {in: [1, 2]}", want: "logs: ['1', '2', '-1', '-2']",
		},
		{
			name: "an error ends all items", states: "{name: A, type: foreach, inputCollection: '[1, 2, 3]', iterationParam: i, actions: [{functionRef: f}], onErrors: [{errorRef: status, transition: B}], end: true}",
			scenario: "functions: {f: [{}, {error: 503}]}", want: "path: [A, B], calls: [{function: f, arguments: {}}, {function: f, arguments: {}}]",
		},
	})
}

func TestParallelStates(t *testing.T) {
	const two = "branches: [{actions: [{functionRef: count}]}, {actions: [{functionRef: f, sleep: {before: PT1S}}]}]"
	const outcome = "functions: {f: [{result: {b: 1}}]}"
	checkExamples(t, []example{
		{name: "new keys all arrive", states: "{name: A, type: parallel, " + two + ", transition: B}", scenario: outcome, want: "output: {n: 1, b: 1}, path: [A, B]"},
		{
			name: "a later branch undoes a change", states: "{name: A, type: parallel, " + two + ", end: true}",
			scenario: "input: {n: 1}, " + outcome, want: "output: {n: 1, b: 1}", warning: "undoes another's change to .n.",
		},
		{
			name: "terminate ends the other branches", states: "{name: A, type: parallel, completionType: atLeast, numCompleted: 1, " + two + ", end: {terminate: true}}",
			want: "output: {n: 1}, calls: []", warning: "after 1 of its 2 branches",
		},
		{
			name: "otherwise each completes the state again", states: "{name: A, type: parallel, completionType: atLeast, numCompleted: 1, " + two + ", transition: B}",
			scenario: outcome, want: "path: [A, B, B]", warning: "does not cancel the rest",
		},
		{
			name: "a handled error leaves the state waiting for its branch", states: "{name: A, type: parallel, " + two + ", onErrors: [{errorRef: status, transition: B}], end: true}",
			scenario: "functions: {f: [{error: 503}]}", want: "status: waiting, path: [A, B]", warning: "will never come",
		},
	})
}

func TestCompensation(t *testing.T) {
	const saga = `{name: A, type: operation, actions: [], compensatedBy: UndoA, transition: B},
		{name: B, type: inject, data: {}, compensatedBy: UndoB, transition: C},
		{name: UndoA, type: operation, actions: [{functionRef: count}], usedForCompensation: true, end: {terminate: true}},
		{name: UndoB, type: inject, data: {}, usedForCompensation: true, transition: More},
		{name: More, type: inject, data: {}, usedForCompensation: true},`
	checkExamples(t, []example{
		{
			name:     "completed states are compensated, the latest first",
			states:   saga + "{name: C, type: operation, actions: [{functionRef: f}], compensatedBy: UndoA, end: true, onErrors: [{errorRef: status, transition: {nextState: D, compensate: true}}]}, {name: D, type: inject, data: {}, end: true}",
			scenario: "functions: {f: [{error: 503}]}", want: "path: [A, B, C, UndoB, More, UndoA, D], output: {n: 1}",
		},
		{name: "at an end", states: saga + "{name: C, type: inject, data: {}, end: {compensate: true}}", want: "path: [A, B, C, UndoB, More, UndoA]"},
		{
			name: "and when the run is aborted", header: "timeouts: {workflowExecTimeout: PT1H}", states: saga + "{name: C, type: sleep, duration: PT2H, end: true}",
			want: "path: [A, B, C, UndoB, More, UndoA]", failure: `state "C": workflowExecTimeout expired`,
		},
	})
}

func TestSubflows(t *testing.T) {
	const awaitX = "states: {name: A, type: callback, action: {functionRef: same}, eventRef: x, end: true}"
	checkExamples(t, []example{
		{
			name: "it works on a copy, and its data is the result", states: operation("{subFlowRef: sub, actionDataFilter: {toStateData: .r}}"),
			subflow: "states:" + operation("{functionRef: count}"), scenario: "input: {n: 1}", want: "output: {n: 1, r: {n: 2}}, path: [A]",
		},
		{
			name: "it sees the item of a foreach, and can be sent an event of its own", subflow: "states: {name: A, type: callback, action: {functionRef: same}, eventRef: x, stateDataFilter: {output: $i + .e}, end: true}",
			states:   "{name: A, type: foreach, inputCollection: '[1, 2]', outputCollection: .out, iterationParam: i, actions: [{subFlowRef: sub}], end: true}",
			scenario: "events: [{type: x.type, data: {e: 10}, attributes: {kogitoprocrefid: 00000000-0000-4000-8000-000000000002}}, {type: x.type, data: {e: 20}}]",
			want:     "output: {out: [11, 22]}",
		},
		{name: "its caller waits with it", states: operation("{subFlowRef: sub}"), subflow: awaitX, want: "status: waiting"},
		{name: "its caller goes on if it is aborted", states: operation("{subFlowRef: sub}"), subflow: "timeouts: {workflowExecTimeout: PT1H}\n" + awaitX, warning: "goes on"},
		{
			name: "its failure cannot be caught", subflow: "states:" + operation("{functionRef: f}"), scenario: "functions: {f: [{error: 503}]}",
			states:  "{name: A, type: operation, actions: [{subFlowRef: sub}], onErrors: [{errorRef: any, transition: B}], end: true}",
			failure: `state "A" of the sub-flow "sub"`, warning: "stays active",
		},
	})
}

func TestEnds(t *testing.T) {
	checkExamples(t, []example{
		{name: "keepActive outlasts a plain end", header: "keepActive: true", states: operation(""), want: "status: waiting"},
		{name: "but not one that terminates", header: "keepActive: true", states: "{name: A, type: inject, data: {}, end: {terminate: true}}"},
		{
			name:   "events are produced in reverse, with all data unless they have their own",
			states: "{name: A, type: inject, data: {n: 1}, end: {produceEvents: [{eventRef: out1}, {eventRef: out2, data: {m: .n}, contextAttributes: {id: .n}}]}}",
			want:   "produced: [{type: out2.type, data: {m: 1}, attributes: {id: 1}}, {type: out1.type, data: {n: 1}, attributes: {}}]",
		},
	})
}

func TestASchemaThatCouldFailTheRunIsNotPassedInSilence(t *testing.T) {
	const (
		input  = "dataInputSchema: in.json\n"
		output = "extensions: [{extensionid: workflow-output-schema, outputSchema: out.json}]"
	)
	checkExamples(t, []example{
		{name: "of the input", header: input, states: operation(""), warning: "The input was not checked against dataInputSchema"},
		{name: "of the output", header: output, states: operation(""), warning: "The output was not checked against outputSchema"},
		{name: "of a sub-flow", states: operation("{subFlowRef: sub}"), subflow: input + "states:" + operation(""), warning: `The input of the sub-flow "sub"`},
		{name: "unless the runtime only logs a mismatch", header: "dataInputSchema: {schema: in.json, failOnValidationErrors: false}", states: operation("")},
		{name: "of the output too", header: "extensions: [{extensionid: workflow-output-schema, outputSchema: {schema: out.json, failOnValidationErrors: false}}]", states: operation("")},
		{name: "or there is no output yet", header: output, states: then("{name: W, type: event, onEvents: [{eventRefs: [x]}], end: true}"), want: "status: waiting"},
	})
}
