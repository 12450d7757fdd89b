// Package stored is a workflow as the cluster holds it, in a SonataFlow's spec.flow: how a
// workflow becomes one, when two mean the same, and whether the operator can read one.
package stored

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// Form says how a workflow becomes a spec.flow.
type Form struct {
	// Prebuilt is for the gitops profile. There the image holds the flow that runs, so what
	// the runtime takes and the CRD or the operator does not is left out.
	Prebuilt bool
	// KeepUnknownKeys leaves to the API server the keys that our copy of the CRD would refuse.
	KeepUnknownKeys bool
}

// Flow returns the spec.flow of a workflow: its content without the header, nulls and `end: false`,
// and with quoted booleans as booleans. Of what the runtime ignores, it holds only what it can.
func (form Form) Flow(workflow map[string]any) map[string]any {
	flow, _ := (&converter{Form: form}).object(grammar.Workflow, workflow, scope{})
	return flow
}

// Findings returns what the operator cannot read in the workflow's spec.flow, and what it would change.
// Values of the wrong type are not among them. Each summary reads on from the name of its place.
func (form Form) Findings(workflow map[string]any) []finding.Finding {
	c := &converter{Form: form}
	c.object(grammar.Workflow, workflow, scope{})
	return c.findings
}

// converter walks a workflow beside the grammar. Its methods return the value to store, and
// false if that should be left out, along with the nearest optional key or list item around it.
type converter struct {
	Form
	path     tree.Path // of the value in hand
	findings []finding.Finding
}

// scope is what the converter knows of the keys around a value.
type scope struct {
	// ignored is set where the value has no effect on a run, so that anything may be left out.
	ignored bool
	// stateName is set in a state's name, which cannot be left out: the state needs it.
	stateName bool
	// common is set in the keys that all states have, and inSwitch in the other keys of a switch state.
	common, inSwitch bool
}

func (c *converter) value(s *grammar.Shape, value any, in scope) (any, bool) {
	value = s.Unquote(value)
	switch {
	case tree.IsUnknown(value), s.Kind == grammar.Opaque:
		return value, true
	case c.Prebuilt && s.TakesAsText(value):
		return fmt.Sprint(value), true
	case !s.Accepts(value):
		return value, !in.ignored
	case s.Closed && s.IsShort(value):
		value, _ = s.Long(value)
	}
	switch s.Kind {
	case grammar.Data, grammar.AnyData, grammar.Payload:
		return value, c.admitData(s, value, in)
	case grammar.TextMap:
		return c.textMap(tree.At[map[string]any](value), in)
	default:
	}
	switch value := value.(type) {
	case []any:
		return c.list(s.Item, value, in), true
	case map[string]any:
		return c.object(s, value, in)
	case string:
		return value, c.admitText(value, in) && (s.Allows(value) || !in.ignored)
	}
	return value, true
}

func (c *converter) list(item *grammar.Shape, items []any, in scope) []any {
	list := make([]any, 0, len(items))
	for i, value := range items {
		if value == nil {
			continue
		}
		c.path = append(c.path, tree.Step{Index: i, InList: true})
		if value, keep := c.value(item, value, in); keep {
			list = append(list, value)
		}
		c.path = c.path[:len(c.path)-1]
	}
	return list
}

func (c *converter) object(declared *grammar.Shape, object map[string]any, in scope) (map[string]any, bool) {
	s, keep := declared.Variant(object), true
	stored := make(map[string]any, len(object))
	if s == grammar.InputSchema {
		stored["failOnValidationErrors"] = true // the CRD requires it and has no default
	}
	for key, value := range object {
		if value != nil && s.Field(key) == nil && (c.KeepUnknownKeys || !s.Closed && !in.ignored) {
			stored[key] = value
		}
	}
	for i := range s.Fields {
		f := &s.Fields[i]
		if value := c.field(f, object[f.Name], c.scopeOf(declared, object, f, in)); value != nil {
			stored[f.Name] = value
		} else if f.Is(grammar.Required) && declared != grammar.State {
			keep = keep && object[f.Name] == nil && !in.ignored
		}
	}
	return stored, keep && (declared != grammar.Auth || c.admitAuth(stored, in))
}

// field returns nil for a key to leave out.
func (c *converter) field(f *grammar.Field, value any, in scope) any {
	// The operator would write `end: false` back as an end.
	if value == nil || f.Is(grammar.FileOnly) || f.Shape == grammar.End && f.Shape.Unquote(value) == false {
		return nil
	}
	c.path = append(c.path, tree.Step{Key: f.Name})
	defer func() { c.path = c.path[:len(c.path)-1] }()
	if f.Is(grammar.Unstorable) && !c.admitUnstorable(value, in) {
		return nil
	}
	value, keep := c.value(f.Shape, value, in)
	if !keep {
		return nil
	}
	if f.Is(grammar.LosesFalse) && value == false {
		c.warnOfChange(in, "is false, which the operator turns into true before the runtime sees it.", "Only the gitops profile and sub-flows keep it.")
	}
	return value
}

func (c *converter) scopeOf(holder *grammar.Shape, object map[string]any, f *grammar.Field, in scope) scope {
	in.ignored = in.ignored || f.Is(grammar.Ignored) || c.Prebuilt && f.Shape.Item == grammar.Auth
	if holder == grammar.State {
		in.stateName, in.common = f.Name == "name", f.Is(grammar.Common)
		in.inSwitch = !in.common && object["type"] == "switch"
	}
	return in
}

func (c *converter) textMap(object map[string]any, in scope) (map[string]any, bool) {
	stored, keep := make(map[string]any, len(object)), true
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if object[key] == nil {
			continue
		}
		c.path = append(c.path, tree.Step{Key: key})
		var fits bool
		value := object[key]
		if _, isText := value.(string); isText {
			fits = c.admitTree(value, in)
		} else {
			value, fits = c.value(grammar.String, value, in)
		}
		stored[key], keep = value, c.admitText(key, in) && fits && keep
		c.path = c.path[:len(c.path)-1]
	}
	return stored, keep
}
