package workflow

import (
	"errors"
	"fmt"
	"maps"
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

// Whatever the checks accept must survive sdk-go's decoder and encoder, in either form. Every field of
// the grammar is tried with made-up values, starting from the orders workflow and going on from accepted mutants.
func TestSDKAgreesWithCheck(t *testing.T) {
	const valuesPerField, blindEdits = 8, 300
	random := rand.New(rand.NewPCG(1, 2))
	original := parse(t, edit(t, fullOrders(t), "  - name: Report", `  - name: Listen
    type: switch
    timeouts: {eventTimeout: PT1H}
    eventConditions: [{eventRef: placed, transition: Rest}, {eventRef: approved, end: true}]
    defaultCondition: Report
    onErrors: [{errorRefs: [busy], transition: Rest}]
  - name: Report`, "    transition: Rest\n", "    transition: Listen\n", "type: inject\n    data: {}", "type: operation"))
	search := &fieldSearch{queued: map[*grammar.Field]bool{}, missing: acceptableFields(grammar.Workflow, "workflow")}
	try := func(mutant map[string]any, change string) {
		if findings := findingsOf(mutant); isAccepted(findings) {
			warned := slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Name == stored.OperatorChangesValue || f.Name == "unknown-key" })
			if err := disagreement(load(t, mutant).Flow(stored.Form{}), warned); err != nil {
				t.Errorf("%s: %v", change, err)
			}
			search.explore(mutant)
		} else if isAccepted(findingsWith(check.Options{Target: check.Image}, mutant)) {
			if err := disagreement(load(t, mutant).Flow(prebuilt), true); err != nil {
				t.Errorf("%s, in gitops: %v", change, err)
			}
		}
	}
	try(original, "nothing")
	for ; len(search.queue) > 0; search.queue = search.queue[1:] {
		for range valuesPerField {
			try(search.queue[0].reinvent(random))
		}
	}
	for range blindEdits {
		try(mutate(random, original))
	}
	if len(search.missing) > 0 {
		t.Errorf("no accepted mutant has %v", slices.Sorted(maps.Values(search.missing)))
	}
}

// isAccepted lets unsupported-key pass: sdk-go has those keys, and a user with another runtime may keep them.
func isAccepted(findings []finding.Finding) bool {
	return !slices.ContainsFunc(findings, func(f finding.Finding) bool { return !f.Warning && f.Name != "unsupported-key" })
}

// fieldSearch finds, for each field of the grammar, an accepted workflow with a place for it.
type fieldSearch struct {
	queue   []slot
	queued  map[*grammar.Field]bool
	missing map[*grammar.Field]string // that no accepted workflow has set
}

func (search *fieldSearch) explore(root map[string]any) {
	whole := spot{value: root, shape: grammar.Workflow, with: func(other any) map[string]any { return tree.At[map[string]any](other) }}
	for _, s := range append(spots(root), whole) {
		if s.shape == nil {
			continue
		}
		object, isObject := s.shape.Long(s.value)
		for i := 0; isObject && i < len(s.shape.Variant(object).Fields); i++ {
			f := &s.shape.Variant(object).Fields[i]
			if object[f.Name] != nil {
				delete(search.missing, f)
			}
			if !search.queued[f] {
				search.queued[f], search.queue = true, append(search.queue, slot{s, f})
			}
		}
	}
}

func disagreement(want map[string]any, warned bool) error {
	live := want
	for range 2 {
		var err error
		switch live, err = rewrite(live); {
		case err != nil:
			return fmt.Errorf("the operator fails: %w", err)
		case !stored.Holds(want, live):
			return errors.New("the write-back counts as drift")
		case !warned && !stored.Same(want, live):
			return errors.New("the write-back loses something, with no warning")
		}
	}
	return nil
}

// acceptableFields returns the paths of the fields that a flow with no error can have.
func acceptableFields(s *grammar.Shape, path string) map[*grammar.Field]string {
	found := map[*grammar.Field]string{}
	if s.Item != nil {
		return acceptableFields(s.Item, path)
	}
	for name, variant := range s.Variants {
		if name != "oauth2" {
			maps.Copy(found, acceptableFields(variant, name))
		}
	}
	for i := 0; s.Variants == nil && i < len(s.Fields); i++ {
		f := &s.Fields[i]
		maps.Copy(found, acceptableFields(f.Shape, path+"."+f.Name))
		// What all states share is decoded by one struct, so the operation state stands for the rest.
		if !f.Is(grammar.Unstorable) && (!f.Is(grammar.Common) || path == "operation") {
			found[f] = path + "." + f.Name
		}
	}
	return found
}

// slot is a key of an object, which the object may not have.
type slot struct {
	object spot
	field  *grammar.Field
}

func (s slot) reinvent(random *rand.Rand) (map[string]any, string) {
	object, _ := s.object.shape.Long(s.object.value)
	value := invent(random, s.field.Name, s.field.Shape)
	if random.IntN(3) == 0 {
		value = pick(random, oddValues)
	}
	object = tree.With(object, value, s.field.Name)
	if random.IntN(4) > 0 {
		object = tree.With(object, nil, rivals[s.field.Name])
	}
	return s.object.with(object), fmt.Sprintf("%s.%s = %#v", s.object.path, s.field.Name, value)
}

// rivals are keys that cannot stand together.
var rivals = map[string]string{"transition": "end", "end": "transition", "interval": "cron", "errorRefs": "errorRef"}

// likelyText returns values that are right for a key in the orders workflow, or nearly so.
func likelyText(key string) []any {
	switch key {
	case "transition", "nextState", "defaultCondition", "start", "stateName", "compensatedBy":
		return []any{"Report", "Report", "Rest", "Wait", "Refund"}
	case "functionRef", "refName":
		return []any{"charge"}
	case "eventRef", "eventRefs", "triggerEventRef":
		return []any{"placed"}
	case "errorRef", "errorRefs":
		return []any{"busy"}
	case "duration", "before", "after", "eventTimeout", "workflowExecTimeout":
		return []any{"PT1S", "P1DT2H", "${ .wait }"}
	case "expressionLang":
		return []any{"jq"}
	}
	return []any{"text", ".a", "${ {a: .b} }", "a <b> \"c\"\n"}
}

// invent makes up a value that mostly suits a key's shape.
func invent(random *rand.Rand, key string, s *grammar.Shape) any {
	switch {
	case random.IntN(25) == 0, s.Kind == grammar.Opaque:
		return pick(random, oddValues)
	case s.Enum != nil:
		return pick(random, s.Enum)
	case s.Short != "" && random.IntN(3) == 0:
		return invent(random, s.Short, s.Field(s.Short).Shape)
	case s.Kind == grammar.Object:
		return inventObject(random, s)
	case s.Kind == grammar.List:
		return []any{invent(random, key, s.Item)}
	case s.Kind == grammar.Flag:
		return pick(random, []any{true, false, "true", "false"})
	case s.Kind == grammar.Count:
		return pick(random, []any{int64(1), "2"})
	case s.Kind == grammar.Data, s.Kind == grammar.AnyData, s.Kind == grammar.TextMap, s.Kind == grammar.Payload && random.IntN(2) == 0:
		return map[string]any{"a": pick(random, oddValues), "b": "text"}
	}
	return pick(random, likelyText(key))
}

func inventObject(random *rand.Rand, s *grammar.Shape) map[string]any {
	object := map[string]any{}
	if s.Selector != "" {
		object[s.Selector] = pick(random, s.Field(s.Selector).Shape.Enum)
	}
	for _, f := range s.Variant(object).Fields {
		if f.Name != s.Selector && (f.Is(grammar.Required) || random.IntN(3) == 0) {
			object[f.Name] = invent(random, f.Name, f.Shape)
		}
	}
	return object
}

func pick[T any](random *rand.Rand, values []T) T {
	return values[random.IntN(len(values))]
}

// An edit is real if sdk-go reads something else after it. This tries those that change a flow's structure.
func TestEditsThatSDKSeesAreDrift(t *testing.T) {
	document := load(t, lossyOrders(t))
	want := document.Flow(stored.Form{})
	live := rewrites(t, want)[1]
	for _, s := range spots(live) {
		if s.shape != nil && s.key == "duration" && (s.value == "" || s.value == "unlimited") {
			continue // sdk-go has both of these for no deadline
		}
		edits := []any{removal{}}
		if list, ok := s.value.([]any); ok && len(list) > 1 {
			edits = append(edits, append(slices.Clone(list[1:]), list[0]), append(slices.Clone(list), list[0]))
		}
		for _, value := range edits {
			edited := s.with(value)
			read, err := rewrite(edited)
			if isRefusedByCRD := strings.HasPrefix(s.path, ".retries[0]."); err != nil || tree.Equal(read, live) || isRefusedByCRD {
				continue
			}
			if stored.Holds(want, edited) && !tree.Equal(rewrites(t, read)[1], live) {
				t.Errorf("%s = %#v is no drift", s.path, value)
			}
			if shown := load(t, document.Drifted(stored.Form{}, edited, document.Header())).Flow(stored.Form{}); !stored.Holds(shown, edited) {
				t.Errorf("%s = %#v is not shown", s.path, value)
			}
		}
	}
}
