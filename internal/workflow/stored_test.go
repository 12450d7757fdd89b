package workflow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

var prebuilt = stored.Form{Prebuilt: true}

func TestAnImageLeavesOutOfTheObjectWhatTheOperatorCannotTake(t *testing.T) {
	for _, m := range needsImage {
		text := edit(t, orders(t), m.old, m.new)
		document := load(t, text)
		want := document.Flow(prebuilt)
		if refusals := stored.Unreadable(want); refusals != nil || want["constants"] != nil {
			t.Errorf("%q is stored: %v", m.new, refusals)
			continue
		}
		// An edit on the cluster changes that value in the text, and what was left out stays.
		edited := edit(t, text, "P1D", "P2D")
		live := load(t, edited).Flow(prebuilt)
		for writeBacks, live := range append([]map[string]any{live}, rewrites(t, live)...) {
			if got := document.Drifted(prebuilt, live, document.Header()); got != edited {
				t.Errorf("%q after %d write-backs:\n%s", m.new, writeBacks, got)
			}
		}
	}
}

func TestWhatTheRuntimeIgnoresIsStoredAsFarAsItCanBe(t *testing.T) {
	got := load(t, `
retries: [{name: a, maxAttempts: 2, multiplier: 2, jitter: 0.1}, {name: b}]
start: {stateName: A, schedule: [daily]}
states: [{name: A, type: operation, actionMode: both, actions: [{retryRef: a}], end: {terminate: "true", continueAs: 5}}]`).Flow(stored.Form{})
	if want := parse(t, `
retries: [{name: a, maxAttempts: 2}]
start: {stateName: A}
states: [{name: A, type: operation, actions: [{retryRef: a}], end: {terminate: true}}]`); !tree.Equal(got, want) {
		t.Errorf("got %s", toJSON(t, got))
	}
}

func TestTheGateRefusesWhatWouldStopTheOperator(t *testing.T) {
	for flow, place := range map[string]string{
		`states: [{name: A, type: inject}, {name: B, type: inject, data: hunter2}]`:                            "states[1]",
		`states: [{name: A, type: operation, actions: [{functionRef: {refName: f, arguments: hunter2}}]}]`:     "states[0]",
		`states: [{name: A, type: operation, actions: {a: hunter2}}]`:                                          "states[0]",
		`states: [{name: A, type: hunter2}]`:                                                                   "states[0]",
		`states: [{name: A, type: inject, data: {}, end: "true"}]`:                                             "states[0]",
		`states: [{name: "hunter2}{", type: inject, data: {}}]`:                                                "states[0]",
		`states: [{name: A, type: inject, data: {a: "hunter2\x01"}}]`:                                          "states[0]",
		`auth: [{name: a, scheme: oauth2, properties: {grantType: password, clientId: a, password: hunter2}}]`: "auth[0]",
		`auth: [{name: a, properties: hunter2}]`:                                                               "auth[0]",
		`dataInputSchema: {schema: " "}`:                                                                       "dataInputSchema",
		`ſecrets: hunter2.json`:                                                                                `["ſecrets"]`,
	} {
		findings := stored.Unreadable(parse(t, flow))
		if len(findings) != 1 || findings[0].Warning || findings[0].Path.String() != place || strings.Contains(fmt.Sprint(findings), "hunter2") {
			t.Errorf("%s gives %v", flow, findings)
		}
	}
	for _, flow := range []map[string]any{load(t, fullOrders(t)).Flow(stored.Form{}), {"states": tree.Unknown{}}} {
		if findings := stored.Unreadable(flow); findings != nil {
			t.Errorf("a sound flow gives %v", findings)
		}
	}
}

func TestAFlowThatStopsTheOperatorIsDrift(t *testing.T) {
	const text = `states: [{name: A, type: operation, actions: [{functionRef: {refName: f, arguments: .a}}], end: "true"}]`
	document := load(t, text)
	drifted := load(t, document.Drifted(prebuilt, parse(t, text), nil))
	if stored.Same(drifted.Flow(prebuilt), document.Flow(prebuilt)) {
		t.Error("the plan would leave it on the cluster")
	}
}
