package run

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// task is one line of execution: the way through the states, a branch, or an item of a foreach.
// It is a coroutine, so only one runs at a time, and it runs until it waits.
type task struct {
	*instance
	state *model.State
	// item is set inside a foreach state.
	item *item
	// deadline is when a wait of this task is cut short.
	deadline time.Duration

	body   func(*task)
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	isOver bool
}

// The errors with which a wait ends early.
var (
	errDeadline = errors.New("a time-out expired")
	errWaiting  = errors.New("the task was still waiting when it was cancelled")
)

// maxTasks bounds the memory that waiting tasks hold.
const maxTasks = 10_000

var errTasks = fmt.Errorf("more than %d branches, items and sub-flows are in progress at once", maxTasks)

func (r *run) newTask(in *instance, state *model.State, body func(*task)) *task {
	const workPerTask = 300
	r.budget.Spend(workPerTask)
	return &task{instance: in, state: state, deadline: never, body: body}
}

// proceed runs the task until it waits or ends.
func (t *task) proceed() {
	if t.resume == nil {
		if t.liveTasks++; t.liveTasks > maxTasks {
			limit.Stop(errTasks)
		}
		t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
			t.yield = yield
			t.body(t)
			t.isOver = true
			t.liveTasks--
		})
	}
	t.resume()
}

// cancel ends the task. If it is waiting, the wait returns errWaiting.
func (t *task) cancel() {
	t.isOver = true
	if t.stop != nil {
		t.stop()
	}
}

// suspend returns when the scheduler ends a wait.
func (t *task) suspend(w *wait) error {
	w.task = t
	t.register(w)
	if !t.yield(struct{}{}) {
		w.isOver = true
		return errWaiting
	}
	if w.timedOut {
		return errDeadline
	}
	return nil
}

// within calls f, whose waits end once a time has passed, and reports whether they did.
func (t *task) within(span time.Duration, f func() error) (timedOut bool, err error) {
	outer, own := t.deadline, later(t.now, span)
	t.deadline = min(outer, own)
	err = f()
	t.deadline = outer
	if errors.Is(err, errDeadline) && own < outer {
		return true, nil
	}
	return false, err
}

// group is a set of tasks that another waits for.
type group struct {
	tasks   []*task
	pending int
	err     error
	done    wait
}

// spawn starts tasks in the task's state. They run in order, each until it waits, before any other.
func (t *task) spawn(g *group, bodies ...func(*task) error) {
	for _, body := range slices.Backward(bodies) {
		child := t.newTask(t.instance, t.state, func(child *task) {
			if err := body(child); g.err == nil {
				g.err = err
			}
			if g.pending--; g.pending == 0 || g.err != nil {
				t.wake(&g.done)
			}
		})
		g.tasks, g.pending = append(g.tasks, child), g.pending+1
		t.ready = append(t.ready, child)
	}
}

// runAll runs tasks until all have ended, or one has returned an error, and then cancels the others.
// They may add more to the group.
func (t *task) runAll(g *group, bodies ...func(*task) error) error {
	defer func() {
		for _, child := range g.tasks {
			child.cancel()
		}
	}()
	t.spawn(g, bodies...)
	if err := t.suspend(&g.done); err != nil {
		return err
	}
	return g.err
}
