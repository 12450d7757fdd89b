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

// id returns the id by which the runtime knows a workflow, or "" if that is not known.
func (p *Project) id(f *flow) string {
	switch {
	case f != p.flows[0] || p.config.Profile == GitOps:
		return f.model.ID.Value
	case p.config.Profile == "":
		return ""
	}
	return p.config.Name
}

// flowsByID has the first of the workflows that share an id.
func (p *Project) flowsByID() map[string]*flow {
	ids := map[string]*flow{}
	for _, f := range slices.Backward(p.flows) {
		ids[p.id(f)] = f
	}
	delete(ids, "")
	return ids
}

func (p *Project) checkID(f *flow, ids map[string]*flow) []finding.Finding {
	first, other := ids[p.id(f)], "the main workflow"
	if first == nil || first == f {
		return nil
	}
	if first != p.flows[0] {
		other = p.folder.display(first.path)
	}
	return []finding.Finding{errorAt(f.model.ID.Path, idRepeated, "%q is also the id of %s, which fails the build.", p.id(f), other)}
}

func (p *Project) checkSubFlowRefs(f *flow, ids map[string]*flow) []finding.Finding {
	if p.folder == nil || p.config.MoreFiles || len(p.refusals) > 0 { // the sub-flow may be elsewhere, or unreadable
		return nil
	}
	var findings []finding.Finding
	main := p.flows[0]
	for _, action := range actions(f.model) {
		id := action.SubFlow.Value
		mayBeMain := p.id(main) == "" && (id == main.model.ID.Value || id == p.config.Name || main.model.ID.Unknown)
		if action.SubFlow.IsKnown() && ids[id] == nil && !mayBeMain {
			findings = append(findings, p.unknownSubFlow(f, action.SubFlow, slices.Collect(maps.Keys(ids))))
		}
	}
	return findings
}

func (p *Project) unknownSubFlow(f *flow, ref model.Text, ids []string) finding.Finding {
	hint := suggest(ref.Value, slices.DeleteFunc(ids, func(id string) bool { return id == p.id(f) }))
	for _, other := range p.flows[1:] {
		if isNamedAfter(other.path, ref.Value) && p.id(other) != "" {
			hint = didYouMean(p.id(other))
		}
	}
	return errorAt(ref.Path, subFlowUnknown, "%q is not the id of any workflow in the project.%s", ref.Value, hint).
		WithDetail("A sub-flow is a file in subflows/, known by the id in it. It is never another SonataFlow resource.")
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
			findings = append(findings, p.checkBaseURL(f, function, defined)...)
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
