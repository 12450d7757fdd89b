package run

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// awaitStartEvent waits for the event that creates the instance, and returns what the instance then does.
func (t *task) awaitStartEvent() (func(*task) error, error) {
	state := t.workflow.Start.Target
	t.state = state
	if t.isSubflow {
		return nil, t.fail("a workflow that starts with an event cannot be called as a sub-flow.")
	}
	if !tree.Equal(t.data, map[string]any{}) {
		t.caution("scenario.input is not used. The data of the event that starts the workflow is its input.")
	}
	t.enter(state)
	entry, definition, event, err := t.awaitFirstEntry()
	if err != nil {
		return nil, err
	}
	t.startEvent, t.headers = event, t.attributes(event, definition)
	if payload := t.payload(event, definition); payload != nil {
		t.data, t.input = payload, t.budget.Copy(payload)
	}
	return func(t *task) error { return t.follow(t.runStartEvent(entry)) }, nil
}

func (t *task) runStartEvent(entry *model.OnEvent) (*model.State, error) {
	if err := t.filterStartEvent(entry.Filter); err != nil {
		return nil, err
	}
	needsAll := !t.state.Exclusive.Value
	var err error
	if !needsAll || len(entry.Events) == 1 {
		err = t.perform(entry.Actions, &t.data)
	}
	if err == nil && needsAll && (len(entry.Events) > 1 || len(t.state.OnEvents) > 1) {
		t.caution("each event starts an instance of its own, so with exclusive: false none gets past this state.")
		return nil, t.suspend(&wait{})
	}
	return t.leave(err)
}

// filterStartEvent applies the filter of a start event, whose data replaces the workflow's.
func (t *task) filterStartEvent(filter model.EventFilter) error {
	if !filter.UseData.Value {
		t.data = map[string]any{}
		return nil
	}
	if err := t.filter(filter.Data); err != nil || !filter.ToStateData.IsSet() {
		return err
	}
	value := t.data
	t.data = map[string]any{}
	return t.assign(filter.ToStateData, value, &t.data)
}
