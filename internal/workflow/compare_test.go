package workflow

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

func TestSame(t *testing.T) {
	for name, test := range map[string]struct {
		old, new string
		same     bool
	}{
		"a long transition":        {"transition: Route", "transition: {nextState: Route, compensate: false}", true},
		"a long end":               {"end: true", "end: {terminate: true}", true},
		"a long function":          {"functionRef: weigh", "functionRef: {refName: weigh, invoke: sync, arguments: {}}", true},
		"a short default":          {"defaultCondition:\n      transition: Pay", "defaultCondition: Pay", true},
		"a quoted boolean":         {"end: true", `end: "true"`, true},
		"the server's defaults":    {"source: shop", "source: shop\n    kind: consumed\n    dataOnly: true", true},
		"an empty list":            {"duration: PT5S", "duration: PT5S\n    onErrors: []", true},
		"an end that is false":     {"transition: Route", "transition: Route\n    end: false", true},
		"an end that is empty":     {"transition: Route", "transition: Route\n    end: {}", false},
		"a flag that is false":     {"type: event", "type: event\n    exclusive: false", false},
		"an unknown key":           {"type: event", "type: event\n    owner: ann", false},
		"a seventh decimal":        {"0.25", "0.2500001", false},
		"a number as a string":     {"maxAttempts: 5", `maxAttempts: "5"`, false},
		"a null in data":           {"      nothing: null\n", "", false},
		"an empty value in data":   {`text: "", `, "", false},
		"inject data that is gone": {"    data: {}\n", "", false},
		"a default in data":        {"amount:", "invoke: sync\n            amount:", false},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := load(t, fullOrders(t)).Flow(stored.Form{}), load(t, edit(t, fullOrders(t), test.old, test.new)).Flow(stored.Form{})
			if stored.Same(a, b) != test.same || stored.Same(b, a) != test.same || stored.Holds(a, b) != test.same || stored.Holds(b, a) != test.same {
				t.Errorf("Same: %t and %t, Holds: %t and %t, want %t", stored.Same(a, b), stored.Same(b, a), stored.Holds(a, b), stored.Holds(b, a), test.same)
			}
		})
	}
	t.Run("no start means the first state", func(t *testing.T) {
		flow := func(start string) map[string]any { return parse(t, start+"\nstates: [{name: A}, {name: B}]") }
		if !stored.Same(flow(""), flow("start: A")) || stored.Same(flow(""), flow("start: B")) {
			t.Error("it does not")
		}
	})
}

func TestALossOnTheAuthorsSpellingIsAnEdit(t *testing.T) {
	want := load(t, lossyOrders(t)).Flow(stored.Form{})
	losses := []string{
		"dataOnly: false", "dataOnly: true", "exclusive: false", "exclusive: true", "useData: false", "useData: true",
		"useResults: false", "useResults: true", "0.123456789", "0.123457", "1234567890123456789", "1234567890123456800",
		"    owner: ann\n", "",
	}
	for i := 0; i < len(losses); i += 2 {
		if stored.Holds(want, load(t, edit(t, lossyOrders(t), losses[i:i+2]...)).Flow(stored.Form{})) {
			t.Errorf("the loss of %q is forgiven", losses[i])
		}
	}
	live := load(t, edit(t, lossyOrders(t), losses...)).Flow(stored.Form{})
	if stored.Holds(want, live) {
		t.Error("all losses together are forgiven")
	}
	if !stored.Holds(want, rewrites(t, live)[0]) {
		t.Error("they are not forgiven in the operator's spelling")
	}
}

// changed returns another value of the same type.
func changed(value any) (any, bool) {
	switch value := value.(type) {
	case string:
		return value + "x", true
	case bool:
		return !value, true
	case int64:
		return value + 1, true
	case float64:
		return value + 1e-9, true
	case []any:
		if len(value) > 0 {
			return value[1:], true
		}
	}
	return nil, false
}

func TestWriteBacksHoldAndEditsDoNot(t *testing.T) {
	for _, s := range goodWorkflows(t) {
		t.Run(s.name, func(t *testing.T) {
			want := load(t, s.flow).Flow(stored.Form{})
			for writeBacks, live := range append([]map[string]any{want}, rewrites(t, want)...) {
				if !stored.Holds(want, live) {
					t.Fatalf("%d write-backs count as drift:\n%s", writeBacks, toJSON(t, live))
				}
				plain := load(t, stored.Plain(live))
				if !stored.Same(plain.Flow(stored.Form{}), live) || stored.Same(want, live) && finding.HasError(plain.Check(check.Options{Language: "jsonpath"})) {
					t.Errorf("Plain after %d write-backs: %v\n%s", writeBacks, plain.Check(check.Options{}), toJSON(t, stored.Plain(live)))
				}
				for _, spot := range spots(live) {
					// Setting a flag back to the author's false undoes the operator's change.
					if other, ok := changed(spot.value); ok && stored.Holds(want, spot.with(other)) && (other != false || !stored.Same(want, spot.with(other))) {
						t.Errorf("after %d write-backs, %s = %v is no drift", writeBacks, spot.path, other)
					}
				}
			}
		})
	}
}

func TestPlainUndoesTheOperatorsSpelling(t *testing.T) {
	want := parse(t, edit(t, fullOrders(t), "    source: \"\"\n", ""))
	for key := range want {
		if grammar.Workflow.Field(key).Is(grammar.FileOnly) {
			delete(want, key)
		}
	}
	if got := stored.Plain(rewrites(t, load(t, want).Flow(stored.Form{}))[1]); !tree.Equal(got, want) {
		t.Errorf("got %s", toJSON(t, got))
	}
}

func TestDriftedChangesOnlyTheEdit(t *testing.T) {
	asJSON := toJSON(t, parse(t, lossyOrders(t)))
	anchored := "states:\n  - &first\n    name: A # first\n    type: sleep\n    duration: PT1S\n    transition: B\n  - <<: *first\n    name: B\n"
	for name, test := range map[string]struct {
		text  string
		edits []string
	}{
		"a value with a comment":  {lossyOrders(t), []string{"transition: Approve #", "transition: Pay #"}},
		"a value beside a loss":   {lossyOrders(t), []string{"refunded: true", "refunded: false"}},
		"a value in flow style":   {lossyOrders(t), []string{"zero: 0", `"zero":1`}},
		"a removed key":           {lossyOrders(t), []string{"        retryRef: patiently\n", ""}},
		"a removed first key":     {lossyOrders(t), []string{"name: free\n        ", ""}},
		"a removed item":          {lossyOrders(t), []string{"  - name: log\n    type: custom\n    operation: sysout\n", ""}},
		"an added key":            {lossyOrders(t), []string{`code: "402"`, "code: \"402\"\n    description: no funds"}},
		"an added item":           {lossyOrders(t), []string{"  - name: busy", "  - name: late\n  - name: busy"}},
		"a short form that grows": {lossyOrders(t), []string{"transition: Pack", "transition:\n      compensate: true\n      nextState: Pack"}},
		"an expanded short form":  {lossyOrders(t), []string{"PT1H", "PT2H", "order.json", "other.json"}},
		"the header":              {lossyOrders(t), []string{"name: Orders\n", "", "version: 1.10", `version: "1.20"`}},
		"CRLF and a mark":         {"\ufeff" + strings.ReplaceAll(fullOrders(t), "\n", "\r\n"), []string{"PT2S", "PT3S", "Attempts: 5", "Attempts: 5\r\n    maxDelay: PT9S"}},
		"a value in JSON":         {asJSON, []string{`"PT5S"`, `"PT6S"`}},
		"a last key in JSON":      {asJSON, []string{`"maxAttempts": 5,` + "\n\t\t\t" + `"name": "patiently"`, `"maxAttempts": 5,` + "\n\t\t\t" + `"name": "patiently",` + "\n\t\t\t" + `"maxDelay": "PT9S"`}},
		"a merged key":            {anchored, []string{"name: B\n", "name: B\n    duration: PT2S\n"}},
		"a key under an anchor": {anchored, []string{
			"PT1S", "PT2S", "<<: *first\n    name: B\n", "name: B\n    duration: PT1S\n    transition: B\n    type: sleep\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			want := edit(t, test.text, test.edits...)
			edited := load(t, want)
			for writeBacks, live := range append([]map[string]any{edited.Flow(stored.Form{})}, rewrites(t, edited.Flow(stored.Form{}))...) {
				if got := load(t, test.text).Drifted(stored.Form{}, live, edited.Header()); got != want {
					t.Errorf("after %d write-backs:\n%s", writeBacks, got)
				}
				got := load(t, parse(t, test.text)).Drifted(stored.Form{}, live, edited.Header())
				if !tree.Equal(got, parse(t, want)) {
					t.Errorf("as an object, after %d write-backs:\n%s", writeBacks, toJSON(t, got))
				}
			}
		})
	}
}

// isNumericVersion finds the one thing that text cannot say, since it reads a version as a string.
func isNumericVersion(s spot) bool {
	return s.key == "version" && strings.HasSuffix(tree.Describe(s.value), "number")
}

func TestDriftedDescribesAnyCluster(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, s := range goodWorkflows(t) {
		t.Run(s.name, func(t *testing.T) {
			document := load(t, s.flow)
			want := document.Flow(stored.Form{})
			spellings := append(rewrites(t, want), want, map[string]any{}, nil)
			for _, live := range spellings[:3] {
				if got := document.Drifted(stored.Form{}, live, document.Header()); !tree.Equal(got, s.flow) {
					t.Errorf("with no edit, got:\n%v", got)
				}
			}
			for attempt := range max(10, 150-30*i) {
				live, changes := spellings[attempt%len(spellings)], ""
				for range 1 + attempt%3 {
					var change string
					live, change = mutate(random, live)
					changes += change + "; "
				}
				// The CRD prunes what a closed object does not have.
				live = stored.Form{}.Flow(live)
				if slices.ContainsFunc(spots(live), isNumericVersion) {
					continue
				}
				drifted := load(t, document.Drifted(stored.Form{}, live, document.Header()))
				if !stored.Holds(drifted.Flow(stored.Form{}), live) || !stored.Holds(want, live) && stored.Same(drifted.Flow(stored.Form{}), want) {
					t.Errorf("%s is not described by:\n%v", changes, document.Drifted(stored.Form{}, live, nil))
				}
				if !stored.Same(load(t, stored.Plain(live)).Flow(stored.Form{}), live) {
					t.Errorf("%s: Plain changes the meaning", changes)
				}
				drifted.Check(check.Options{})
				drifted.Diagram()
			}
			if !tree.Equal(document.Flow(stored.Form{}), want) {
				t.Error("the document was changed")
			}
		})
	}
}

func TestDriftedCutsOffWhatLoadWouldRefuse(t *testing.T) {
	var deep any = "bottom"
	for range 500 {
		deep = []any{deep}
	}
	for _, flow := range []any{fullOrders(t), parse(t, fullOrders(t))} {
		drifted := load(t, load(t, flow).Drifted(stored.Form{}, map[string]any{"metadata": map[string]any{"deep": deep}}, nil))
		if tree.Get(drifted.Flow(stored.Form{}), "metadata", "deep") == nil {
			t.Error("the edit is not shown")
		}
	}
}
