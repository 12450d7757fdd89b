package run

import (
	"errors"
	"fmt"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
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
	t.data, t.input = t.budget.Copy(input), t.budget.Copy(input)
	t.constants, t.variables = t.budget.Copy(t.workflow.Constants.Value), t.budget.Copy(variables).(map[string]any)
	begin := func(t *task) error { return t.follow(t.workflow.Start.Target, nil) }
	if t.workflow.Start.Target.Type.Value == model.EventState {
		var err error
		if begin, err = t.awaitStartEvent(); err != nil {
			return err
		}
	}
	if t.workflow.EnforcesInputSchema {
		t.warnOfSchema("input", "dataInputSchema")
	}
	err := t.runWithinExecTimeout(begin)
	if err == nil && t.workflow.EnforcesOutputSchema {
		t.warnOfSchema("output", "outputSchema")
	}
	return err
}

// warnOfSchema says that the runtime may refuse data that this run has let pass.
func (in *instance) warnOfSchema(data, key string) {
	if in.isSubflow {
		data += fmt.Sprintf(" of the sub-flow %q", in.workflow.ID.Value)
	}
	in.warn("The %s was not checked against %s, because a run reads no file. The runtime fails if it does not match.", data, key)
}

// runWithinExecTimeout is runPaths, but aborts the instance when its workflowExecTimeout expires.
func (t *task) runWithinExecTimeout(begin func(*task) error) error {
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
