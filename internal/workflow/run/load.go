package run

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// loadedWorkflow is the model of a workflow, with what only a run needs of it.
type loadedWorkflow struct {
	*model.Workflow
	// correlations holds, for each type of event, the sorted names of the attributes in its correlation.
	correlations map[string][]string
	// These say that the runtime fails on data that does not match a schema.
	enforcesInputSchema, enforcesOutputSchema bool
}

// load returns a workflow that the runtime can build. Everything that a run reaches in it is defined.
func load(flow any, path tree.Path, target check.Target) (*loadedWorkflow, []finding.Finding) {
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
	return newLoadedWorkflow(document), nil
}

func newLoadedWorkflow(document *workflow.Document) *loadedWorkflow {
	w := &loadedWorkflow{Workflow: document.Model()}
	if len(w.Events) > 0 || w.InputSchema.IsSet() {
		flow := document.Flow(stored.Form{})
		w.correlations, w.enforcesInputSchema = readCorrelations(flow), isEnforced(flow["dataInputSchema"])
	}
	for _, extension := range tree.At[[]any](document.Extensions()) {
		if tree.Get(extension, "extensionid") == model.OutputSchema {
			w.enforcesOutputSchema = isEnforced(tree.Get(extension, "outputSchema"))
			break
		}
	}
	return w
}

func isEnforced(schema any) bool {
	fails, isSet := model.Boolean(tree.Get(schema, "failOnValidationErrors"))
	return schema != nil && (fails || !isSet)
}

// readCorrelations leaves out contextAttributeValue, which the runtime never compares.
func readCorrelations(flow map[string]any) map[string][]string {
	correlations := map[string][]string{}
	for _, definition := range tree.At[[]any](flow, "events") {
		var names []string
		for _, entry := range tree.At[[]any](definition, "correlation") {
			names = append(names, tree.At[string](entry, "contextAttributeName"))
		}
		if names != nil {
			slices.Sort(names)
			correlations[tree.At[string](definition, "type")] = names
		}
	}
	return correlations
}
