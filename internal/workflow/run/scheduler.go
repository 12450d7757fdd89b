package run

import (
	"container/heap"
	"math"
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
	// waitCount numbers the waits, so that of two timers with one deadline the older fires first.
	waitCount int

	// events are those that have not arrived, and upcoming counts them by type.
	events      []*event
	upcoming    map[string]int
	lastArrival time.Duration
}

// wait is one time that a task waits.
type wait struct {
	task *task
	// An event of one of eventTypes ends it.
	eventTypes []string
	isSleep    bool

	deadline time.Duration
	number   int

	isOver, timedOut bool
	event            *event
}

func newScheduler(events []*event) scheduler {
	s := scheduler{events: events, waits: map[string][]*wait{}, upcoming: map[string]int{}}
	for _, event := range events {
		s.upcoming[event.eventType]++
	}
	return s
}

func (s *scheduler) register(w *wait) {
	s.waitCount++
	w.number, w.deadline = s.waitCount, w.task.deadline
	if w.deadline != never {
		heap.Push(&s.timers, w)
	}
	for _, eventType := range w.eventTypes {
		s.waits[eventType] = append(s.waits[eventType], w)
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
	r.ready = append(r.ready, root)
	for !root.isOver {
		if last := len(r.ready) - 1; last >= 0 {
			next := r.ready[last]
			r.ready = r.ready[:last]
			if !next.isOver {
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
