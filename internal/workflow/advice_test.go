package workflow

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
)

// Each case is a mistake, words of our advice, and the edits of the mistaken workflow that follow it.
func TestFollowingTheAdviceLeavesNoFinding(t *testing.T) {
	const (
		sleep      = "sleep: {before: PT1S}"
		dataSwitch = "dataConditions:\n      - condition: ${ fn:is-large }\n        transition: Approve # by hand\n      - name: free\n        condition: .total == 0\n        end: true"
		byDefault  = "    defaultCondition:\n      transition: Pay\n"
		last       = "  - name: Report"
	)
	for _, c := range []struct {
		mistake
		fix []string
	}{
		{mistake{`    code: "402"` + "\n", "", "code: java.lang.Exception"}, []string{"name: declined", "name: declined\n    code: java.lang.Exception"}},
		{mistake{dataSwitch, "eventConditions: [{eventRef: approved, transition: Approve}]", "timeouts: {eventTimeout: PT1H}"},
			[]string{"type: switch", "type: switch\n    timeouts: {eventTimeout: PT1H}"}},
		{mistake{dataSwitch + "\n" + byDefault, "eventConditions: [{eventRef: approved, transition: Approve}]\n", "Add timeouts.eventTimeout, and a defaultCondition"},
			[]string{"type: switch", "type: switch\n    timeouts: {eventTimeout: PT1H}\n    defaultCondition: {end: true}"}},
		{mistake{byDefault, "", "Add a defaultCondition"}, []string{"type: switch", "type: switch\n    defaultCondition: {end: true}"}},
		{mistake{"    iterationParam: parcel\n", "", "iterationParam: item"}, []string{"type: foreach", "type: foreach\n    iterationParam: item", "$parcel", "$item", "$parcel", "$item"}},
		{mistake{"P30D", "unlimited", "remove workflowExecTimeout"}, []string{"  workflowExecTimeout:\n    duration: unlimited\n", ""}},
		{mistake{"specs/bank.yaml#charge", "https://bank.example.com/pay", "rest:get:URL"}, []string{"operation: https", "type: custom\n    operation: rest:get:https"}},
		{mistake{"bank.yaml#charge", "bank.yaml#a\n    type: odata", "rest:post:https://example.com/path"}, []string{"specs/bank.yaml#a", "rest:post:https://example.com/path", "odata", "custom"}},
		{mistake{"schemas/order.json", "{schema: {type: object}}", "dataInputSchema: schemas/input.json"}, []string{"{schema: {type: object}}", "schemas/input.json"}},
		{mistake{"subFlowRef: post", "subFlowRef: send-invoice", "such as sendInvoice"}, []string{"send-invoice", "sendInvoice"}},
		{mistake{"fn:is-large", "fn:is-large | not", "expression in its place"}, []string{"fn:is-large", ".total > 1000"}},
		{mistake{"keepActive: true", "constants: {a: 1}", "in an inject state"}, []string{"constants: {a: 1}", "", "data: {}", "data: {a: 1}"}},
		{mistake{"refunded: true", "name: ${ .user.name }", "as in . + {name: .user.name}"},
			[]string{"      name: ${ .user.name }\n", "", "usedForCompensation: true", "usedForCompensation: true\n    stateDataFilter: {output: '. + {name: .user.name}'}"}},
		{argument("Hello ${ .name }", `as in ${ "Hello " + .name }`), []string{`"Hello ${ .name }"`, `${ "Hello " + .name }`}},
		{argument("10-5", `as in '"10-5"'`), []string{`"10-5"`, `'"10-5"'`}},
		{argument(".first-name", `."first-name"`), []string{`".first-name"`, `."first-name"`}},
		{mistake{"refunded: true", `refunded: "\e"`, "inside an expression"},
			[]string{`      refunded: "\e"` + "\n", "", "del(.parcels)", `'.refunded = "\u001b"'`}},
		{mistake{"type: sleep", "type: sleep\n    metadata: {errorMessage: Too late}", "in double quotes"}, []string{"Too late", `'"Too late"'`}},
		{mistake{sleep, "retryRef: patiently", "through a sleep state back"}, []string{
			"retryRef: patiently", sleep, "onErrors:", "onErrors:\n      - {errorRef: busy, transition: Pause}",
			last, "  - {name: Pause, type: sleep, duration: PT5S, transition: Pay}\n" + last,
		}},
		{mistake{"        end: true", "        end: {compensate: true}", "a transition with compensate: true"},
			[]string{"end: {compensate: true}", "transition: {nextState: Report, compensate: true}"}},
		{mistake{"    completionType: atLeast\n", "", "Add completionType: atLeast"}, []string{"numCompleted", "completionType: atLeast\n    numCompleted"}},
		{mistake{"[placed]", "[shipped]", "a second event of that type"}, []string{"[shipped]", "[seen]", "events:", "events:\n  - {name: seen, type: order.shipped, kind: consumed}"}},
		{mistake{"[shopToken]", "secrets.json", `secrets = yamldecode(file("secrets.json")).secrets`}, []string{"secrets.json", "[shopToken]"}},
	} {
		mistaken := edit(t, orders(t), c.old, c.new)
		if findings := findingsOf(mistaken); len(findings) != 1 || !strings.Contains(findings[0].Summary+" "+findings[0].Detail, c.want) {
			t.Errorf("%q gives %v, want the advice %s", c.new, findings, c.want)
		}
		if findings := findingsOf(edit(t, mistaken, c.fix...)); findings != nil {
			t.Errorf("following %q gives:\n%s", c.want, report(findings))
		}
	}
}

func TestEveryDidYouMeanPasses(t *testing.T) {
	meant := regexp.MustCompile(`Did you mean (".*")\?`)
	for right, slips := range map[string][]string{
		"PT5S":        {"5s", "pt5s", "P3W", "P3M", "P1Y2M", "PT1.5H", "PT0.5M", "PT30D", "P5S", "90m", "1.5d", "PT250MS"},
		"foreach":     {"forEach", "for-each"},
		"sysout":      {"sysot"},
		"onErrors":    {"onError", "errors"},
		"functionRef": {"function", "functionref"},
		"del":         {"dell"},
	} {
		for _, slip := range slips {
			found := meant.FindStringSubmatch(report(findingsOf(edit(t, orders(t), " "+right, " "+slip))))
			if found == nil {
				t.Errorf("%s gets no suggestion", slip)
				continue
			}
			suggestion, _ := strconv.Unquote(found[1])
			expectNothing(t, asOrders, []string{" " + right, " " + suggestion})
		}
	}
	for _, function := range []string{"abs", "ceil", "trim", "ltrim", "rtrim", "todate", "fromdate", "env"} {
		expectNothing(t, asOrders, []string{"del(.parcels)", strconv.Quote(".a | " + jq.Replacement(function))})
	}
}
