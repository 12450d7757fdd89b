package run

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// The CloudEvent attributes with which a sender names an instance.
const (
	instanceIDAttribute  = "kogitoprocrefid"
	businessKeyAttribute = "kogitobusinesskey"
)

// recipientsOf returns the waits that an event ends, oldest first. Some instance must be waiting for its type.
func (r *run) recipientsOf(e *event) []*wait {
	var recipients []*wait
	var refusal string
	for _, w := range r.waits[e.eventType] {
		r.budget.Spend(1)
		if w.isOver {
			continue
		}
		if refusal = w.task.offer(e); refusal == "" {
			recipients = append(recipients, w)
		}
	}
	if recipients == nil {
		r.warn("%s was ignored: %s.", e, refusal)
	}
	return recipients
}

// offer returns why an event does not reach the instance, or "" if it does. Like the runtime's
// ProcessEventDispatcher, it goes by the first that applies of correlation, id and business key.
// It warns where the event gets through on an assumption, or against what its correlation suggests.
func (in *instance) offer(e *event) (refusal string) {
	id, businessKey := e.attributes[instanceIDAttribute], e.attributes[businessKeyAttribute]
	switch {
	case in.awaitsStartEvent():
		if id != nil {
			return "an event with " + instanceIDAttribute + " starts no instance"
		}
	case in.correlatesWithStartEvent(e):
		if in.isSubflow {
			return "its correlation selects the instance that the start event created, and a sub-flow is another instance"
		}
	case id != nil:
		if id != in.id {
			return fmt.Sprintf("its %s is not the id of the instance that waits, which is %q", instanceIDAttribute, in.id)
		}
	case businessKey != nil:
		if in.isSubflow || in.startEvent != nil && businessKey != in.startEvent.attributes[businessKeyAttribute] {
			return "the instance that waits was not started with its " + businessKeyAttribute
		}
		if in.startEvent == nil {
			in.warn("%s has a %s. This run takes it that the request had the same businessKey. If not, the runtime ignores the event.", e, businessKeyAttribute)
		}
	case in.workflow.Correlations[e.eventType] != nil:
		in.warn("%s does not have the correlation values of an event that started the workflow. "+
			"The runtime does not drop it for that, but gives it to every instance that waits for its type.", e)
	}
	return ""
}

func (in *instance) awaitsStartEvent() bool {
	return !in.isSubflow && in.startEvent == nil && in.workflow.Start.Target.Type.Value == model.EventState
}

// correlatesWithStartEvent reports whether an event's correlation has the names and values of the start
// event's. The runtime records no other, so an instance that a request started has none.
func (in *instance) correlatesWithStartEvent(e *event) bool {
	names := in.workflow.Correlations[e.eventType]
	in.budget.Spend(len(names))
	return names != nil && in.startEvent != nil && slices.Equal(names, in.main.Correlations[in.startEvent.eventType]) &&
		!slices.ContainsFunc(names, func(name string) bool { return e.attributes[name] != in.startEvent.attributes[name] })
}
