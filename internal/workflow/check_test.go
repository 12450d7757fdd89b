package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// mistake is an edit of the orders workflow, and words of the one finding that it causes.
type mistake struct{ old, new, want string }

func expectOneFinding(t *testing.T, warning bool, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		text := edit(t, orders(t), m.old, m.new)
		findings := check(text)
		if len(findings) != 1 || findings[0].Warning != warning || !strings.Contains(findings[0].Summary, m.want) {
			t.Errorf("%q gives:\n%s\nwant only: %s", m.new, report(findings), m.want)
		}
		if asObject := check(parse(t, text)); len(asObject) != 1 || asObject[0].Warning != warning {
			t.Errorf("%q in an object gives:\n%s", m.new, report(asObject))
		}
	}
}

func TestUndefinedNames(t *testing.T) {
	expectOneFinding(t, false, []mistake{
		{"stateName: Wait", "stateName: wait", `start.stateName "wait" is not a state. Did you mean "Wait"?`},
		{"stateName: Wait", "stateName: Nowhere", `"Nowhere" is not a state.`},
		{"transition: Approve", "transition: {nextState: Aprove}", `dataConditions[0].transition.nextState "Aprove" is not a state.`},
		{"defaultCondition:\n      transition: Pay", "defaultCondition: Pai", `defaultCondition "Pai" is not a state.`},
		{"        end: true", "        transition: end", "write end: true instead"},
		{"compensatedBy: Refund", "compensatedBy: Refunds", "is not a state"},
		{"runBefore: Report", "runBefore: Reprot", "is not a state"},
		{"continueAs: feedback", "continueAs: {workflowId: a, workflowExecTimeout: {duration: P1D, runBefore: X}}", "is not a state"},
		{"functionRef: log", "functionRef: logg", `is not a function. Did you mean "log"?`},
		{"fn:is-large", "fn:is-larg", `calls "fn:is-larg", which is not a function. Did you mean "is-large"?`},
		{"fn:is-large", "fn:is-large and (fn:other | not)", `calls "fn:other"`},
		{"fn:is-large", "fn:is very large", `calls "fn:is very large"`},
		{"fn:is-large", "fn:log", "not a function of type expression"},
		{"[placed]", "[placed, paid]", `eventRefs[1] "paid" is not an event`},
		{"eventRef: approved", "eventRef: approve", "is not an event"},
		{"- eventRef: shipped", "- eventRef: x", "is not an event"},
		{"triggerEventRef: shipped", "triggerEventRef: x", "is not an event"},
		{"resultEventRef: approved", "resultEventRef: x", "is not an event"},
		{"errorRef: declined", "errorRefs: [busy, x]", "is not an error"},
		{"retryableErrors: [busy]", "nonRetryableErrors: [x]", "is not an error"},
		{"retryRef: patiently", "retryRef: x", "is not a retry"},
		{"authRef: bank", "authRef: bnak", "is not an auth definition. Did you mean the one at line 23?"},
		{"  - name: busy", "  - name: busy\n  - name: busy", `errors[2].name "busy" is a duplicate of the name at line 28.`},
		{"  - name: Report", "  - {name: Pay, type: sleep, duration: PT1S, end: true}\n  - name: Report", "is a duplicate"},
		{"name: courier", "name: post", "is a duplicate"},
		{"[shopToken]", "[a, a]", "is a duplicate"},
	})
}

func TestWrongKeysAndTypes(t *testing.T) {
	expectOneFinding(t, false, []mistake{
		{"transition: Route", "transiton: Route", `transiton is not a known key. Did you mean "transition"?`},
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
		{"retryRef:", "retry:", `Did you mean "retryRef"?`},
		{"onErrors:", "errors:", `Did you mean "onErrors"?`},
		{"keepActive: true", "timeout: {eventTimeout: PT1S}", `Did you mean "timeouts"?`},
		{"scheme: bearer", "Scheme: bearer", `Did you mean "scheme"?`},
		{"type: sleep\n    duration:", "type: delay\n    duration:", "Write a sleep state with a duration."},
		{"password: hunter2", `password: ""`, "has no password"},
		{"actions:\n          - subFlowRef: post", "actions: []", "is empty"},
		{"sleep: {before: PT1S}", "sleep: PT1S", "Write one with before or after."},
		{"transition: Route", "transition: true", "Write the name of a state."},
		{"type: sleep", "type: sleep\n    actions: []", "actions is a key of foreach or operation states, and this state's type is sleep."},
		{"duration: PT5S", "sleepState: {duration: PT5S}", "sleepState is an artefact of the CRD"},
		{"type: switch", "type: switch\n    end: true", "is not a key of switch states"},
		{"    type: sleep\n", "", "the state has no type"},
		{"    duration: PT5S\n", "", "the state has no duration"},
		{"    maxAttempts: 5\n", "", "retries[0] has no maxAttempts"},
		{"    type: order.placed\n", "", "events[0] has no type"},
		{", password: hunter2", "", "has no password"},
		{"operation: sysout", `operation: ""`, "is empty"},
		{"[placed]", "[]", "is empty"},
		{"type: foreach", "type: forEach", `Did you mean "foreach"?`},
		{"kind: produced", "kind: producer", `"producer" is not consumed or produced. Did you mean "produced"?`},
		{"id: orders", "expressionLang: jql", `Did you mean "jq"?`},
		{`code: "402"`, "code: 402", "must be a string, not a whole number. Put it in quotes."},
		{"keepActive: true", "keepActive: yes", "must be true or false, not a string."},
		{"transition: Route", "transition: [Route]", "must be a string or an object, not a list."},
		{"[placed]", "placed", "Write even a single item as a list."},
		{`"{receipt: .id}"`, "{receipt: .id}", "Put the expression in quotes."},
	})
}

func TestWrongCombinations(t *testing.T) {
	expectOneFinding(t, false, []mistake{
		{"    data: {}\n    end: true", "    data: {}", "the state has neither transition nor end"},
		{"    data: {}\n    end: true", "    data: {}\n    end: false", "neither transition nor end"},
		{"transition: Route", "transition: Route\n    end: true", "has both transition and end"},
		{"        end: true\n", "", "dataConditions[1] has neither"},
		{"        end:\n          compensate: true\n", "", "onErrors[0] has neither transition"},
		{"defaultCondition:\n      transition: Pay", "defaultCondition: {}", "defaultCondition has neither"},
		{"usedForCompensation: true", "usedForCompensation: true\n    onErrors: [{errorRef: busy}]", "onErrors[0] has neither transition"},
		{"errorRef: declined", "errorRefs: [null]", "has neither errorRef"},
		{"errorRef: declined", "errorRef: declined\n        errorRefs: [busy]", "has both errorRef and errorRefs"},
		{"functionRef: log", "name: log", "action needs one of functionRef, eventRef or subFlowRef."},
		{"type: switch", "type: switch\n    eventConditions: [{eventRef: placed, end: true}]", "has both dataConditions and eventConditions"},
		{"    numCompleted: 1\n", "", "needs a numCompleted"},
		{"numCompleted: 1", "numCompleted: 3", "more than the number of branches"},
		{"transition: Route", "transition: Route\n    compensatedBy: Report", "needs usedForCompensation"},
		{"        end: true", "        transition: Refund", "only compensatedBy can lead to it"},
		{"usedForCompensation: true", "usedForCompensation: true\n    transition: Report", "leaves the compensation"},
		{"usedForCompensation: true", "usedForCompensation: true\n    compensatedBy: Refund", "itself used for compensation"},
	})
}

func TestMalformedValues(t *testing.T) {
	mistakes := []mistake{
		{"PT5S", "5s", `Did you mean "PT5S"?`},
		{"P30D", "PT30D", `Did you mean "P30D"?`},
		{"PT5S", "5", "Write an ISO 8601 duration"},
		{"cron: 0 0/15 * * * ?", "interval: PT1H", `Did you mean "R/PT1H"?`},
		{"cron: 0 0/15 * * * ?", "interval: R/2030-02-30T09:00:00Z/PT1H", "repeating interval"},
		{"0 0/15 * * * ?", "{expression: 0 0 * * *, validUntil: 2030-01-31T}", "date and time"},
		{"cron: 0 0/15 * * * ?", "interval: R/soon/PT1H", "repeating interval"},
		{"\n    cron: 0 0/15 * * * ?", " 0 0/15 * * * ?", "goes under schedule.cron"},
		{"0 0/15 * * * ?", "{expression: 0 0 * * *, validUntil: tomorrow}", "date and time"},
		{"batchSize: 2", "batchSize: 0", "from 1 to"},
		{"${ .total }", "${ }", "the expression is empty"},
		{"${ .total }", "${ .total }}", `unexpected "}" at character 8`},
		{"${ .total }", `["${ .a + }"]`, "arguments.amount[0] is not valid jq: it ends too early."},
	}
	for _, bad := range []string{"P", "PT", "PT5", "P1DT", "P1D2Y", "-PT5S", "PT5S5S", ".5S", "$5", "unlimited"} {
		mistakes = append(mistakes, mistake{"PT5S", bad, "is not an ISO 8601 duration"})
	}
	for _, bad := range []string{"0 0", "0 61 * * * ?", "0 0 25 * * ?", "0 0 0 32 * ?", "0 0 0 ? * FUN", "0 0/0 * * * ?", "hourly", "0,,1 * * * *", "0/90 * * * *", "0/x * * * *", "TZ=UTC 0 0 * * *", "0 0 0 * * ? 1 2"} {
		mistakes = append(mistakes, mistake{"0 0/15 * * * ?", bad, "is not a cron expression"})
	}
	for _, bad := range []string{"0", "-1", "many", "1.5", "2147483648"} {
		mistakes = append(mistakes, mistake{"maxAttempts: 5", "maxAttempts: " + bad, "must be a whole number"})
	}
	for _, code := range []string{
		".total > 1000", ".total == 0", "toStateData: .order", "inputCollection: .parcels", "$parcel.weight > 0", "del(.parcels)",
		"{receipt: .id}", "data: .order", "${ .order", "${ $SECRET.shopToken",
	} {
		mistakes = append(mistakes, mistake{code, code + " )", "is not valid jq"})
	}
	expectOneFinding(t, false, mistakes)
}

func TestWhatTheOperatorCannotHandle(t *testing.T) {
	expectOneFinding(t, false, []mistake{
		{"functionRef: log", "functionRef: {refName: log, arguments: .order}", "arguments must be an object, not a string."},
		{"data: {}", "data: .order", "data must be an object"},
		{"end: true", `end: "true"`, "without quotes"},
		{"actions:\n          - subFlowRef: post", "actions: {subFlowRef: post}", "must be a list, not an object"},
		{"region: eu", "region: 1", "must be a string"},
		{"{username: teller, password: hunter2}", "bankSecret", "properties must be an object"},
		{"schemas/order.json", `" "`, "is blank or malformed"},
		{"schemas/order.json", `{schema: 'schemas\order.json'}`, "is blank or malformed"},
		{"schemas/order.json", `""`, "the operator cannot decode it"},
		{"- name: shop", `- name: "{{shop}}"`, "cannot encode"},
		{"password: hunter2", `password: "null,1"`, "the operator corrupts"},
		{"name: free", "metadata: {end: null, start: 1}", "cuts out of a switch"},
		{"scheme: bearer", "scheme: oauth2", "cannot encode"},
		{"del(.parcels)", `'{a: "}{"}'`, `contains "}{"`},
		{"refunded: true", `refunded: "\e[0m"`, "control character"},
		{"id: orders", "constants: {a: 1}", "constants cannot be used"},
		{"delay: PT2S", "multiplier: 2", "multiplier cannot be used"},
		{"delay: PT2S", "jitter: PT1S", "jitter cannot be used"},
		{"[shopToken]", "secrets.json", "is a file name or URL"},
	})
}

func TestWarnings(t *testing.T) {
	expectOneFinding(t, true, []mistake{
		{"    runBefore: Report\n", "", `state "Report": the state is unreachable`},
		{"data: {}\n    end: true", "data: {}\n    transition: Report", "is in a loop with no way to an end"},
		{"    defaultCondition:\n      transition: Pay\n", "", "has no defaultCondition"},
		{"[placed]", "[shipped]", "an event that the workflow produces"},
		{"del(.parcels)", ".a | lengt", `unknown jq function "lengt". Did you mean "length"?`},
		{"del(.parcels)", "del", "wrong number of arguments"},
		{".total == 0", "$parcel", `unknown jq variable "$parcel"`},
		{"${ .total }", "${ $SECRETS.a }", `Did you mean "$SECRET"?`},
		{"${ .total }", "${ .total", "does not end with }"},
		{"${ .total }", "about ${ .total", "is not closed"},
		{".total == 0", "${ .total == 0", "does not end with }"},
		{"refunded: true", "refunded: ${ .a + }", "is not valid jq"},
		{"type: sleep", "type: sleep\n    owner: ann", "is not a known key, so it has no effect"},
		{"type: custom", "type: custom\n    owner: ann", "it is left out"},
		{"type: callback", "type: callback\n    eventTimeout: PT1S", "does not belong here"},
		{"id: orders", "author: Ann", "it is left out"},
		{"id: orders", "status: draft", "it is left out"},
		{"type: event", "type: event\n    env: prod", "it has no effect"},
		{"id: orders", "x-id: a", "it is left out"},
		{"id: orders", "namespace: shop", "it is left out"},
		{"toStateData: .order", "fromStateData: .order", "does not belong here"},
		{"    duration: P30D\n", "", "never expires"},
		{"usedForCompensation: true", "usedForCompensation: true\n    end: false", "turns into an end"},
		{"schemas/order.json", `'{"type": "object"}'`, "the operator decodes as JSON"},
		{"id: orders", "dataOutputSchema: a.json", "it is left out"},
		{"functionRef: log", "functionRef: rpc:division", "add-on"},
		{"type: event", "type: event\n    exclusive: false", "turns into true"},
		{"transition: Route", "transition: Route\n    end: false", "turns into an end"},
		{"0.25", "0.1234567", "six decimals"},
		{"0.25", "9007199254740993", "more digits"},
		{"id: orders", "extensions: [{extensionid: output}]", `extensions ("output") are left out`},
		{"id: orders", "id: Orders", "the resource's name"},
	})
}

func TestLegalWorkflowsHaveNoFindings(t *testing.T) {
	legal := [][]string{
		{},
		{"transition: Approve", "transition: Approve\n      - {condition: .again, transition: Route}"},
		{"end: true", "end: {}"},
		{"P30D", "unlimited"},
		{"maxAttempts: 5", `maxAttempts: "5"`},
		{"PT5S", "${ .wait }"},
		{"PT5S", ".wait"},
		{"PT5S", "$SECRET.wait"},
		{"cron: 0 0/15 * * * ?", "interval: R/20300101T090000+0100/2030-01-02T09:00:00.5-05:00"},
		{"{username: teller, password: hunter2}", "{secret: bank}"},
		{"name: is-large", "name: is (very) large", "${ fn:is-large }", "fn:is (very) large"},
		{"refunded: true", "transiton: 1\n      functions: a.json\n      home: ${HOME}\n      text: \"a}{b\\n\\t\""},
		{"${ .total }", "${HOME}/bin"},
		{"${ .total }", "${a} and ${b}"},
		{"id: orders", "expressionLang: jsonpath", ".total == 0", `"{{ $.a[?(@.b)] }}"`},
		{"schemas/order.json", "{schema: {type: object, const: '${ ('}, failOnValidationErrors: false}"},
		{"cron: 0 0/15 * * * ?", "interval: R5/2030-01-01T00:00:00Z/P1W"},
	}
	for _, code := range []string{
		`. as {a: $a, $b} | reduce .[] as $c (0; . + $a + $b + $c)`, `def f(g; $x): g + $x; f(.a; 1)`, `{fn:length, a: "fn:none"}`,
		`keys_unsorted | debug | input_line_number`, `$ENV.HOME, env, $__loc__, $WORKFLOW.id, $CONST.a`, `"\(.a | @base64)}" # }`,
		`label $out | try .["a"].b? catch break $out`, `(fn:is-large | not) or fn:is-large`, `..`, `.`,
	} {
		legal = append(legal, []string{"del(.parcels)", "'${ " + code + " }'"})
	}
	for _, cron := range []string{
		"*/5 * * * *", "0 9 * * 1-5", "0 0 12 L * ?", "0 0 12 15W * ?", "0 15 10 ? * 6L", "0 15 10 ? * L", "0 15 10 ? * 6#3", "0 0 0 ? * 7",
		"0 15 10 ? * MON-FRI 2030-2035", "0 15 10 * * ? *", "0 0 22-2 ? jan,jul FRI-MON", "0 0 0 L-2 * ?", "0 0 0 1/1 * ? *", "@daily",
		"*/60 */24 * * *", "0 45/15 * * * ?", "0 /5 * * * ?", "0 0 0 L-3W * ?",
	} {
		legal = append(legal, []string{"0 0/15 * * * ?", `"` + cron + `"`})
	}
	for _, edits := range legal {
		if findings := check(edit(t, orders(t), edits...)); len(findings) > 0 {
			t.Errorf("%q gives:\n%s", edits, report(findings))
		}
	}
}

func TestMessagesNameThePlace(t *testing.T) {
	text := edit(t, orders(t), "transition: Ship", "transition: Shipp", "[busy]", "[lazy]", "type: custom", "typ: custom")
	for want, flow := range map[string]any{
		`Error: line 51: functions[1].typ is not a known key. Did you mean "type"?
Error: line 103, state "Pay": actions[0].retryableErrors[0] "lazy" is not an error.
Error: line 124, state "Pack": transition "Shipp" is not a state. Did you mean "Ship"?`: text,
		`Error: functions[1].typ is not a known key. Did you mean "type"?
Error: states[3].actions[0].retryableErrors[0], state "Pay": retryableErrors[0] "lazy" is not an error.
Error: states[4].transition, state "Pack": transition "Shipp" is not a state. Did you mean "Ship"?`: parse(t, text),
		`Error: line 1, state "A": the state has no data, which is required.
Error: line 1, state "A": states[1] has no data, which is required.
Error: line 1, state "A": name "A" is a duplicate of the name at line 1.`: `states: [&a {name: A, type: inject, end: true}, *a]`,
		"Error: has no states, which is required.": map[string]any{},
	} {
		if got := report(check(flow)); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestTheResourceCanNameTheLanguage(t *testing.T) {
	text := edit(t, orders(t), ".total == 0", "$.total")
	if document := load(t, text); hasError(document.WithLanguage("jsonpath").Check("")) || !hasError(document.Check("")) {
		t.Error("the language is not used, or sticks to the document")
	}
	if !hasError(load(t, "expressionLang: jq\n"+text).WithLanguage("jsonpath").Check("")) {
		t.Error("the workflow's own language does not win")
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
				if findings := check(s.with(slipped)); hasError(findings) == isData {
					t.Errorf("%s.%s gives:\n%s", s.path, slip, report(findings))
				}
			}
		}
	}
}

func TestUnknownValuesRaiseNoAlarmAndHideNoMistake(t *testing.T) {
	if document := load(t, tree.Unknown{}); len(document.Check("a")) > 0 || document.Flow() != nil || len(document.Header()) > 0 {
		t.Error("something is known of an unknown workflow")
	}
	for _, s := range spots(parse(t, edit(t, orders(t), "PT2S", "soon"))) {
		findings := check(s.with(tree.Unknown{}))
		want := 1
		if slices.Contains([]string{".retries", ".retries[0]", ".retries[0].delay"}, s.path) {
			want = 0
		}
		if len(findings) != want {
			t.Errorf("an unknown %s gives:\n%s", s.path, report(findings))
		}
	}
}

func TestTimeoutsAreCheckedWhileTheTypeIsUnknown(t *testing.T) {
	state := map[string]any{"name": "A", "type": tree.Unknown{}, "timeouts": map[string]any{"eventTimeout": "5s", "branchExecTimeout": "PT1S"}}
	if findings := check(map[string]any{"states": []any{state}}); len(findings) != 1 || !strings.Contains(findings[0].Summary, `"5s"`) {
		t.Errorf("got:\n%s", report(findings))
	}
}

func TestNoFindingShowsAValueUnderAuth(t *testing.T) {
	for _, secret := range []string{
		"hunter2", "${ hunter2 }", "${ hunter2 hunter2 }", "${ $hunter2 }", "${ fn:hunter2 }", "${ hunter2", "[hunter2]", "*hunter2",
		"!hunter2 a", "!!int hunter2", `"hunter2`, "@hunter2", "a: hunter2",
	} {
		for _, auth := range []string{
			"auth: %[1]s", "auth:\n- %[1]s", "auth:\n- name: %[1]s\n- name: %[1]s", "auth:\n- scheme: %[1]s", "auth:\n- properties: %[1]s",
			"auth:\n- properties:\n    password: %[1]s", "auth:\n- name: %[1]s\nfunctions: [{authRef: hunter}]", `{"auth": %[1]s`,
		} {
			flow := fmt.Sprintf(auth, secret)
			if findings := check(flow); len(findings) == 0 || strings.Contains(fmt.Sprint(findings), "hunter2") {
				t.Errorf("%q gives %v", flow, findings)
			}
		}
	}
}
