package run

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

// runaways are workflows that would never end, or would fill the memory, with the limit that stops each.
func runaways() []example {
	const again = "{name: A, type: operation, transition: A, actions: [%s], onErrors: [{errorRef: status, end: true}]}"
	const shared = "reduce range(80) as $i (0; [., .])" // small in memory, and 2^80 items when written out
	examples := []example{
		{name: "a loop", states: fmt.Sprintf(again, ""), want: "the last being A, A, A"},
		{name: "a poll", states: fmt.Sprintf(again, "{functionRef: f, sleep: {before: PT1S}}"), scenario: "functions: {f: [{}]}", want: "a last outcome that ends it"},
		{name: "growing data", states: fmt.Sprintf(again, "{functionRef: same, actionDataFilter: {results: '[., .]'}}"), want: "a value grows past"},
		{name: "a recursive sub-flow", states: operation("{subFlowRef: main}"), want: "in progress at once"},
		{name: "multiplying branches", states: "{name: A, type: parallel, completionType: atLeast, numCompleted: 1, branches: [{actions: []}, {actions: []}], transition: A, onErrors: [{errorRef: status, end: true}]}", want: "limit of work"},
	}
	for _, c := range [][2]string{
		{"try (def f: 1 + f; f) catch 1", "2 million steps"},
		{"[range(1e18)]", "2 million steps"},
		{`"a" | until(false; "\(.)\(.)")`, "a value grows past"},
		{`"a" * 1e9`, "a value grows past"},
		{"null | .[4e8] = 1", "a value grows past"},
		{shared + " | tojson", "a value grows past"},
		{shared + " | . == .", "a value grows past"},
		{"reduce range(2000) as $i (0; [.])", "levels deep"},
		{strings.Repeat("1 + ", 5000) + "1", "5,000 terms"},
		{"[range(1e5)] | . - .", "limit of work"},
		{"[range(1e5)] as $all | until(false; $all | first(.[]))", "limit of work"},
		{`"a" * 1e6 | gsub("a"; "b")`, "limit of work"},
	} {
		examples = append(examples, example{name: c[0][:min(len(c[0]), 60)], states: operation("{functionRef: same, actionDataFilter: {results: '" + c[0] + "'}}"), want: c[1]})
	}
	return examples
}

func TestARunawayIsStoppedAndLeavesNothingRunning(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, e := range runaways() {
		if got := refusal(t, e); !strings.Contains(got, `state "A"`) || !strings.Contains(got, e.want) {
			t.Errorf("%s: got %q, want %q in it", e.name, got, e.want)
		}
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("%d tasks are left", after-before)
	}
}

func benchmark(b *testing.B, flow string, scenario map[string]any, hasResult bool) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		if result, findings := Workflow(flow, scenario); (result != nil) != hasResult || hasResult && result.Status != Completed {
			b.Fatal(result, findings)
		}
	}
}

func BenchmarkRunaway(b *testing.B) {
	for _, e := range runaways() {
		flow, scenario := e.inputs(b)
		b.Run(e.name, func(b *testing.B) { benchmark(b, flow, scenario, false) })
	}
}

// BenchmarkExample runs the example project's workflow from its text, through a retry and a time-out.
func BenchmarkExample(b *testing.B) {
	flow, err := os.ReadFile("../../../examples/workflow-project/shipping/shipping.sw.yaml")
	if err != nil {
		b.Fatal(err)
	}
	benchmark(b, string(flow), parse(b, `{input: {address: a, weightInGrams: 800},
		functions: {bookParcel: [{error: 503}, {result: {trackingNumber: T}}], cancelParcel: [{}]}}`), true)
}

func BenchmarkSteps(b *testing.B) {
	for _, steps := range []int{100, 1000, 10_000} {
		var chain strings.Builder
		for i := range steps {
			fmt.Fprintf(&chain, "{name: S%d, type: inject, data: {k%d: 1}, transition: S%d}, ", i, i, i+1)
		}
		for _, e := range []example{
			{name: "loop", states: fmt.Sprintf(`{name: A, type: operation, actions: [{functionRef: count}], transition: B},
				{name: B, type: switch, dataConditions: [{condition: ".n < %d", transition: A}], defaultCondition: {end: true}}`, steps)},
			{name: "foreach", scenario: "functions: {f: [{result: {ok: true}}]}", states: fmt.Sprintf(`{name: A, type: foreach, iterationParam: i,
				inputCollection: "[range(%d)]", outputCollection: .out, actions: [{functionRef: {refName: f, arguments: {i: $i}}}], end: true}`, steps)},
			{name: "chain", states: fmt.Sprintf("{name: A, type: inject, data: {}, transition: S0}, %s{name: S%d, type: inject, data: {}, end: true}", &chain, steps)},
		} {
			flow, scenario := e.inputs(b)
			b.Run(fmt.Sprintf("%s/%d", e.name, steps), func(b *testing.B) { benchmark(b, flow, scenario, true) })
		}
	}
}
