package run

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// await waits for one of some events. It returns its index, and the event as it arrived.
func (t *task) await(refs ...model.Ref[model.Event]) (int, *event, error) {
	var w wait
	for _, ref := range refs {
		w.kinds = append(w.kinds, ref.Target.Type.Value)
	}
	t.budget.Spend(10 * len(refs))
	if err := t.suspend(&w); err != nil {
		return 0, nil, err
	}
	return slices.Index(w.kinds, w.event.kind), w.event, nil
}

// payload returns what the workflow sees of an event: its data, or with dataOnly false the whole CloudEvent.
func (t *task) payload(e *event, definition *model.Event) any {
	if definition.DataOnly.Value {
		return t.budget.Copy(e.data)
	}
	whole := t.attributes(e, definition)
	if e.data != nil {
		whole["data"] = e.data
	}
	return t.budget.Copy(whole)
}

func (t *task) attributes(e *event, definition *model.Event) map[string]any {
	attributes := map[string]any{"specversion": "1.0", "id": t.evaluator.UUID(), "source": definition.Source.Value, "type": e.kind}
	maps.Copy(attributes, e.attributes)
	return attributes
}

// consume merges an event into the data.
func (t *task) consume(e *event, definition *model.Event, filter model.EventFilter) error {
	if !filter.UseData.Value {
		return nil
	}
	value, err := t.evaluateIfSet(filter.Data, t.payload(e, definition))
	if err != nil {
		return err
	}
	return t.store(filter.ToStateData, value, &t.data)
}

// withEventTimeout calls f under the state's eventTimeout, if it has one.
func (t *task) withEventTimeout(f func() error) (timedOut bool, err error) {
	if !t.state.EventTimeout.IsSet() {
		return false, f()
	}
	span, err := t.delay(t.state.EventTimeout)
	if err != nil {
		return false, err
	}
	if timedOut, err = t.within(span, f); timedOut {
		return true, t.timerFired()
	}
	return false, err
}

func (t *task) callBack() error {
	if err := t.perform(t.state.Actions, &t.data); err != nil {
		return err
	}
	_, err := t.withEventTimeout(func() error {
		return t.receive(&model.OnEvent{Events: []model.Ref[model.Event]{t.state.Event}, Filter: t.state.EventFilter})
	})
	return err
}

// receive consumes all events of an entry of onEvents, or one if the state is exclusive.
func (t *task) receive(entry *model.OnEvent) error {
	for missing := slices.Clone(entry.Events); len(missing) > 0; {
		index, event, err := t.await(missing...)
		if err != nil {
			return err
		}
		if err := t.consume(event, missing[index].Target, entry.Filter); err != nil || t.state.Exclusive.Value {
			return err
		}
		missing = slices.Delete(missing, index, index+1)
	}
	return nil
}

// awaitEvents runs an event state. With several entries in onEvents, the time-out covers their actions too.
func (t *task) awaitEvents() error {
	entries := t.state.OnEvents
	if len(entries) == 1 {
		if timedOut, err := t.withEventTimeout(func() error { return t.receive(entries[0]) }); timedOut || err != nil {
			return err
		}
		return t.perform(entries[0].Actions, &t.data)
	}
	_, err := t.withEventTimeout(func() error {
		if !t.state.Exclusive.Value {
			return t.runEveryEntry()
		}
		entry, definition, event, err := t.awaitFirstEntry()
		if err == nil {
			err = t.consume(event, definition, entry.Filter)
		}
		if err != nil {
			return err
		}
		return t.perform(entry.Actions, &t.data)
	})
	return err
}

func (t *task) runEveryEntry() error {
	var bodies []func(*task) error
	for _, entry := range t.state.OnEvents {
		bodies = append(bodies, func(t *task) error {
			if err := t.receive(entry); err != nil {
				return err
			}
			return t.perform(entry.Actions, &t.data)
		})
	}
	return t.runAll(&group{}, bodies...)
}

// awaitFirstEntry waits for any event of the state's onEvents.
func (t *task) awaitFirstEntry() (*model.OnEvent, *model.Event, *event, error) {
	var refs []model.Ref[model.Event]
	var owners []*model.OnEvent
	for _, entry := range t.state.OnEvents {
		refs = append(refs, entry.Events...)
		owners = append(owners, slices.Repeat([]*model.OnEvent{entry}, len(entry.Events))...)
	}
	index, event, err := t.await(refs...)
	if err != nil {
		return nil, nil, nil, err
	}
	return owners[index], refs[index].Target, event, nil
}

// awaitStartEvent waits for the event that creates the instance, and returns what the instance then does.
func (t *task) awaitStartEvent() (func(*task) error, error) {
	state := t.workflow.Start.Target
	if t.state = state; t.isSubflow {
		return nil, t.fail("a workflow that starts with an event cannot be called as a sub-flow.")
	}
	if !t.budget.Equal(t.data, map[string]any{}) {
		t.caution("scenario.input is not used. The data of the event that starts the workflow is its input.")
	}
	t.enter(state)
	entry, definition, event, err := t.awaitFirstEntry()
	if err != nil {
		return nil, err
	}
	t.headers = t.attributes(event, definition)
	if payload := t.payload(event, definition); payload != nil {
		t.data, t.input = payload, t.budget.Copy(payload)
	}
	return func(t *task) error {
		next, err := t.runStartEvent(entry)
		if err != nil {
			return t.unhandled(err)
		}
		return t.follow(next)
	}, nil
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

// chooseByEvent returns the way out of a switch state that has event conditions.
func (t *task) chooseByEvent() (exit model.Exit, err error) {
	conditions := t.state.EventConditions
	receive := func() error {
		refs := make([]model.Ref[model.Event], len(conditions))
		for i, condition := range conditions {
			refs[i] = condition.Event
		}
		index, event, err := t.await(refs...)
		if err != nil {
			return err
		}
		exit = conditions[index].Exit
		return t.consume(event, refs[index].Target, conditions[index].Filter)
	}
	if t.state.Default == nil {
		err = receive() // the runtime sets a timer only if there is a default to take
	} else {
		exit = t.state.Default.Exit
		_, err = t.withEventTimeout(receive)
	}
	return exit, err
}

// produceAll sends the events of a transition or an end. The runtime sends the last one first.
func (t *task) produceAll(events []*model.ProducedEvent) {
	for _, event := range slices.Backward(events) {
		t.produce(event, t.data)
	}
}

func (t *task) produce(event *model.ProducedEvent, input any) {
	data, attributes := input, any(map[string]any{})
	if event.Data.IsSet() {
		data = t.template(event.Data.Value, event.Data.Path, input)
	}
	if event.ContextAttributes.IsSet() {
		attributes = t.template(event.ContextAttributes.Value, event.ContextAttributes.Path, input)
	}
	t.result.Produced = append(t.result.Produced, ProducedEvent{event.Event.Target.Type.Value, t.record(data), t.record(attributes)})
}

// suggestType returns advice for an event whose type no workflow has, such as an event's name in place of its type.
func (r *run) suggestType(kind string) string {
	var kinds []string
	for _, id := range slices.Sorted(maps.Keys(r.scenario.workflows)) {
		for _, definition := range r.scenario.workflows[id].Events {
			kinds = append(kinds, definition.Type.Value)
		}
	}
	r.budget.Spend(40 * len(kinds))
	if slices.Contains(kinds, kind) {
		return ""
	}
	return " No event of the workflow has that type." + suggestion(kind, kinds)
}
