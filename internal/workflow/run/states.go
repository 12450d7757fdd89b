package run

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// follow goes from state to state until it comes to an end. It begins with what the step before it
// returned: the next state, or an error that no handler caught.
func (t *task) follow(state *model.State, err error) error {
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
	t.produceAll(end.Produce)
	if end.Terminate.Value {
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
		bodies = append(bodies, func(t *task) error { return t.follow(state.CompensatedBy.Target, nil) })
	}
	return bodies
}
