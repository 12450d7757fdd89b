package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// Check returns what is wrong between the project's files, and inside its sub-flows.
// The caller checks Workflow itself, since that depends on the rest of the resource.
func (p *Project) Check() []finding.Finding {
	var findings []finding.Finding
	defined, ids := p.definedProperties(), p.flowsByID()
	for _, f := range p.flows {
		if f != p.flows[0] {
			findings = append(findings, f.attributed(f.document.Check(check.Options{Target: check.SubFlow}))...)
		}
		own := slices.Concat(f.broken, p.checkID(f, ids), p.checkSubFlowRefs(f, ids), p.checkCalls(f, defined), checkSecrets(f, defined))
		findings = append(findings, f.attributed(f.document.Locate(own...))...)
	}
	findings = append(findings, p.findings...)
	findings = append(findings, p.checkPlaceholders(defined)...)
	findings = append(findings, p.checkOverridden()...)
	findings = append(findings, p.checkProfileFile()...)

	// Several functions may meet one broken file.
	seen := map[string]bool{}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		repeated := seen[f.Summary]
		seen[f.Summary] = true
		return repeated
	})
}

func actions(workflow *model.Workflow) []*model.Action {
	var all []*model.Action
	for _, state := range workflow.States {
		all = slices.AppendSeq(all, state.AllActions())
	}
	return all
}

func (p *Project) checkCalls(f *flow, defined *definedProperties) []finding.Finding {
	var findings []finding.Finding
	checked := map[*model.Function]bool{}
	for _, action := range actions(f.model) {
		if action.Call == nil || f.bindings[action.Call.Function.Target] == nil {
			continue
		}
		function := action.Call.Function.Target
		b := f.bindings[function]
		switch {
		case checked[function]:
		case b.operation != nil:
			findings = append(findings, p.checkBaseURL(f, b, defined)...)
		case len(b.spec.operations.unresolved) == 0:
			hint := cmp.Or(suggest(b.id, slices.Collect(maps.Keys(b.spec.operations.byID))), listIDs(b.spec.operations))
			findings = append(findings, errorAt(function.Operation.Path, operationUnknown,
				"names the operationId %q, which %s does not have, so every call fails.%s", b.id, p.folder.display(b.spec.path), hint))
		}
		if checked[function] = true; b.operation != nil {
			findings = append(findings, checkArguments(f, action.Call, b)...)
		}
	}
	return findings
}

// listIDs returns a sentence with all operationIds, if they are few.
func listIDs(o *operations) string {
	if len(o.byID) == 0 || len(o.byID) > maxListed {
		return ""
	}
	return fmt.Sprintf(" It has %s.", quoteAll(slices.Sorted(maps.Keys(o.byID))))
}
