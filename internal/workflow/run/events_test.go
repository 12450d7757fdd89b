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

func TestWhichInstanceAnEventReaches(t *testing.T) {
	const (
		mainID, subflowID = "00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002"

		awaitPayment = "{name: W, type: event, onEvents: [{eventRefs: [paid]}], end: true}"
		start        = "{name: A, type: event, onEvents: [{eventRefs: [opened]}], transition: W}, "
		byEvent      = start + awaitPayment
		toSubflow    = start + "{name: W, type: operation, actions: [{subFlowRef: sub}], end: true}"
		opened       = "events: [{type: opened.type, attributes: {user: ada, shop: south, kogitobusinesskey: k}}, "
		waits        = "status: waiting"
		toEveryone   = "gives it to every instance"
	)
	byRequest, subflow := then(awaitPayment), "states:"+then(awaitPayment)
	paid := func(attributes string) string { return "{type: paid.type, attributes: {" + attributes + "}}]" }
	checkExamples(t, []example{
		{name: "the start event's values select it, whatever contextAttributeValue says", states: byEvent, scenario: opened + paid("user: ada, shop: south")},
		{name: "before any id does", states: byEvent, scenario: opened + paid("user: ada, shop: south, kogitoprocrefid: other")},
		{name: "other values do not keep the event out", states: byEvent, scenario: opened + paid("user: bob, shop: south"), warning: toEveryone},
		{name: "nor do any after a request", states: byRequest, scenario: "events: [" + paid("user: ada, shop: north"), warning: toEveryone},
		{name: "the caller's values pass a sub-flow by", states: toSubflow, subflow: subflow, scenario: opened + paid("user: ada, shop: south"), want: waits, warning: "a sub-flow is another instance"},
		{name: "its own id", states: byRequest, scenario: "events: [" + paid("kogitoprocrefid: "+mainID)},
		{name: "another id", states: byRequest, scenario: "events: [" + paid("kogitoprocrefid: other"), want: waits, warning: mainID},
		{name: "the caller's id is not a sub-flow's", states: operation("{subFlowRef: sub}"), subflow: subflow, scenario: "events: [" + paid("kogitoprocrefid: "+mainID), want: waits, warning: subflowID},
		{
			name: "an id passes over an older wait", subflow: "states:" + then("{name: W, type: event, onEvents: [{eventRefs: [x]}], end: true}"),
			states:   "{name: A, type: foreach, inputCollection: '[1, 2]', iterationParam: i, actions: [{subFlowRef: sub}, {functionRef: {refName: log, arguments: {message: $i}}}], end: true}",
			scenario: "events: [{type: x.type, attributes: {kogitoprocrefid: 00000000-0000-4000-8000-000000000003}}]", want: waits + ", logs: ['2']",
		},
		{
			name: "with no id it reaches every sub-flow", subflow: "states:" + then("{name: W, type: event, onEvents: [{eventRefs: [x]}], end: true}"),
			states:   "{name: A, type: foreach, inputCollection: '[1, 2]', iterationParam: i, actions: [{subFlowRef: sub}, {functionRef: {refName: log, arguments: {message: $i}}}], end: true}",
			scenario: "events: [{type: x.type}]", want: "status: completed, logs: ['1', '2']",
		},
		{name: "an id starts nothing", states: byEvent, scenario: "events: [{type: opened.type, attributes: {kogitoprocrefid: " + mainID + "}}]", want: waits + ", path: [A]", warning: "starts no instance"},
		{name: "the start event's business key", states: byEvent, scenario: opened + paid("kogitobusinesskey: k")},
		{name: "another business key", states: byEvent, scenario: opened + paid("kogitobusinesskey: other"), want: waits, warning: "was not started with"},
		{name: "a sub-flow has no business key", states: toSubflow, subflow: subflow, scenario: opened + paid("kogitobusinesskey: k"), want: waits, warning: "was not started with"},
		{name: "a request's is not known", states: byRequest, scenario: "events: [" + paid("kogitobusinesskey: k"), warning: "the same businessKey"},
	})
}
