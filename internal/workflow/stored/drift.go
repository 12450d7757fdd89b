package stored

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// Drifted returns the workflow, changed as little as it takes to describe the cluster's flow.
// It keeps the header, and all else that the form leaves out. The result is a new object.
func (form Form) Drifted(workflow, live map[string]any) map[string]any {
	live, _ = shallow(live, source.MaxDepth).(map[string]any)
	if isWrittenBack(grammar.Workflow, live) {
		// What the operator lost is no part of the edit.
		if drifted := (reconciler{form, afterWriteBack}).flow(workflow, live); Holds(form.Flow(drifted), live) {
			return drifted
		}
	}
	drifted := reconciler{form, canonical}.flow(workflow, live)
	if !Holds(form.Flow(drifted), live) && Unreadable(live) != nil {
		// The cluster holds something like `end: "true"`, which in a workflow means what true does.
		// This entry makes the plan show a change, so that an apply repairs the object.
		drifted = tree.With(drifted, "The operator cannot read the flow in the cluster.", "metadata", "kubecr")
	}
	return drifted
}

// shallow cuts off what is nested too deeply to be loaded as a workflow.
func shallow(value any, levels int) any {
	if _, depth := source.Measure(value); depth <= levels {
		return value
	}
	switch value := value.(type) {
	case []any:
		if levels > 0 {
			list := make([]any, len(value))
			for i, item := range value {
				list[i] = shallow(item, levels-1)
			}
			return list
		}
	case map[string]any:
		if levels > 0 {
			object := make(map[string]any, len(value))
			for key, item := range value {
				object[key] = shallow(item, levels-1)
			}
			return object
		}
	}
	return "(nested too deeply)"
}

// reconciler edits a part of the author's workflow, mine, until it means what the cluster's does.
type reconciler struct {
	form       Form
	normalizer normalizer
}

func (r reconciler) flow(mine, live map[string]any) map[string]any {
	live = withStart(live)
	root := r.object(grammar.Workflow, mine, live, scope{})
	if first := firstStateName(live); mine["start"] == nil && first != "" && root["start"] == first {
		delete(root, "start")
	}
	return root
}

// matches reports whether mine, once stored, means the same as live.
func (r reconciler) matches(s *grammar.Shape, mine, live any, in scope) bool {
	mine, _ = (&converter{Form: r.form}).value(s, mine, in)
	return equal(r.normalizer.value(s, mine), canonical.value(s, live))
}

func (r reconciler) value(s *grammar.Shape, mine, live any, in scope) any {
	if mine != nil && r.matches(s, mine, live, in) {
		return mine
	}
	myList, isList := mine.([]any)
	if liveList, ok := live.([]any); ok && isList && s.Kind == grammar.List {
		return r.list(s.Item, myList, liveList, in)
	}
	myObject, isObject := s.Long(mine)
	if liveObject, ok := s.Long(live); ok && isObject && s.Kind == grammar.Object {
		if s.Variant(myObject) != s.Variant(liveObject) {
			r.normalizer = canonical // the keys of the former type were removed, not lost
		}
		object := r.object(s, myObject, liveObject, in)
		if short := object[s.Short]; len(object) == 1 && s.IsShort(mine) && s.IsShort(short) && short != false {
			return short
		}
		return object
	}
	if s.Kind == grammar.Data || s.Kind == grammar.AnyData || s.Kind == grammar.Payload {
		return r.data(mine, live)
	}
	return forPeople.value(s, live)
}

func (r reconciler) list(item *grammar.Shape, mine, live []any, in scope) []any {
	var storedItems, leftOut []any
	for _, value := range mine {
		if _, keep := (&converter{Form: r.form}).value(item, value, in); keep {
			storedItems = append(storedItems, value)
		} else {
			leftOut = append(leftOut, value)
		}
	}
	list := make([]any, 0, len(live))
	for i, origin := range source.Align(storedItems, live, func(mine, live any) bool { return r.matches(item, mine, live, in) }) {
		switch {
		case live[i] == nil:
		case origin < 0:
			list = append(list, forPeople.value(item, live[i]))
		default:
			list = append(list, r.value(item, storedItems[origin], live[i], in))
		}
	}
	return append(list, leftOut...)
}

func (r reconciler) object(declared *grammar.Shape, mine, live map[string]any, in scope) map[string]any {
	s, c := declared.Variant(live), &converter{Form: r.form}
	sent, _ := c.object(declared, mine, in)
	object := make(map[string]any, len(mine))
	maps.Copy(object, mine)
	for key, value := range sent {
		if live[key] == nil && r.normalizer.entry(s, key, value) != nil {
			delete(object, key)
		}
	}
	for key, value := range live {
		switch f := s.Field(key); {
		case value == nil, r.normalizer.entryMatches(s, key, sent[key], value):
		case f == nil:
			object[key] = value
		case f.Shape == grammar.End && value == false:
			delete(object, key)
		case sent[key] == nil:
			object[key] = forPeople.value(f.Shape, value)
		default:
			object[key] = r.value(f.Shape, mine[key], value, c.scopeOf(declared, live, f, in))
		}
	}
	return object
}

// data keeps the digits that the operator rounded away next to an edit.
func (r reconciler) data(mine, live any) any {
	if equal(r.normalizer.value(grammar.Metadata, mine), live) {
		return mine
	}
	liveObject, ok := live.(map[string]any)
	if !ok {
		return live
	}
	object := make(map[string]any, len(liveObject))
	for key, value := range liveObject {
		object[key] = r.data(tree.Get(mine, key), value)
	}
	return object
}
