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
		w.eventTypes = append(w.eventTypes, ref.Target.Type.Value)
	}
	t.budget.Spend(10 * len(refs))
	if err := t.suspend(&w); err != nil {
		return 0, nil, err
	}
	return slices.Index(w.eventTypes, w.event.eventType), w.event, nil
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
	attributes := map[string]any{"specversion": "1.0", "id": t.evaluator.UUID(), "source": definition.Source.Value, "type": e.eventType}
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
