package workflow

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

func orders(t testing.TB) string {
	t.Helper()
	return readFile(t, "testdata/orders.sw.yaml")
}

// edit replaces, for each pair, the first occurrence of one text by the other.
func edit(t testing.TB, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the workflow has no %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// fullOrders adds to orders what the runtime ignores.
func fullOrders(t testing.TB) string {
	t.Helper()
	return edit(t, orders(t),
		"duration: P30D\n", "duration: P30D\n    runBefore: Report\n  stateExecTimeout: PT1H\n  actionExecTimeout: PT1M\n",
		"events:\n", "retries:\n  - name: patiently\n    delay: PT2S\n    maxAttempts: 5\nevents:\n",
		"start: Wait", "start:\n  stateName: Wait\n  schedule:\n    cron: 0 0/15 * * * ?",
		"        sleep:", "        retryRef: patiently\n        retryableErrors: [busy]\n        sleep:",
		"iterationParam: parcel\n", "iterationParam: parcel\n    batchSize: 2\n",
		"subFlowRef: courier", "subFlowRef: {workflowId: courier, version: 2.0, invoke: async}",
		"triggerEventRef: shipped,", "triggerEventRef: shipped, resultEventRef: approved,",
		"{region: eu}\n", "{region: eu}\n      continueAs: feedback\n",
	)
}

// lossyOrders has one of everything that the operator loses.
func lossyOrders(t testing.TB) string {
	t.Helper()
	return edit(t, fullOrders(t),
		"source: shop", "source: shop\n    dataOnly: false",
		"type: event\n", "type: event\n    exclusive: false\n    owner: ann\n    end: false\n",
		"toStateData: .order", "useData: false",
		`results: "{receipt: .id}"`, "useResults: false",
		"fee: 0.25", "fee: 0.123456789\n      serial: 1234567890123456789",
	)
}

func load(t testing.TB, flow any) *Document {
	t.Helper()
	document, findings := Load(flow)
	if document == nil {
		t.Fatalf("%v in:\n%v", findings, flow)
	}
	return document
}

var asOrders = check.Options{ResourceName: "orders"}

func findingsOf(flow any) []finding.Finding {
	return findingsWith(asOrders, flow)
}

func findingsWith(options check.Options, flow any) []finding.Finding {
	document, findings := Load(flow)
	if document != nil {
		findings = document.Check(options)
	}
	return findings
}

func report(findings []finding.Finding) string {
	var lines []string
	for _, f := range findings {
		line := map[bool]string{false: "Error: ", true: "Warning: "}[f.Warning] + f.Summary + " [" + f.Name + "]"
		lines = append(lines, strings.TrimSuffix(line, " []"))
	}
	return strings.Join(lines, "\n")
}

func toJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.MarshalIndent(value, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// goodWorkflows returns our own workflows and, where the corpus is at hand, those that it accepts.
func goodWorkflows(t testing.TB) []sample {
	t.Helper()
	samples := []sample{
		{name: "orders", flow: fullOrders(t)},
		{name: "lossy orders", flow: lossyOrders(t)},
		{name: "orders as JSON", flow: toJSON(t, parse(t, lossyOrders(t)))},
		{name: "orders as an object", flow: parse(t, lossyOrders(t))},
	}
	if os.Getenv("KUBECR_SHARED_DIR") != "" {
		samples = append(samples, slices.DeleteFunc(corpus(t), func(s sample) bool { return !s.accept || s.needsImage() })...)
	}
	return samples
}

// spot is a value somewhere in a tree.
type spot struct {
	path  string
	key   string
	value any
	shape *grammar.Shape           // nil outside the grammar
	with  func(any) map[string]any // the tree with another value there, or without it
}

type removal struct{}

func spots(root map[string]any) []spot {
	var found []spot
	var visit func(spot)
	visit = func(s spot) {
		found = append(found, s)
		switch value := s.value.(type) {
		case []any:
			var inner *grammar.Shape
			if s.shape != nil {
				inner = s.shape.Item
			}
			for i, item := range value {
				visit(spot{fmt.Sprintf("%s[%d]", s.path, i), s.key, item, inner, func(other any) map[string]any {
					list := slices.Clone(value)
					if list[i] = other; other == (removal{}) {
						list = slices.Delete(list, i, i+1)
					}
					return s.with(list)
				}})
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				var inner *grammar.Shape
				if s.shape != nil && s.shape.Variant(value).Field(key) != nil {
					inner = s.shape.Variant(value).Field(key).Shape
				}
				visit(spot{s.path + "." + key, key, value[key], inner, func(other any) map[string]any {
					object := maps.Clone(value)
					if object[key] = other; other == (removal{}) {
						delete(object, key)
					}
					return s.with(object)
				}})
			}
		}
	}
	visit(spot{value: root, shape: grammar.Workflow, with: func(other any) map[string]any { return tree.At[map[string]any](other) }})
	return found[1:]
}

var oddValues = []any{
	nil, true, false, int64(0), int64(7), int64(1 << 40), 1.23456789, 1e30, "", " ", "true", "a}{b", "\x1b", `a\b`, "{", "PT1S", "Pay",
	"{{a}}", "null,", "\x7f", "\U000e0001", "\u2028<&", map[string]any{"Bearer": nil, "end": nil, "z": ""},
	"two\nlines\n", "# no", []any{}, []any{"busy"}, []any{nil}, map[string]any{}, map[string]any{"a": int64(1)},
}

// mutate makes one random change to a tree, sensible or not.
func mutate(random *rand.Rand, root map[string]any) (map[string]any, string) {
	all := spots(root)
	if len(all) == 0 {
		return root, "nothing"
	}
	s, donor := all[random.IntN(len(all))], all[random.IntN(len(all))]
	value := oddValues[random.IntN(len(oddValues))]
	if random.IntN(3) == 0 {
		value = donor.value
	}
	switch current := s.value.(type) {
	case map[string]any:
		if keys := slices.Sorted(maps.Keys(grammar.KeyHomes())); random.IntN(3) > 0 {
			key := []string{donor.key, keys[random.IntN(len(keys))]}[random.IntN(2)]
			object := maps.Clone(current)
			object[key] = value
			return s.with(object), fmt.Sprintf("%s.%s = %#v", s.path, key, value)
		}
	case []any:
		if len(current) > 0 && random.IntN(2) == 0 {
			return s.with(append(slices.Clone(current[1:]), current[0], current[0])), s.path + " reordered and extended"
		}
	}
	if random.IntN(4) == 0 {
		value = removal{}
	}
	return s.with(value), fmt.Sprintf("%s = %#v", s.path, value)
}

// chain returns a workflow of n ordinary states.
func chain(n int) string {
	var text strings.Builder
	text.WriteString("id: orders\nstart: Step 0\nfunctions:\n  - name: call\n    operation: specs/api.yaml#call\nstates:\n")
	for i := range n {
		exit := fmt.Sprintf("transition: Step %d", i+1)
		if i == n-1 {
			exit = "end: true"
		}
		fmt.Fprintf(&text, `  - name: Step %d
    type: operation
    actions:
      - functionRef:
          refName: call
          arguments:
            id: ${ .order.id }
            step: ${ .items | length + %d }
    %s
`, i, i, exit)
	}
	return text.String()
}
