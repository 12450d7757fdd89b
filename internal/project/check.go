package project

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
)

// Check returns what is wrong between the project's files, and inside its sub-flows.
// The caller checks Workflow itself, since that depends on the rest of the resource.
func (p *Project) Check() []finding.Finding {
	var findings []finding.Finding
	defined, ids := p.definedProperties(), p.flowsByID()
	baseURLs := &baseURLCheck{project: p, defined: defined, checked: map[string]bool{}}
	clientNames := &clientNameCheck{project: p, defined: defined, packages: map[string][]client{}}
	for _, f := range p.flows {
		if f != p.main {
			findings = append(findings, f.atArgument(f.document.Check(check.Options{Target: check.SubFlow}))...)
		}
		own := slices.Concat(f.broken, p.checkID(f, ids), p.checkSubFlowRefs(f, ids), clientNames.check(f), p.checkCalls(f, baseURLs), checkSecrets(f, defined), p.checkAuth(f))
		findings = append(findings, f.atArgument(f.document.Locate(own...))...)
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

// checkCalls checks each call of an OpenAPI operation, and at the first call of a function the function itself.
func (p *Project) checkCalls(f *flow, baseURLs *baseURLCheck) []finding.Finding {
	var findings []finding.Finding
	seen := map[*binding]bool{}
	for action := range f.model.AllActions() {
		if action.Call == nil {
			continue
		}
		b := f.bindings[action.Call.Function.Target]
		switch {
		case b == nil:
		case b.operation == nil && !seen[b]:
			findings = append(findings, p.unknownOperation(b)...)
		case b.operation != nil:
			if !seen[b] {
				findings = append(findings, baseURLs.check(f, b)...)
			}
			findings = append(findings, checkArguments(f, action.Call, b)...)
		}
		seen[b] = true
	}
	return findings
}

func (p *Project) unknownOperation(b *binding) []finding.Finding {
	if len(b.spec.operations.unresolved) > 0 {
		return nil // it may be behind one of these
	}
	ids := slices.Sorted(maps.Keys(b.spec.operations.byID))
	hint := tree.Suggest(b.id, ids)
	if hint == "" && len(ids) > 0 && len(ids) <= maxListed {
		hint = " It has " + quoteAll(ids) + "."
	}
	unknown := errorAt(b.function.Operation.Path, operationUnknown,
		"names the operationId %q, which %s does not have, so every call fails.%s", b.id, p.folder.display(b.spec.path), hint)
	if line := lineOfOperationID(b.spec.text, b.id); line > 0 {
		unknown.Detail = fmt.Sprintf("Line %d has that id, where it does not count. An operation stands under paths, a path and a method "+
			"in small letters. Of two equal keys, only the later counts.", line)
	}
	return []finding.Finding{unknown}
}

// lineOfOperationID returns 0 unless a line of a specification gives something that operationId.
func lineOfOperationID(text, id string) int {
	found := regexp.MustCompile(`(?m)^[\s{"']*operationId["']?\s*:\s*["']?` + regexp.QuoteMeta(id) + `["',\s]`).FindStringIndex(text)
	if found == nil {
		return 0
	}
	return 1 + strings.Count(text[:found[1]-1], "\n")
}
