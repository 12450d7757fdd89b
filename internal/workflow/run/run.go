// Package run simulates a workflow on a scenario, as SonataFlow's Java runtime would run it.
//
// A run is a pure function of the two. It reads no file, network, clock or environment, and where
// it would have to guess, it stops with an error that says what to add.
package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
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

// load returns the model of a workflow that the runtime can build. Everything that a run reaches in it is defined.
func load(flow any, path tree.Path, target check.Target) (*model.Workflow, []finding.Finding) {
	document, findings := workflow.Load(flow)
	if document != nil {
		findings = slices.DeleteFunc(document.Check(check.Options{Target: target}), func(f finding.Finding) bool { return f.Warning })
		for _, key := range []string{"functions", "events", "errors", "constants", "timeouts"} {
			if _, isFileName := document.Includes()[key]; isFileName {
				findings = append(findings, finding.Finding{
					Summary: "has the name of a file for " + key + ", and a run reads no file.",
					Detail:  fmt.Sprintf(`Put its content there: merge(yamldecode(file("orders.sw.yaml")), { %s = yamldecode(file(…)) })`, key),
				})
			}
		}
	}
	for i, f := range findings {
		findings[i] = finding.ErrorAt(path, f.Summary).WithDetail(f.Detail)
	}
	if len(findings) > 0 {
		return nil, findings
	}
	return document.Model(), nil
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
	// secrets are the values of the properties that have been read.
	secrets map[string]bool
	// These two cache choicesInOrder and inflow.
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

// explain writes the reason for which the run was stopped as a message that names the state.
func (r *run) explain(stop error) string {
	text := r.current.place() + ": " + stop.Error()
	if !strings.HasSuffix(text, "?") {
		text = strings.TrimSuffix(text, ".") + "."
	}
	isEndless := errors.Is(stop, limit.ErrWork) || errors.Is(stop, errResultSize)
	if path := r.result.Path; isEndless && len(path) > len(r.main.States) {
		const shown = 6
		text += fmt.Sprintf(" It visited %d states, the last being %s. If that is a retry or a poll, give the function a last outcome that ends it.",
			len(path), strings.Join(path[max(len(path)-shown, 0):], ", "))
	}
	return text
}

// warn adds a warning, unless the result has it already.
func (r *run) warn(format string, arguments ...any) {
	const workToWarn = 40
	r.budget.Spend(workToWarn)
	if text := fmt.Sprintf(format, arguments...); !r.warned[text] {
		r.warned[text] = true
		r.record(text)
		r.result.Warnings = append(r.result.Warnings, text)
	}
}

// suggestion returns a sentence, with a space before it, that names the candidate closest to a word.
func suggestion(word string, candidates []string) string {
	if closest, found := tree.Closest(word, candidates); found {
		return fmt.Sprintf(" Did you mean %q?", closest)
	}
	return ""
}
