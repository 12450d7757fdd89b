// Package run simulates a workflow on a scenario, as SonataFlow's Java runtime would run it.
//
// A run is a pure function of the two. It reads no file, network, clock or environment, and where
// it would have to guess, it stops with an error that says what to add.
package run

import (
	"errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/eval"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// Workflow runs a flow, as workflow.Load takes it, on a scenario. A workflow that fails is a
// result. The findings are errors that keep it from having one, and begin with "flow" or "scenario".
func Workflow(flow, scenarioTree any) (*Result, []finding.Finding) {
	main, findings := load(flow, tree.PathOf("flow"), check.Runtime)
	scenario, scenarioFindings := readScenario(scenarioTree, main)
	if findings = append(findings, scenarioFindings...); len(findings) > 0 {
		return nil, findings
	}
	r := &run{
		scheduler: newScheduler(scenario.events), scenario: scenario, main: main,
		warned: map[string]bool{}, callCounts: map[string]int{}, secrets: map[string]bool{}, switches: map[*model.State][]choice{},
	}
	r.evaluator = eval.New(&r.budget)
	if err := limit.Catch(r.execute); err != nil {
		return nil, []finding.Finding{finding.ErrorAt(tree.PathOf("flow"), r.explain(err))}
	}
	return &r.result, nil
}

// run is the state of one simulation.
type run struct {
	scheduler
	scenario  *scenario
	main      *model.Workflow
	budget    limit.Budget
	evaluator *eval.Evaluator

	result     Result
	resultSize int
	warned     map[string]bool
	callCounts map[string]int
	// startEvent is the event that has created the main instance, if one has.
	startEvent *event
	// secrets are the values of the properties that have been read.
	secrets map[string]bool
	// These two cache the results of choicesInOrder and inflow.
	switches map[*model.State][]choice
	inflows  map[*model.State]int
}

func (r *run) execute() {
	main, outcome := r.newInstance(r.main), errWaiting
	root := r.newTask(main, nil, func(t *task) { outcome = t.runInstance(r.scenario.input, r.scenario.variables) })
	defer root.cancel()
	r.schedule(root)

	switch {
	case outcome == nil:
		r.result.Status = Completed
	case errors.Is(outcome, errWaiting):
		r.result.Status = Waiting
	default:
		r.result.Status, r.result.Error = Failed, outcome.Error()
	}
	for _, event := range r.events {
		r.warn("%s was never consumed: the run had ended.", event)
	}
	r.result.Output = r.record(main.data)
}
