package run

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// arrivesBefore reports whether the next event comes before a timer fires. An event with no time of its
// own comes as soon as it is awaited. Until then it lets time pass, unless it holds up one that is.
func (r *run) arrivesBefore(timer *wait) bool {
	next := r.events[0]
	switch {
	case next.after != nil:
		return later(r.lastArrival, *next.after) < timer.deadline
	case r.oldestWait(next.eventType) != nil:
		return true
	case timer.isSleep:
		return false
	}
	r.budget.Spend(len(r.waits))
	for eventType := range r.waits {
		if r.upcoming[eventType] > 0 && r.oldestWait(eventType) != nil {
			return true
		}
	}
	return false
}

func (s *scheduler) oldestWait(eventType string) *wait {
	for len(s.waits[eventType]) > 0 {
		if oldest := s.waits[eventType][0]; !oldest.isOver {
			return oldest
		}
		s.waits[eventType] = s.waits[eventType][1:]
	}
	return nil
}

// deliver gives the next event to all who wait for its type, in each instance that it reaches.
func (r *run) deliver() {
	next := r.events[0]
	r.events = r.events[1:]
	r.upcoming[next.eventType]--
	if next.after != nil {
		r.now = max(r.now, later(r.lastArrival, *next.after))
	}
	r.lastArrival = r.now

	if r.oldestWait(next.eventType) == nil {
		r.warn("%s was lost: no state was waiting for it, and the runtime keeps no event for later.%s", next, r.suggestType(next.eventType))
		return
	}
	for _, w := range slices.Backward(r.recipientsOf(next)) {
		w.event = next
		r.wake(w)
	}
}

// suggestType returns advice for an event whose type no workflow has, such as an event's name in place of its type.
func (r *run) suggestType(eventType string) string {
	var eventTypes []string
	for _, id := range slices.Sorted(maps.Keys(r.scenario.workflows)) {
		for _, definition := range r.scenario.workflows[id].Events {
			eventTypes = append(eventTypes, definition.Type.Value)
		}
	}
	r.budget.Spend(40 * len(eventTypes))
	if slices.Contains(eventTypes, eventType) {
		return ""
	}
	return " No event of the workflow has that type." + tree.Suggest(eventType, eventTypes)
}
