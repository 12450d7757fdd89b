package run

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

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
