package run

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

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
