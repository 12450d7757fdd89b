package project

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// runtimeID returns the id by which the runtime knows a workflow, or "" if that is not known.
func (p *Project) runtimeID(f *flow) string {
	switch {
	case f != p.main || p.config.Profile == GitOps:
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
		ids[p.runtimeID(f)] = f
	}
	delete(ids, "")
	return ids
}

func (p *Project) checkID(f *flow, ids map[string]*flow) []finding.Finding {
	if f != p.main && p.runtimeID(f) == "" {
		return []finding.Finding{errorAt(nil, idMissing, "has no id, which fails the build.")}
	}
	first, other := ids[p.runtimeID(f)], "the main workflow"
	if first == nil || first == f {
		return nil
	}
	if first != p.main {
		other = p.folder.display(first.path)
	}
	return []finding.Finding{errorAt(f.model.ID.Path, idRepeated, "%q is also the id of %s, which fails the build.", p.runtimeID(f), other)}
}

func (p *Project) checkSubFlowRefs(f *flow, ids map[string]*flow) []finding.Finding {
	if p.folder == nil || p.config.MoreFiles || len(p.refusals) > 0 { // the sub-flow may be elsewhere, or unreadable
		return nil
	}
	var findings []finding.Finding
	for action := range f.model.AllActions() {
		id := action.SubFlow.Value
		mayBeMain := p.runtimeID(p.main) == "" && (id == p.main.model.ID.Value || id == p.config.Name || p.main.model.ID.Unknown)
		if action.SubFlow.IsKnown() && ids[id] == nil && !mayBeMain {
			findings = append(findings, p.unknownSubFlow(f, action.SubFlow, slices.Collect(maps.Keys(ids))))
		}
	}
	return findings
}

func (p *Project) unknownSubFlow(f *flow, ref model.Text, ids []string) finding.Finding {
	hint := tree.Suggest(ref.Value, slices.DeleteFunc(ids, func(id string) bool { return id == p.runtimeID(f) }))
	for _, other := range p.flows[1:] {
		if isNamedAfter(other.path, ref.Value) && p.runtimeID(other) != "" {
			hint = tree.DidYouMean(p.runtimeID(other))
		}
	}
	if stray := p.strays[ref.Value]; stray != "" {
		hint = fmt.Sprintf(" %s has that id, but is not deployed from there. Move it to subflows/.", p.folder.display(stray))
	}
	return errorAt(ref.Path, subFlowUnknown, "%q is not the id of any workflow in the project.%s", ref.Value, hint).
		WithDetail("A sub-flow is a *.sw.yaml or *.sw.json file in subflows/, known by the id in it. It is never another SonataFlow resource.")
}

// isNamedAfter reports whether word is a workflow file's name, with or without its folder and extensions.
func isNamedAfter(file, word string) bool {
	stem := func(name string) string {
		stem, _, _ := strings.Cut(path.Base(name), ".sw.")
		return stem
	}
	return stem(file) == stem(word)
}
