package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// instance is one execution of the main workflow or of a sub-flow.
type instance struct {
	*run
	workflow  *model.Workflow
	isSubflow bool
	id        string
	// data is changed in place, so whatever goes into it is a copy.
	data, input, constants any
	// variables are what an expression reads as $name.
	variables map[string]any
	headers   map[string]any

	// paths are the tasks that go from state to state. Branches and compensations add more.
	paths *group
	// compensable are the completed states that have a compensatedBy, the latest last.
	compensable []*model.State
	// joins counts, for each branch of a parallel state, how often it has ended and the state has not gone on.
	joins map[*model.State][]int
	// last is the state that was entered last.
	last *model.State
}

func (r *run) newInstance(w *model.Workflow) *instance {
	return &instance{run: r, workflow: w, id: r.evaluator.UUID(), headers: r.scenario.headers, paths: &group{}, joins: map[*model.State][]int{}}
}

var errTerminated = errors.New("an end terminated the instance")

// abortedError is the failure of an instance whose workflowExecTimeout expired.
type abortedError struct{ place string }

func (e *abortedError) Error() string {
	return e.place + ": workflowExecTimeout expired, and the runtime aborted the run."
}

// runInstance runs the task's instance to its end.
func (t *task) runInstance(input any, variables map[string]any) error {
	t.data, t.input, t.variables = t.budget.Copy(input), t.budget.Copy(input), t.budget.Copy(variables).(map[string]any)
	begin := func(t *task) error { return t.follow(t.workflow.Start.Target) }
	if t.workflow.Start.Target.Type.Value == model.EventState {
		var err error
		if begin, err = t.awaitStartEvent(); err != nil {
			return err
		}
	}
	if t.workflow.ExecTimeout == nil {
		return t.runPaths(begin)
	}
	span, _ := model.ParseDuration(t.workflow.ExecTimeout.Duration.Value)
	timedOut, err := t.within(span, func() error { return t.runPaths(begin) })
	if !timedOut {
		return err
	}
	t.state, t.paths = t.last, &group{}
	aborted := &abortedError{t.place()}
	// The instance is gone as soon as each compensation has ended or begun to wait.
	err = t.runAll(t.paths, append(t.compensations(), func(*task) error { return aborted })...)
	if errors.Is(err, errTerminated) {
		return aborted
	}
	return err
}

// runPaths returns when the instance completes or fails.
func (t *task) runPaths(begin func(*task) error) error {
	err := t.runAll(t.paths, begin)
	if errors.Is(err, errTerminated) {
		return nil
	}
	if err != nil || !t.hasOpenJoin() && !t.workflow.KeepActive.Value {
		return err
	}
	return t.suspend(&wait{})
}

// follow goes from state to state until it comes to an end.
func (t *task) follow(state *model.State) (err error) {
	for state != nil && err == nil {
		state, err = t.visit(state)
	}
	return t.unhandled(err)
}

func (t *task) enter(state *model.State) {
	const workPerState = 40
	t.budget.Spend(workPerState)
	t.state, t.last = state, state
	if !t.isSubflow {
		t.result.Path = append(t.result.Path, t.record(state.Name.Value).(string))
	}
}

// visit runs a state, and returns the next, or nil.
func (t *task) visit(state *model.State) (*model.State, error) {
	t.enter(state)
	if err := t.filter(state.InputFilter); err != nil {
		return nil, err
	}
	switch state.Type.Value {
	case model.SwitchState:
		exit, err := t.choose()
		if err != nil {
			return nil, err
		}
		return t.take(exit)
	case model.ParallelState:
		t.fork()
		return nil, nil
	case model.InjectState:
		if state.Data.IsSet() {
			t.data = t.merge(t.budget.Copy(state.Data.Value), t.data)
		}
		return t.leave(nil)
	case model.SleepState:
		return t.leave(t.sleep(state.Duration))
	case model.ForEachState:
		return t.leave(t.forEach())
	case model.EventState:
		return t.leave(t.awaitEvents())
	case model.CallbackState:
		return t.leave(t.callBack())
	}
	return t.leave(t.perform(state.Actions, &t.data))
}

// filter replaces the data with the result of a state's input or output filter.
func (t *task) filter(expression model.Text) error {
	if !expression.IsSet() {
		return nil
	}
	filtered, err := t.evaluate(expression, t.data)
	if err == nil {
		t.data = t.budget.Copy(filtered)
	}
	return err
}

// leave goes on from a state whose work has ended with an error, or with nil.
func (t *task) leave(err error) (*model.State, error) {
	if err != nil {
		if handler := t.handlerFor(err); handler != nil {
			return t.take(handler.Exit)
		}
		return nil, err
	}
	state := t.state
	if state.CompensatedBy.Target != nil {
		t.compensable = append(t.compensable, state)
	}
	if err := t.filter(state.OutputFilter); err != nil {
		return nil, err
	}
	if state.UsedForCompensation.Value && state.Transition == nil {
		return nil, nil // the runtime does not read the end of a compensation
	}
	if state.Transition == nil && state.End != nil && state.End.Compensate.Value {
		if err := t.compensate(); err != nil {
			return nil, err
		}
	}
	return t.take(state.Exit)
}

// take follows a transition or an end, and returns the next state, or nil.
func (t *task) take(exit model.Exit) (*model.State, error) {
	if exit.Transition == nil {
		return nil, t.end(exit.End)
	}
	t.produceAll(exit.Transition.Produce)
	if exit.Transition.Compensate.Value {
		return exit.Transition.Next.Target, t.compensate()
	}
	return exit.Transition.Next.Target, nil
}

func (t *task) end(end *model.End) error {
	if end == nil {
		return nil
	}
	if err := t.checkErrorMessage(); err != nil {
		return err
	}
	if t.produceAll(end.Produce); end.Terminate.Value {
		return errTerminated
	}
	return nil
}

// checkErrorMessage fails the run if the state's metadata.errorMessage gives a text.
func (t *task) checkErrorMessage() error {
	expression := t.state.ErrorMessage
	if strings.TrimSpace(expression.Value) == "" {
		return nil
	}
	if t.compile(model.Unwrap(expression.Value)).Invalid != nil {
		return t.fail("metadata.errorMessage is not an expression, which fails the run too: " + expression.Value)
	}
	value, err := t.evaluate(expression, t.data)
	if message, _ := value.(string); strings.TrimSpace(message) != "" {
		return t.fail(t.conceal(message))
	}
	return err
}

// compensate runs each compensation until it ends or waits. The runtime does not wait for one that does.
func (t *task) compensate() error {
	var turn wait
	t.spawn(t.paths, append(t.compensations(), func(*task) error { t.wake(&turn); return nil })...)
	return t.suspend(&turn)
}

func (t *task) compensations() []func(*task) error {
	var bodies []func(*task) error
	for _, state := range slices.Backward(t.compensable) {
		bodies = append(bodies, func(t *task) error { return t.follow(state.CompensatedBy.Target) })
	}
	return bodies
}

// runSubflow runs another workflow, and returns its data.
func (t *task) runSubflow(id string, input any) (any, error) {
	w := t.scenario.workflows[id]
	if w == nil {
		limit.Stop(fmt.Errorf("calls the sub-flow %q, which is not in the scenario. Add its file to scenario.subflows.%s",
			id, suggestion(id, slices.Collect(maps.Keys(t.scenario.workflows)))))
	}
	var variables map[string]any
	if t.item != nil {
		variables = map[string]any{t.state.IterationParam.Value: t.item.value}
	}
	subflow := t.newInstance(w)
	subflow.isSubflow, subflow.headers = true, t.headers
	err := t.runAll(&group{}, func(child *task) error {
		child.instance, child.state = subflow, nil
		return child.runInstance(input, variables)
	})
	if aborted, ok := errors.AsType[*abortedError](err); ok {
		t.warn("%s Its caller goes on as if it had completed.", aborted)
		return subflow.data, nil
	}
	if _, failed := errors.AsType[*failureError](err); failed {
		t.caution("onErrors does not catch the failure of a sub-flow. The runtime marks only the sub-flow as failed, and its caller stays active.")
	}
	return subflow.data, err
}
