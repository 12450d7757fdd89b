package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// mistake is an edit of the orders workflow, and words of the one finding that it causes, whose name follows in brackets.
type mistake struct{ old, new, want string }

// logCall is the one call of the orders workflow that takes any arguments beside its own.
const logCall = "{refName: log, arguments: {message: Waiting}}"

func expectOneFinding(t *testing.T, options check.Options, severity string, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		text := edit(t, orders(t), m.old, m.new)
		findings := findingsWith(options, text)
		if got := report(findings); len(findings) != 1 || !strings.HasPrefix(got, severity) || !strings.Contains(got+" "+findings[0].Detail, m.want) {
			t.Errorf("%q gives:\n%s\nwant only: %s", m.new, got, m.want)
			continue
		}
		if name := findings[0].Name; !slices.Contains(check.Names(), name) && name != "operator-cannot-read" {
			t.Errorf("%q is not among the names", name)
		}
		if asObject := findingsWith(options, parse(t, text)); len(asObject) != 1 || asObject[0].Name != findings[0].Name {
			t.Errorf("%q in an object gives:\n%s", m.new, report(asObject))
		}
	}
}

func expectErrors(t *testing.T, mistakes ...mistake) {
	t.Helper()
	expectOneFinding(t, asOrders, "Error", mistakes)
}

func expectWarnings(t *testing.T, mistakes ...mistake) {
	t.Helper()
	expectOneFinding(t, asOrders, "Warning", mistakes)
}

// expectNothing applies each list of edits to the orders workflow.
func expectNothing(t *testing.T, options check.Options, variants ...[]string) {
	t.Helper()
	for _, edits := range variants {
		if findings := findingsWith(options, edit(t, orders(t), edits...)); len(findings) > 0 {
			t.Errorf("%q gives:\n%s", edits, report(findings))
		}
	}
}

func TestUndefinedNames(t *testing.T) {
	expectErrors(t, []mistake{
		{"start: Wait", "start: {stateName: wait}", `start.stateName "wait" is not a state. Did you mean "Wait"? [undefined-name]`},
		{"start: Wait", "start: Nowhere", `"Nowhere" is not a state.`},
		{"transition: Route", "transition: Nowhere", `"Nowhere" is not a state.`},
		{"transition: Approve", "transition: {nextState: Aprove}", `dataConditions[0].transition.nextState "Aprove" is not a state.`},
		{"defaultCondition:\n      transition: Pay", "defaultCondition: Pai", `defaultCondition "Pai" is not a state.`},
		{"        end: true", "        transition: end", "write end: true instead"},
		{"compensatedBy: Refund", "compensatedBy: Refunds", "is not a state"},
		{"refName: log", "refName: logg", `is not a function. Did you mean "log"?`},
		{"fn:is-large", "fn:is-larg", `calls "fn:is-larg", which is not a function. Did you mean "is-large"?`},
		{"fn:is-large", "fn:is very large", `calls "fn:is very large"`},
		{"fn:is-large", "fn:log", "not a function of type expression"},
		{"${ .total }", "fn:other", `calls "fn:other"`},
		{"[placed]", "[placed, paid]", `eventRefs[1] "paid" is not an event`},
		{"eventRef: approved", "eventRef: approve", "is not an event"},
		{"- eventRef: shipped", "- eventRef: x", "is not an event"},
		{"triggerEventRef: shipped", "triggerEventRef: x", "is not an event"},
		{"errorRef: declined", "errorRefs: [busy, x]", "is not an error"},
		{"  - name: busy", "  - name: busy\n  - name: busy", `errors[2].name "busy" is a duplicate of errors[1].name. [duplicate-name]`},
		{"  - name: Report", "  - {name: Pay, type: sleep, duration: PT1S, end: true}\n  - name: Report", "is a duplicate"},
	}...)
}

func TestWrongKeysAndTypes(t *testing.T) {
	expectErrors(t, []mistake{
		{"transition: Route", "transiton: Route", `transiton is not a known key. Did you mean "transition"? [misspelt-key]`},
		{"functions:", "Functions:", `Did you mean "functions"?`},
		{"states:", "state:", `Did you mean "states"?`},
		{"type: sleep", "Type: sleep", `Did you mean "type"?`},
		{"refName:", "ref_name:", `Did you mean "refName"?`},
		{"- eventRefs: [placed]", "- eventRef: [placed]", `Did you mean "eventRefs"?`},
		{"usedForCompensation:", "usedForCompensaton:", "Did you mean"},
		{"password:", "pasword:", `Did you mean "password"?`},
		{"defaultCondition:\n      transition: Pay", "default: Pay", `Did you mean "defaultCondition"?`},
		{"iterationParam:", "iterationParameter:", `Did you mean "iterationParam"?`},
		{"stateDataFilter:", "stateFilter:", `Did you mean "stateDataFilter"?`},
		{"onErrors:", "errors:", `Did you mean "onErrors"?`},
		{"scheme: bearer", "Scheme: bearer", `Did you mean "scheme"?`},
		{"type: sleep\n    duration:", "type: delay\n    duration:", "Write a sleep state with a duration."},
		{"sleep: {before: PT1S}", "sleep: PT1S", "Write one with before or after."},
		{"transition: Route", "transition: true", "Write the name of a state."},
		{"type: sleep", "type: sleep\n    actions: []", "actions is a key of foreach or operation states, and this state's type is sleep."},
		{"duration: PT5S", "sleepState: {duration: PT5S}", "sleepState is an artefact of the CRD"},
		{"type: switch", "type: switch\n    end: true", "is not a key of switch states"},
		{"    type: sleep\n", "", "the state has no type"},
		{"    duration: PT5S\n", "", "the state has no duration"},
		{"    type: order.placed\n", "", "events[0] has no type"},
		{"operation: sysout", `operation: ""`, "is empty"},
		{"[placed]", "[]", "is empty"},
		{"type: foreach", "type: forEach", `Did you mean "foreach"?`},
		{"kind: produced", "kind: producer", `is "producer", and not consumed or produced. Did you mean "produced"? [invalid-value]`},
		{`code: "402"`, "code: 402", "must be a string, not a whole number. Put it in quotes. [wrong-type]"},
		{"region: eu", "region: 1", "must be a string"},
		{"keepActive: true", "keepActive: yes", "must be true or false, not a string."},
		{"transition: Route", "transition: [Route]", "must be a string or an object, not a list."},
		{"[placed]", "placed", "Write even a single item as a list."},
		{"actions:\n          - subFlowRef: post", "actions: {subFlowRef: post}", "must be a list, not an object"},
		{`"{receipt: .id}"`, "{receipt: .id}", "Put the expression in quotes."},
		{"PT5S", "5", "Write an ISO 8601 duration"},
		{"[shopToken]", "secrets.json", "[file-reference]"},
	}...)
}

func TestWrongCombinations(t *testing.T) {
	expectErrors(t, []mistake{
		{"    data: {}\n    end: true", "    data: {}", "the state has neither transition nor end"},
		{"    data: {}\n    end: true", "    data: {}\n    end: false", "neither transition nor end"},
		{"transition: Route", "transition: Route\n    end: true", "has both transition and end. Keep one. [conflicting-keys]"},
		{"        end: true\n", "", "dataConditions[1] has neither"},
		{"defaultCondition:\n      transition: Pay", "defaultCondition: {}", "defaultCondition has neither"},
		{"onErrors:", "onErrors:\n      - errorRef: busy", "onErrors[0] has neither transition"},
		{"errorRef: declined", "errorRefs: [null]", "has neither errorRef"},
		{"errorRef: declined", "errorRef: declined\n        errorRefs: [busy]", "has both errorRef and errorRefs"},
		{"functionRef: " + logCall, "name: log", "action needs one of functionRef, eventRef or subFlowRef."},
		{"    action:\n      functionRef: " + logCall + "\n", "", "the operator writes an empty one"},
		{"type: switch", "type: switch\n    eventConditions: [{eventRef: placed, end: true}]", "has both dataConditions and eventConditions"},
		{"    numCompleted: 1\n", "", "needs a numCompleted"},
		{"numCompleted: 1", "numCompleted: 3", "more than the number of branches"},
		{"numCompleted: 1", "numCompleted: many", "must be a whole number from 1"},
		{"transition: Route", "transition: Route\n    compensatedBy: Report", "needs usedForCompensation"},
		{"        end: true", "        transition: Refund", "only compensatedBy can lead to it"},
		{"usedForCompensation: true", "usedForCompensation: true\n    transition: Report", "leaves the compensation"},
		{"usedForCompensation: true", "usedForCompensation: true\n    compensatedBy: Refund", "itself used for compensation"},
	}...)
}

func TestWhatFailsTheBuild(t *testing.T) {
	const dataSwitch = "dataConditions:\n      - condition: ${ fn:is-large }\n        transition: Approve # by hand\n      - name: free\n        condition: .total == 0\n        end: true"
	mistakes := []mistake{
		{`    code: "402"` + "\n", "", "[error-without-code]"},
		{dataSwitch, "eventConditions: [{eventRef: approved, transition: Approve}]", "[missing-event-timeout]"},
		{dataSwitch + "\n    defaultCondition:\n      transition: Pay", "dataConditions: [{condition: .a, transition: Approve}]", "[single-path]"},
		{"      - name: post\n        actions:\n          - subFlowRef: post\n", "", "is the only branch"},
		{"    iterationParam: parcel\n", "", "[missing-iteration-param]"},
		{"nextState: Report", "nextState: Rest", `state "Report": the state is unreachable: nothing leads to it from the start. [unreachable-state]`},
		{"  - name: Report", "  - {name: Late, type: event, onEvents: [{eventRefs: [placed]}], end: true}\n  - name: Report", `"Late": the state is unreachable`},
		{"bank.yaml#charge", "bank.yaml", "is not of the form file#operationId. [invalid-operation]"},
		{"specs/bank.yaml#charge", "https://bank.example.com/charge", "rest:get:URL"},
		{"bank.yaml#charge", "bank.proto#charge\n    type: rpc", "file#service#method"},
		{"    type: custom\n", "", "set type: custom"},
		{"operation: sysout", "operation: sysout:info", "a level other than"},
		{"operation: sysout", "operation: knative:bank?method=PUT", "other than GET or POST"},
		{"operation: sysout", "operation: knative:bank?method=GET&asCloudEvent=true", "needs POST"},
		{"message: Waiting", "text: Waiting", "needs arguments.message. [missing-argument]"},
		{"operation: sysout", "operation: script:python", "needs arguments.script"},
		{"P1D", "P3M", `Did you mean "P90D"? [invalid-duration]`},
		{"type: event", "type: event\n    timeouts: {eventTimeout: P3M}", "[invalid-duration]"},
		{"  workflowExecTimeout:", "  eventTimeout: P1W\n  workflowExecTimeout:", "[invalid-duration]"},
		{"P30D", "PT30D", `Did you mean "P30D"?`},
		{"P30D", "unlimited", "every start of the workflow fails"},
		{"P30D", "${ .limit }", "does not evaluate here"},
		{"    duration: P30D\n", "    {}\n", "has no duration"},
		{"before: PT1S", "after: P1Y", `Did you mean "P365D"?`},
		{"id: orders", "expressionLang: cel", "[unsupported-language]"},
		{"fn:is-large", "fn:is-large | not", "only as the whole. [misplaced-fn]"},
		{"fn:is-large", ".a and fn:is-large", "only as the whole"},
		{"${ .total }", "${ 1 + fn:weigh }", "only as the whole"},
		{"toStateData: .order", "toStateData: fn:weigh", "does not look up here"},
		{"toStateData: .order", "data: fn:weigh", "does not look up here"},
		{"inputCollection: .parcels", "inputCollection: ${ fn:weigh }", "does not look up here"},
		{"schemas/order.json", "{schema: {type: object}}", "[inline-schema]"},
		{"schemas/order.json", `'{"type": "object"}'`, "[inline-schema]"},
		{"{team: shop}", "{team: [shop]}", "[nested-metadata]"},
		{"type: sleep", "type: sleep\n    metadata: {owner: {name: ann}}", "[nested-metadata]"},
		{"subFlowRef: post", "subFlowRef: send-invoice", "[invalid-subflow-id]"},
		{".total == 0", "if .total then 1 end", "needs an else in every if. [jq-syntax]"},
		{".total == 0", "${ $.total }", "This looks like JSONPath"},
		{".total == 0", "${ }", "it is empty"},
	}
	for bad, meant := range map[string]string{"5s": "PT5S", "pt5s": "PT5S", "P3W": "P21D", "PT1.5H": "PT1H30M", "P1D2H": "P1DT2H", "PT500MS": "PT0.5S"} {
		mistakes = append(mistakes, mistake{"PT5S", bad, fmt.Sprintf("Did you mean %q?", meant)})
	}
	for _, bad := range []string{"P", "PT", "PT5", "P1DT", "-PT5S", "unlimited", `"5000"`} {
		mistakes = append(mistakes, mistake{"PT5S", bad, "is not a duration"})
	}
	for _, code := range []string{
		".total > 1000", ".total == 0", "toStateData: .order", "inputCollection: .parcels", "$parcel.weight > 0", "del(.parcels)", "{receipt: .id}",
	} {
		mistakes = append(mistakes, mistake{code, code + " )", "is not valid jq"})
	}
	expectErrors(t, mistakes...)

	for flow, want := range map[string]string{
		"states: [{name: A, type: operation, transition: A}]": "[no-end]",
		"extensions: [{extensionid: workflow-uri-definitions, definitions: {bank: a.yaml}}]\nfunctions: [{name: f, operation: 'bank#pay'}]\n" +
			"states: [{name: A, type: operation, actions: [{functionRef: f}], end: true}]": "[lost-alias]",
		"functions: [{name: f, type: expression, operation: 'fn:f'}]\nstates: [{name: A, type: operation, actions: [{functionRef: f}], end: true}]": "for ever",
	} {
		if got := report(findingsOf(flow)); !strings.Contains(got, "Error") || !strings.Contains(got, want) {
			t.Errorf("%s gives:\n%s", flow, got)
		}
	}
}

// needsImage is what the runtime runs and the operator or the CRD cannot take.
var needsImage = []mistake{
	{"functionRef: weigh", "functionRef: {refName: charge, arguments: .order}", "arguments is a string, and the operator takes only an object. [operator-cannot-read]"},
	{"functionRef: weigh", "functionRef: {refName: charge, arguments: [1, .a]}", "arguments is a list"},
	{"data: {}", "data: [1]", "data is a list"},
	{"{username: teller, password: hunter2}", "bankSecret", "properties must be an object"},
	{"schemas/order.json", `'schemas\order.json'`, "is blank or malformed"},
	{"- name: shop", `- name: "{{shop}}"`, "cannot encode"},
	{"password: hunter2", `password: "null,1"`, "the operator corrupts"},
	{"        end: true", "        end: {produceEvents: [{eventRef: shipped, data: {end: null, start: 1}}]}", "cuts out of a switch"},
	{"scheme: bearer", "scheme: oauth2", "cannot encode"},
	{"del(.parcels)", `'{a: "}{"}'`, `contains "}{"`},
	{"refunded: true", `refunded: "\e[0m"`, "control character"},
	{"id: orders", "constants: {a: 1}", "constants cannot be stored"},
	{"id: orders", "constants: constants.json", "constants cannot be stored"},
	{`code: "402"`, "code: 402", "Put it in quotes"},
	{"region: eu", "region: 1", "Put it in quotes"},
}

// changedByOperator is what reaches the runtime as written only in an image.
var changedByOperator = []mistake{
	{"type: event", "type: event\n    exclusive: \"false\"", "turns into true before the runtime sees it. [operator-changes-value]"},
	{"0.25", "0.1234567", "six decimals"},
	{"0.25", "9007199254740993", "more digits"},
	{"id: orders", "extensions: [{extensionid: workflow-output-schema}]", `extensions ("workflow-output-schema") are left out`},
	{"id: orders", "id: Orders", "[id-ignored]"},
	{"operation: sysout", "operation: camel:direct:log", "[needs-add-on]"},
	{"del(.parcels)", "$item", `uses "$item", which is not defined here`},
}

func TestWhatOnlyAnImageCanHold(t *testing.T) {
	expectErrors(t, needsImage...)
	expectWarnings(t, changedByOperator...)
	for _, m := range slices.Concat(needsImage, changedByOperator) {
		for _, target := range []check.Target{check.Image, check.Runtime, check.SubFlow, check.Undecided} {
			expectNothing(t, check.Options{Target: target, ResourceName: "orders"}, []string{m.old, m.new})
		}
	}
	expectOneFinding(t, check.Options{Target: check.Undecided}, "Error", []mistake{{"P1D", "P3M", "[invalid-duration]"}})
	expectOneFinding(t, check.Options{Target: check.Image}, "Error", []mistake{
		{"  - name: Report", "  - {name: '}{', type: inject, data: {}, usedForCompensation: true}\n  - name: Report", "[operator-cannot-read]"},
	})
}

func TestKeysThatOnlyTheOperatorHas(t *testing.T) {
	const listen = "  - {name: Listen, type: switch, usedForCompensation: true, eventConditions: [{eventRef: placed}, {eventRef: approved, metadata: {owner: ann}}],\n" +
		"     defaultCondition: {end: true}, timeouts: {eventTimeout: PT1H}}\n"
	mistakes := []mistake{
		{"- name: free", "- name: free\n        metadata: {owner: ann}", "dataConditions[1].metadata is not a key that the runtime has in a condition, so the build fails. [unsupported-key]"},
		{"- name: free", "- name: free\n        metadata: {owner: {name: ann}}", "[unsupported-key]"},
		{"  - name: Report", listen + "  - name: Report", "eventConditions[1].metadata is not a key"},
		{"  - name: Report", "  - {name: Undo, type: event, onEvents: [{eventRefs: [approved]}], usedForCompensation: true}\n  - name: Report", "in an event state"},
	}
	for _, target := range []check.Target{check.Operator, check.Image, check.SubFlow, check.Undecided} {
		expectOneFinding(t, check.Options{Target: target}, "Error", mistakes)
	}
	for _, dropped := range []mistake{
		{"- name: free", "- name: free\n        metadata: {}", "[refused-as-written]"},
		{"type: event", "type: event\n    usedForCompensation: false", "[refused-as-written]"},
	} {
		expectNothing(t, asOrders, []string{dropped.old, dropped.new})
		expectOneFinding(t, check.Options{Target: check.SubFlow}, "Error", []mistake{dropped})
	}
}

func TestWhatTheRuntimeRefusesOnlyInAFile(t *testing.T) {
	mistakes := []mistake{
		{"start: Wait\n", "", "has no start, so a build from this file fails. [refused-as-written]"},
		{"type: sleep", "type: sleep\n    owner: ann", "is not a known key, so a build"},
		{"schemas/order.json", "{schema: a.json}", "has no failOnValidationErrors"},
		{"transition: Route", "transition: Route\n    end: \"false\"", "takes for an end"},
		{"keepActive: true", "extensions: [{extensionid: mine}]", "names no extension"},
	}
	expectOneFinding(t, check.Options{Target: check.SubFlow}, "Error", mistakes)
	expectOneFinding(t, check.Options{Target: check.Image}, "Warning", mistakes)
	expectOneFinding(t, check.Options{Target: check.SubFlow}, "Warning", []mistake{
		{"refName: charge", "refName: charge\n          name: pay", "[unknown-key]"},
		{"type: operation", "type: operation\n    timeouts: {eventTimeout: PT1H}", "[unknown-key]"},
	})
	expectNothing(t, check.Options{Target: check.Image}, []string{"id: orders\n", "", "start: Wait\n", ""})
}

func TestWhatTheRuntimeIgnores(t *testing.T) {
	expectWarnings(t, []mistake{
		{"keepActive: true", "retries: [{name: r, multiplier: 2, jitter: 0.1, delay: soon}]", "is never retried. [retries-ignored]"},
		{"keepActive: true", "retries: retries.json", "never retried"},
		{"keepActive: true", "autoRetries: true", "never retried"},
		{"sleep: {before: PT1S}", "retryRef: undefined\n        nonRetryableErrors: 5", "never retried. [retries-ignored] To retry"},
		{"sleep: {before: PT1S}", "retryRef: r\n        retryableErrors: [busy]", "in one more place"},
		{"start: Wait", "start: {stateName: Wait, schedule: {cron: hourly}}", "never starts by itself. [schedule-ignored]"},
		{"data: {}\n    end: true", "data: {}\n    end: {continueAs: next}", "[continue-as-ignored]"},
		{"  workflowExecTimeout:", "  stateExecTimeout: soon\n  workflowExecTimeout:", "a state never times out. [timeout-ignored]"},
		{"eventTimeout: P1D", "actionExecTimeout: P3W", "an action never times out"},
		{"- name: post", "- timeouts: {branchExecTimeout: PT1S}", "a branch never times out"},
		{"duration: P30D", "duration: P30D\n    runBefore: Nowhere", "no state runs"},
		{"duration: P30D", "duration: P30D\n    interrupt: false", "always aborted"},
		{"type: event", "type: event\n    timeouts: {eventTimeout: P3D}", "no wait to time out"},
		{"type: switch", "type: switch\n    timeouts: {eventTimeout: PT1H}", "never waits"},
		{"type: foreach", "type: foreach\n    mode: sequential", "[mode-ignored]"},
		{"type: foreach", "type: foreach\n    batchSize: 0", "start at once"},
		{"type: operation", "type: operation\n    actionMode: parallel", "one after the other"},
		{"    completionType: atLeast\n", "", "waits for all its branches"},
		{"refName: charge", "refName: charge\n          invoke: async", "always waited for"},
		{"subFlowRef: post", "subFlowRef: {workflowId: post, onParentComplete: continue}", "[mode-ignored]"},
		{"subFlowRef: post", "subFlowRef: {workflowId: post, version: v2}", "[subflow-version-ignored]"},
		{"triggerEventRef: shipped", "triggerEventRef: shipped, resultEventRef: x", "[result-event-ignored]"},
		{"type: sleep", "type: sleep\n    onErrors: [{errorRef: x, transition: Nowhere}]", "[on-errors-ignored]"},
		{"        end: true", "        end: {compensate: true}", "[compensate-ignored]"},
		{"functionRef: weigh", "functionRef: {refName: weigh, arguments: {a: 1}}", "[arguments-ignored]"},
		{"bank.yaml#charge", "bank.yaml#query#a\n    type: graphql", "[function-does-nothing]"},
		{"operation: sysout", "operation: sysot", `Did you mean "sysout"? [needs-add-on]`},
		{"operation: sysout", "operation: specs/log.yaml#log", "set type: rest"},
		{"operation: sysout", "operation: rest:https://example.com/log", "[rest-method]"},
		{"refName: log", "refName: rpc:division", "add-on"},
	}...)
}

func TestOtherWarnings(t *testing.T) {
	expectWarnings(t, []mistake{
		{"data: {}\n    end: true", "data: {}\n    transition: Report", "[endless-loop]"},
		{"    defaultCondition:\n      transition: Pay\n", "", "[no-default-condition]"},
		{"type: switch", "type: switch\n    stateDataFilter: {input: .order}", "[switch-input-filter]"},
		{"        end: true", "        transition: Wait", "[loop-to-start]"},
		{"[placed]", "[shipped]", "[awaits-produced-event]"},
		{"  - name: weigh", "  - {name: spare, type: expression, operation: .a +}\n  - name: weigh", "is not valid jq"},
		{"type: sleep", "type: sleep\n    owner: ann", "is not a known key, so it has no effect. [unknown-key]"},
		{"type: callback", "type: callback\n    eventTimeout: PT1S", "does not belong here"},
		{"sleep: {before: PT1S}", "retry: patiently", "[unknown-key]"},
		{"toStateData: .order", "fromStateData: .order", "does not belong here"},
		{"id: orders", "author: Ann", "[unknown-key]"},
		{"id: orders", "status: draft", "[unknown-key]"},
		{"id: orders", "x-id: a", "[unknown-key]"},
		{"id: orders", "namespace: shop", "[unknown-key]"},
		{"id: orders", "dataOutputSchema: a.json", "[unknown-key]"},
		{"type: event", "type: event\n    env: prod", "[unknown-key]"},
	}...)
	for want, findings := range map[string][]finding.Finding{
		"[subflow-not-deployed]": findingsWith(check.Options{Alone: true}, orders(t)),
		"[numeric-version]":      findingsOf(tree.With(parse(t, orders(t)), 1.1, "version")),
		"[loop-to-start]":        findingsOf("states: [{name: A, type: switch, dataConditions: [{condition: .a, transition: A}], defaultCondition: {end: true}}]"),
	} {
		if finding.HasError(findings) || !strings.Contains(report(findings), want) {
			t.Errorf("got:\n%s\nwant %s", report(findings), want)
		}
	}
}

func TestAWorkflowAloneHasNoFiles(t *testing.T) {
	const flow = "dataInputSchema: %s\nfunctions: [{name: f, operation: '%s#get'}]\nstates: [{name: A, type: inject, data: {}, end: true}]"
	for _, test := range []struct {
		uri     string
		options check.Options
		want    int
	}{
		{"specs/a.json", check.Options{Alone: true}, 2},
		{"classpath:///a.json", check.Options{Alone: true}, 2},
		{"https://shop.invalid/a.json", check.Options{Alone: true}, 0},
		{"specs/a.json", check.Options{}, 0},
		{"specs/a.json", check.Options{Alone: true, Target: check.Image}, 0},
	} {
		found := report(findingsWith(test.options, fmt.Sprintf(flow, test.uri, test.uri)))
		if got := strings.Count(found, "[file-not-deployed]"); got != test.want {
			t.Errorf("%s with %+v has %d, want %d:\n%s", test.uri, test.options, got, test.want, found)
		}
	}
}

func TestLegalWorkflowsHaveNoFindings(t *testing.T) {
	expectNothing(t, asOrders, [][]string{
		{},
		{"transition: Approve", "transition: Approve\n      - {condition: .again, transition: Route}"},
		{"end: true", "end: {}"},
		{"end: true", `end: "true"`, "keepActive: true", `keepActive: "True"`, "usedForCompensation: true", `usedForCompensation: "true"`},
		{"transition: Route", "transition: Route\n    end: false"},
		{"- name: post\n        actions:\n          - subFlowRef: post", "- {}"},
		{"type: inject\n    data: {}", "type: operation"},
		{"type: inject\n    usedForCompensation: true\n    data:", "type: operation\n    usedForCompensation: true\n    onErrors: [{errorRef: busy, transition: Report}]\n    metadata:", "      empty: {text: \"\", list: [], object: {}, zero: 0, flag: false}\n", ""},
		{"    compensatedBy: Refund\n", ""},
		{"    code: \"503\"\n", ""},
		{"  - name: weigh", "  - {name: spare, operation: not-called}\n  - name: weigh"},
		{"type: operation", "type: operation\n    actionMode: sequential", "type: foreach", "type: foreach\n    mode: parallel", "keepActive: true", "autoRetries: false"},
		{"PT5S", "${ .wait }", "P1D", ".wait", "PT1S", "$SECRET.wait"},
		{"numCompleted: 1", "numCompleted: .quorum"},
		{"subFlowRef: post", "subFlowRef: com.my-shop.post_2"},
		{"operation: sysout", "operation: sysout:INFO"},
		{"operation: sysout", "operation: rest:post:https://example.com/log"},
		{"{username: teller, password: hunter2}", "{secret: bank}"},
		{"name: is-large", "name: is (very) large", "${ fn:is-large }", "fn:is (very) large"},
		{"id: orders", "expressionLang: jsonpath", ".total == 0", `"{{ $.a[?(@.b)] }}"`},
	}...)
}

func TestMessagesNameThePlace(t *testing.T) {
	text := edit(t, orders(t), "transition: Ship", "transiton: Shipp", "[placed]", "[lazy]", "type: custom", "typ: custom")
	for want, flow := range map[string]any{
		`Error: line 44: functions[1].typ is not a known key. Did you mean "type"? [misspelt-key]
Error: line 57, state "Wait": onEvents[0].eventRefs[0] "lazy" is not an event. [undefined-name]
Error: line 110, state "Pack": transiton is not a known key. Did you mean "transition"? [misspelt-key]
Error: line 110, state "Pack": transiton "Shipp" is not a state. Did you mean "Ship"? [undefined-name]`: text,
		`Error: functions[1].typ is not a known key. Did you mean "type"? [misspelt-key]
Error: states[0].onEvents[0].eventRefs[0], state "Wait": eventRefs[0] "lazy" is not an event. [undefined-name]
Error: states[4].transiton, state "Pack": transiton is not a known key. Did you mean "transition"? [misspelt-key]
Error: states[4].transiton, state "Pack": transiton "Shipp" is not a state. Did you mean "Ship"? [undefined-name]`: parse(t, text),
		`Error: line 1, state "A": the state has no data, which is required. [missing-key]
Error: line 1, state "A": states[1] has no data, which is required. [missing-key]
Error: line 1, state "A": name "A" is a duplicate of states[0].name. [duplicate-name]`: `states: [&a {name: A, type: inject, end: true}, *a]`,
		"Error: has no states, which is required. [missing-key]": map[string]any{},
	} {
		if got := report(findingsOf(flow)); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestFindingsInAnInlinedFileNameThatFile(t *testing.T) {
	document := load(t, "# orders\nfunctions: defs.yaml\nstates: [{name: A, type: operation, actions: [{functionRef: f}], transition: Ship}]\n").Named("a.sw.yaml")
	if got := document.Includes(); !maps.Equal(got, map[string]string{"functions": "defs.yaml"}) {
		t.Errorf("Includes: %v", got)
	}
	const want = `Error: a.sw.yaml line 3, state "A": transition "Ship" is not a state. [undefined-name]
Error: defs.yaml line 3: functions[0].operation is not of the form file#operationId. [invalid-operation]`
	for _, text := range []string{"functions:\n- name: f\n  operation: a", "# bare\n- name: f\n  operation: a"} {
		inlined, _ := document.Inline("functions", "defs.yaml", text)
		if got := report(inlined.Check(asOrders)); got != want {
			t.Errorf("got:\n%s", got)
		}
		if text := inlined.Text(); !strings.HasPrefix(text, "# orders\n") || load(t, text).Model().Function("f") == nil {
			t.Errorf("Text: %s", text)
		}
	}
	if inlined, findings := document.Inline("functions", "defs.yaml", "a: 1\na: 2"); inlined != nil || report(findings) != `Error: defs.yaml line 2: duplicate key "a".` {
		t.Errorf("got %s", report(findings))
	}
}

func TestTheResourcesLanguageWins(t *testing.T) {
	text := edit(t, orders(t), ".total == 0", "$.total")
	if got := findingsWith(check.Options{Language: "jsonpath"}, "expressionLang: jq\n"+text); got != nil {
		t.Errorf("as jsonpath: %s", report(got))
	}
	if !finding.HasError(findingsWith(check.Options{Language: "jq"}, "expressionLang: jsonpath\n"+text)) {
		t.Error("as jq: no error")
	}
}

func TestEverySlipInAKeyIsAnError(t *testing.T) {
	for _, s := range spots(parse(t, orders(t))) {
		object, _ := s.value.(map[string]any)
		isData := slices.ContainsFunc([]string{".data", ".arguments", ".metadata", ".contextAttributes"}, func(key string) bool {
			return strings.Contains(s.path+".", key+".")
		})
		for key, value := range object {
			for _, slip := range []string{strings.ToUpper(key), key + key[len(key)-1:], key[:1] + key[2:], key[1:2] + key[:1] + key[2:]} {
				slipped := maps.Clone(object)
				delete(slipped, key)
				slipped[slip] = value
				if findings := findingsOf(s.with(slipped)); finding.HasError(findings) == (isData && key != "message") {
					t.Errorf("%s.%s gives:\n%s", s.path, slip, report(findings))
				}
			}
		}
	}
}

func TestUnknownValuesRaiseNoAlarmAndHideNoMistake(t *testing.T) {
	if document := load(t, tree.Unknown{}); len(document.Check(asOrders)) > 0 || document.Flow(stored.Form{}) != nil || len(document.Header()) > 0 {
		t.Error("something is known of an unknown workflow")
	}
	for _, s := range spots(parse(t, edit(t, orders(t), "P30D", "soon"))) {
		for _, target := range []check.Target{check.Operator, check.SubFlow} {
			want := 1
			if strings.HasPrefix(s.path, ".timeouts") {
				want = 0
			}
			if findings := findingsWith(check.Options{Target: target}, s.with(tree.Unknown{})); len(findings) != want {
				t.Errorf("an unknown %s gives:\n%s", s.path, report(findings))
			}
		}
	}
}

func TestNoFindingShowsASecret(t *testing.T) {
	const call = "states:\n- name: A\n  type: operation\n  actions:\n  - functionRef:\n      refName: f\n      arguments:\n        auth: %[1]s"
	for _, secret := range []string{
		"hunter2", "${ hunter2 }", "${ hunter2 hunter2 }", "${ $hunter2 }", "${ fn:hunter2 }", "${ hunter2", "[hunter2]", "*hunter2",
		"!hunter2 a", "!!int hunter2", `"hunter2`, "@hunter2", "a: hunter2", "$WORKFLOW.hunter2",
	} {
		for _, auth := range []string{
			"auth: %[1]s", "auth:\n- %[1]s", "auth:\n- name: %[1]s\n- name: %[1]s", "auth:\n- scheme: %[1]s", "auth:\n- properties: %[1]s",
			"auth:\n- properties:\n    password: %[1]s", `{"auth": %[1]s`, call,
		} {
			flow := fmt.Sprintf(auth, secret)
			if findings := findingsOf(flow); len(findings) == 0 || strings.Contains(fmt.Sprint(findings), "hunter2") {
				t.Errorf("%q gives %v", flow, findings)
			}
		}
	}
}
