package run

import "testing"

// then puts states after a start state that does nothing.
func then(states string) string { return "{name: A, type: inject, data: {}, transition: W}, " + states }

func TestWaitingForEvents(t *testing.T) {
	const (
		x, y    = "{type: x.type, data: {x: 1}}", "{type: y.type, data: {y: 1}}"
		timeout = "timeouts: {eventTimeout: PT1H}"
	)
	callback := func(rest string) string {
		return "{name: A, type: callback, action: {functionRef: count}, eventRef: x, " + rest + "}"
	}
	either := "{name: A, type: switch, " + timeout + ", eventConditions: [{eventRef: x, transition: B}, {eventRef: y, transition: C}], defaultCondition: {transition: D}}"
	entries := func(rest string) string {
		return then("{name: W, type: event, onEvents: [{eventRefs: [x], actions: [{functionRef: count}]}, {eventRefs: [y]}], " + rest + "}")
	}
	checkExamples(t, []example{
		{name: "an event is filtered and merged", states: callback("eventDataFilter: {data: .x, toStateData: .got}, end: true"), scenario: "events: [" + x + "]", want: "output: {n: 1, got: 1}"},
		{name: "useData false drops it", states: callback("eventDataFilter: {useData: false}, end: true"), scenario: "events: [" + x + "]", want: "output: {n: 1}"},
		{name: "with no event and no time-out it waits", states: callback("end: true"), want: "status: waiting, output: {n: 1}"},
		{name: "a time-out goes on as usual", states: callback("transition: B"), header: timeout, want: "path: [A, B]"},
		{name: "unless onErrors takes it", states: callback(timeout + ", onErrors: [{errorRef: timeout, transition: C}], transition: B"), want: "path: [A, C]"},
		{name: "a switch takes the event that comes", states: either, scenario: "events: [" + y + "]", want: "path: [A, C], output: {y: 1}"},
		{name: "or its default", states: either, want: "path: [A, D]"},
		{name: "an event in time", states: either, scenario: "events: [{type: x.type, after: PT59M}]", want: "path: [A, B]"},
		{name: "an event too late", states: either, scenario: "events: [{type: x.type, after: PT61M}]", want: "path: [A, D]", warning: "never consumed"},
		{
			name: "an event for a later state lets the time-out pass", scenario: "events: [" + y + "]", want: "output: {n: 1, y: 1}",
			states: callback(timeout+", transition: W") + ", {name: W, type: event, onEvents: [{eventRefs: [y]}], end: true}",
		},
		{name: "but is lost if it comes before the one that is awaited", states: callback(timeout + ", end: true"), scenario: "events: [" + y + ", " + x + "]", want: "output: {n: 1, x: 1}", warning: "scenario.events[0]"},
		{name: "a misspelt type", states: callback("end: true"), scenario: "events: [{type: x.tpye}]", want: "status: waiting", warning: `Did you mean "x.type"?`},
		{name: "exclusive takes the first", states: entries("end: true"), scenario: "events: [" + y + "]", want: "output: {y: 1}"},
		{name: "otherwise all must come", states: entries("exclusive: false, end: true"), scenario: "events: [" + x + "]", want: "status: waiting, output: {x: 1, n: 1}"},
		{name: "in any order", states: entries("exclusive: false, end: true"), scenario: "events: [" + y + ", " + x + "]", want: "output: {x: 1, y: 1, n: 1}"},
		{
			name: "a time-out skips the actions", scenario: "events: [" + x + "]", want: "output: {x: 1}",
			states: then("{name: W, type: event, exclusive: false, onEvents: [{eventRefs: [x, y], actions: [{functionRef: f}]}], " + timeout + ", end: true}"),
		},
		{
			name: "dataOnly false shows the whole event", scenario: "events: [{type: whole.type, data: 1, attributes: {user: u}}]", want: "output: [whole.type, s, u, 1]",
			states: then("{name: W, type: event, onEvents: [{eventRefs: [whole], eventDataFilter: {data: '[.type, .source, .user, .data]'}}], end: true}"),
		},
	})
}

func TestStartingWithAnEvent(t *testing.T) {
	starting := func(entry, rest string) string {
		return "{name: A, type: event, onEvents: [{" + entry + "}], " + rest + "end: true}"
	}
	const x = "events: [{type: x.type, data: {n: 1}}]"
	checkExamples(t, []example{
		{name: "its data is the input", states: starting("eventRefs: [x, y], actions: [{functionRef: count}]", ""), scenario: "input: {a: 1}, " + x, want: "output: {n: 2}", warning: "scenario.input is not used"},
		{name: "toStateData begins afresh", states: starting("eventRefs: [x], eventDataFilter: {toStateData: .e}", ""), scenario: x, want: "output: {e: {n: 1}}"},
		{name: "no time-out applies before it", header: "timeouts: {eventTimeout: PT1S, workflowExecTimeout: PT1S}", states: starting("eventRefs: [x]", ""), want: "status: waiting, path: [A]"},
		{name: "it cannot wait for a second", states: starting("eventRefs: [x, y]", "exclusive: false, "), scenario: x, want: "status: waiting", warning: "an instance of its own"},
	})
}
