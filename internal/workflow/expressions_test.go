package workflow

import (
	"strconv"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
)

// argument is an edit that puts a string among the arguments of a call.
func argument(text, want string) mistake {
	return mistake{"plain text, not jq (", strconv.Quote(text), want}
}

func TestJQIsTheRuntimes(t *testing.T) {
	expectWarnings(t, []mistake{
		{"del(.parcels)", ".a | lengt", `calls "lengt", which the runtime's jq does not have, so the build or the run fails. Did you mean "length"? [jq-function]`},
		{"del(.parcels)", ".a | ceil", "Write (-(-. | floor)) in its place."},
		{"del(.parcels)", "pick(.a)", "lacks some of jq's functions"},
		{"del(.parcels)", ".a | @base32", "[jq-function]"},
		{"del(.parcels)", "del", "wrong number of arguments"},
		{".total == 0", "$parcel", `uses "$parcel", which is not defined here`},
		{".total == 0", "$ENV.HOME + $ENV.USER", "[jq-variable]"},
		{".total == 0", "$WORKFLOW.instanceID", `Did you mean "instanceId"?`},
		{".total == 0", ".total > $CONST.limit", "the workflow has no constants"},
		{".total == 0", "${ .total == 0", "[unclosed-expression]"},
		{".total == 0", `"{{ $.a[?(@.b)] }}"`, "This looks like JSONPath"},
		{"toStateData: .order", "toStateData: .orders[0]", "[destination-not-a-path]"},
		{"type: sleep", "type: sleep\n    metadata: {errorMessage: It is too late}", "complaint about itself"},
		{"refunded: true", "refunded: ${ .a }", "[inject-is-literal]"},
		{"refunded: true", "refunded: $SECRET.a", "[inject-is-literal]"},
		{"refunded: true", "refunded: ${ now }", "[inject-is-literal]"},
		{"refunded: true", "refunded: Dear ${ .name }", "[inject-is-literal]"},
		{"data: .order", "data: .order +", "[sent-as-text]"},
		{"region: eu", "region: fn:weigh", "does not look up here"},
		{"message: Waiting", "message: fn:weigh", "does not look up here"},
	}...)
	inImage := check.Options{Target: check.Image}
	if got := report(findingsWith(inImage, edit(t, orders(t), "keepActive: true", "constants: {limits: {large: 1}}", "1000", "$CONST.limits.lage"))); got !=
		`Warning: line 48: functions[2].operation reads "lage", which is not in constants, and so is null. Did you mean "large"? [jq-variable]` {
		t.Errorf("got %s", got)
	}
	if got := report(findingsOf(edit(t, orders(t), "$parcel.weight * 2", ".weight", "$parcel.weight", ".parcel.weight"))); got !=
		`Warning: line 107, state "Pack": actions[0].condition reads .parcel, a key of the data. The runtime gives each item as the variable $parcel. [item-is-a-variable]` {
		t.Errorf("got %s", got)
	}
}

func TestArgumentsThatAreNotSentAsMeant(t *testing.T) {
	expectWarnings(t,
		argument(`"Order " + .id +`, "is sent as text, because it is not valid jq: it ends too early. [sent-as-text]"),
		argument(`.items | lengt`, `so it is sent as text. Did you mean "length"?`),
		argument(`'Order ' + .id`, "A string in jq has double quotes."),
		argument(`Order " + .id`, "[sent-as-text]"),
		argument(`"Order \(.id"`, "[sent-as-text]"),
		argument(`{id: .id`, "[sent-as-text]"),
		argument(`if .a then 1 else 2`, "[sent-as-text]"),
		argument(`.items[0`, "[sent-as-text]"),
		argument(`.first-name`, `."first-name"`),
		argument(`$.order.id`, "JSONPath"),
		argument(`$SECRETS.token`, `Did you mean "$SECRET"?`),
		argument(`$WORKFLOW.runId`, "so it is sent as text"),
		argument(`Dear ${ .name }, hello`, "Only a whole string can be an expression."),
		argument(`${ .a } and ${ .b }`, "Only a whole string can be an expression."),
		argument(`${HOME}/bin`, "[sent-as-text]"),
		argument(`${ .a + }`, "[sent-as-text]"),
		argument(`10-5`, "[text-is-evaluated]"),
		argument(`2030-11-15`, "[text-is-evaluated]"),
		argument(`1.10`, "[text-is-evaluated]"),
		argument(`all`, "is the name of a jq function"),
	)
}

func TestProseAndSoundCodeAreSilent(t *testing.T) {
	for _, text := range []string{
		"Hello, world. Bye.", "Order failed (see the log)", "error", "success", "high", ".NET developers wanted", ".github/workflows/ci.yaml", "./run.sh",
		"https://example.com/a?b=c+d", "/api/{id}", "a@example.com", "#general", "$5 off", "C++ and .NET", "1.2.3", "2030-01-05", "8080", "1.5", "1.0", "007", "true", "",
		"10:30", "PT5S", "(optional)", "[draft] Title", `"quoted" words`, `{"a": 1}`, "{name}", "SELECT * FROM t WHERE a = $1", "if needed, call", "# Title\n\n- item", "*.yaml",
		".name", `"Order " + .id`, `Hello \(.name)`, `${ Hello \(.name) }`, "{{ .x }}", "fn:weigh", "now", "$SECRET.token", "$WORKFLOW.instanceId", `"10-5"`,
	} {
		m := argument(text, "")
		expectNothing(t, asOrders, []string{m.old, m.new})
	}
	for _, text := range []string{"${HOME}", ".env", "a}{b", "Hello {{name}}", "1-2", "all"} {
		expectNothing(t, asOrders, []string{"refunded: true", "refunded: " + strconv.Quote(text)})
	}
	for _, code := range []string{
		`. as {a: $a, $b} | reduce .[] as $c (0; . + $a + $b + $c)`, `def f(g; $x): g + $x; f(.a; 1)`, `{fn:length, a: " fn:none"}`,
		`keys_unsorted | uuid4 | strftime("y"; "UTC")`, `$WORKFLOW.id, $WORKFLOW.headers.a`, `"\(.a | @base64)}" # }`, `label $out | try .["a"].b? catch break $out`, `..`, `.`,
	} {
		expectNothing(t, asOrders, []string{"del(.parcels)", "'${ " + code + " }'"})
	}
}
