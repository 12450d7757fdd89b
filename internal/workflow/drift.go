package workflow

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// Drifted returns the document as it would have to read to describe the cluster's
// flow and header: text if it was text, and a tree otherwise. Only what differs in
// meaning is changed, so a plan shows the edit and nothing else.
func (d *Document) Drifted(live map[string]any, header map[string]string) any {
	live, _ = shallow(live, source.MaxDepth).(map[string]any)
	root := canonical.reconcileFlow(d.root, live)
	if spelledByOperator(workflowShape, live) {
		// What the operator lost is no part of the edit.
		if lossless := afterRewrite.reconcileFlow(d.root, live); Holds(storableObject(workflowShape, lossless, false), live) {
			root = lossless
		}
	}
	own := d.Header()
	for _, key := range HeaderKeys {
		value, wanted := header[key]
		if current, set := own[key]; wanted && (!set || current != value) {
			root[key] = value
		} else if set && !wanted {
			delete(root, key)
		}
	}
	if d.file == nil {
		return root
	}
	return d.file.Rewrite(root)
}

// shallow cuts off what is nested too deeply for Load.
func shallow(value any, levels int) any {
	if _, depth := measure(value); depth <= levels {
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

func (sp spelling) reconcileFlow(mine, live map[string]any) map[string]any {
	live = withStart(live)
	root := sp.reconcileObject(workflowShape, mine, live)
	if first := firstStateName(live); mine["start"] == nil && first != "" && root["start"] == first {
		delete(root, "start")
	}
	return root
}

// reconcile returns mine, changed as little as it takes to mean what live means.
func (sp spelling) reconcile(s *shape, mine, live any) any {
	if mine != nil && sp.valueMatches(s, mine, live) {
		return mine
	}
	myList, isList := mine.([]any)
	if liveList, ok := live.([]any); ok && isList && s.kind == listKind {
		return sp.reconcileList(s.item, myList, liveList)
	}
	myObject, isObject := s.long(mine)
	if liveObject, ok := s.long(live); ok && isObject && s.kind == objectKind {
		if s.variant(myObject) != s.variant(liveObject) {
			sp = canonical // the keys of the former type were removed, not lost
		}
		object := sp.reconcileObject(s.variant(liveObject), myObject, liveObject)
		if short := object[s.short]; len(object) == 1 && s.isShort(mine) && s.isShort(short) && short != false {
			return short
		}
		return object
	}
	if s.kind == dataKind || s.kind == payloadKind {
		return sp.reconcileData(mine, live)
	}
	return forPeople.value(s, live)
}

func (sp spelling) reconcileList(item *shape, mine, live []any) []any {
	list := make([]any, 0, len(live))
	for i, origin := range source.Align(mine, live, func(mine, live any) bool { return sp.valueMatches(item, mine, live) }) {
		switch {
		case live[i] == nil:
		case origin < 0:
			list = append(list, forPeople.value(item, live[i]))
		default:
			list = append(list, sp.reconcile(item, mine[origin], live[i]))
		}
	}
	return list
}

func (sp spelling) reconcileObject(s *shape, mine, live map[string]any) map[string]any {
	object := make(map[string]any, len(mine))
	maps.Copy(object, mine)
	for key, value := range mine {
		leftOut := s.closed && s.field(key) == nil
		if live[key] == nil && !leftOut && sp.entry(s, key, value) != nil {
			delete(object, key)
		}
	}
	for key, value := range live {
		switch f := s.field(key); {
		case value == nil, sp.entryMatches(s, key, mine[key], value):
		case f == nil:
			object[key] = value
		case f.shape == endShape && value == false:
			delete(object, key)
		case f.shape == endShape && mine[key] == false:
			object[key] = forPeople.value(f.shape, value)
		default:
			object[key] = sp.reconcile(f.shape, mine[key], value)
		}
	}
	return object
}

// reconcileData keeps the digits that the operator rounded away next to an edit.
func (sp spelling) reconcileData(mine, live any) any {
	if sp.valueMatches(metadata, mine, live) {
		return mine
	}
	liveObject, ok := live.(map[string]any)
	if !ok {
		return live
	}
	object := make(map[string]any, len(liveObject))
	for key, value := range liveObject {
		object[key] = sp.reconcileData(tree.Get(mine, key), value)
	}
	return object
}
