package run

import (
	"cmp"
	"container/heap"
	"maps"
	"math"
	"slices"
	"time"
)

// never is the deadline of a wait that has none.
const never = time.Duration(math.MaxInt64)

// later adds to a time, and stays short of never.
func later(now, span time.Duration) time.Duration { return now + min(span, never-1-now) }

// scheduler decides which task runs, and moves simulated time on when none can.
type scheduler struct {
	// now is the time since the start.
	now     time.Duration
	current *task
	// ready is a stack, because the runtime goes depth first.
	ready     []*task
	liveTasks int

	timers timers
	// waits holds the waits for each type of event, oldest first. Some may be over.
	waits map[string][]*wait
	count int

	// events are those that have not arrived, and upcoming counts them by type.
	events      []*event
	upcoming    map[string]int
	lastArrival time.Duration
}

// wait is one time that a task waits.
type wait struct {
	task *task
	// kinds are the types of event that end it.
	kinds   []string
	isSleep bool

	deadline time.Duration
	number   int

	isOver, timedOut bool
	event            *event
}

func newScheduler(events []*event) scheduler {
	s := scheduler{events: events, waits: map[string][]*wait{}, upcoming: map[string]int{}}
	for _, event := range events {
		s.upcoming[event.kind]++
	}
	return s
}

func (s *scheduler) register(w *wait) {
	s.count++
	if w.number, w.deadline = s.count, w.task.deadline; w.deadline != never {
		heap.Push(&s.timers, w)
	}
	for _, kind := range w.kinds {
		s.waits[kind] = append(s.waits[kind], w)
	}
}

func (s *scheduler) wake(w *wait) {
	if !w.isOver {
		w.isOver = true
		s.ready = append(s.ready, w.task)
	}
}

// schedule runs tasks until the root has ended, or nothing more can happen.
func (r *run) schedule(root *task) {
	for r.ready = append(r.ready, root); !root.isOver; {
		if last := len(r.ready) - 1; last >= 0 {
			next := r.ready[last]
			if r.ready = r.ready[:last]; !next.isOver {
				r.current = next
				next.proceed()
			}
			continue
		}
		switch timer := r.timers.first(); {
		case len(r.events) > 0 && (timer == nil || r.arrivesBefore(timer)):
			r.deliver()
		case timer != nil:
			r.now, timer.timedOut = timer.deadline, true
			r.wake(timer)
		default:
			return
		}
	}
}

// arrivesBefore reports whether the next event comes before a timer fires. An event with no time of its
// own comes as soon as it is awaited. Until then it lets time pass, unless it holds up one that is.
func (r *run) arrivesBefore(timer *wait) bool {
	next := r.events[0]
	switch {
	case next.after != nil:
		return later(r.lastArrival, *next.after) < timer.deadline
	case r.oldestWait(next.kind) != nil:
		return true
	case timer.isSleep:
		return false
	}
	r.budget.Spend(len(r.waits))
	for kind := range r.waits {
		if r.upcoming[kind] > 0 && r.oldestWait(kind) != nil {
			return true
		}
	}
	return false
}

func (s *scheduler) oldestWait(kind string) *wait {
	for len(s.waits[kind]) > 0 {
		if oldest := s.waits[kind][0]; !oldest.isOver {
			return oldest
		}
		s.waits[kind] = s.waits[kind][1:]
	}
	return nil
}

// deliver gives the next event to the instance that has waited longest for its type, and there to all who wait.
func (r *run) deliver() {
	next := r.events[0]
	r.events = r.events[1:]
	r.upcoming[next.kind]--
	if next.after != nil {
		r.now = max(r.now, later(r.lastArrival, *next.after))
	}
	r.lastArrival = r.now

	oldest := r.oldestWait(next.kind)
	if oldest == nil {
		r.warn("%s was lost: no state was waiting for it, and the runtime keeps no event for later.%s", next, r.suggestType(next.kind))
		return
	}
	r.budget.Spend(len(r.waits[next.kind]) / 16)
	for _, w := range slices.Backward(r.waits[next.kind]) {
		if !w.isOver && w.task.instance == oldest.task.instance {
			w.event = next
			r.wake(w)
		}
	}
}

// timers is a heap of waits, the earliest deadline first.
type timers []*wait

func (t timers) Len() int { return len(t) }
func (t timers) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(t[i].deadline, t[j].deadline), t[i].number-t[j].number) < 0
}
func (t timers) Swap(i, j int) { t[i], t[j] = t[j], t[i] }
func (t *timers) Push(w any)   { *t = append(*t, w.(*wait)) }
func (t *timers) Pop() any {
	last := (*t)[len(*t)-1]
	*t = (*t)[:len(*t)-1]
	return last
}

// first returns the earliest wait that is not over, or nil.
func (t *timers) first() *wait {
	for len(*t) > 0 {
		if !(*t)[0].isOver {
			return (*t)[0]
		}
		heap.Pop(t)
	}
	return nil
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
