package sonataflow

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkSourceRefs finds a source with no ref, on which the operator panics. The dev profile reads no sources.
func checkSourceRefs(args kind.Arguments, profile string) []finding.Finding {
	var findings []finding.Finding
	for i, source := range tree.At[[]any](args, "source") {
		if profile != rollout.Dev && !tree.IsUnknown(source) && tree.Get(source, "ref") == nil {
			findings = append(findings, finding.ErrorAt(tree.PathOf("source").Index(i), "has no ref, which makes the operator panic").
				WithDetail("A uri is not enough. Add a ref block that names a Knative Broker.").Named(sourceWithoutRef))
		}
	}
	return findings
}

// checkUnusedSources finds the sources from which the operator routes nothing.
func checkUnusedSources(args kind.Arguments, document *workflow.Document) []finding.Finding {
	sources := tree.At[[]any](args, "source")
	if len(sources) == 0 {
		return nil
	}
	var consumed []string
	allKnown := true
	for _, event := range document.Model().Events {
		allKnown = allKnown && !event.Type.Unknown
		if event.Kind.Value != model.Produced {
			consumed = append(consumed, event.Type.Value)
		}
	}
	var findings []finding.Finding
	for i, source := range sources {
		at := tree.PathOf("source").Index(i)
		if eventType, ok := tree.Get(source, "event_type").(string); ok && allKnown && !slices.Contains(consumed, eventType) {
			problem := tree.Quote(eventType) + " is the type of no event that the flow consumes, so nothing comes from this source." + tree.Suggest(eventType, consumed)
			findings = append(findings, finding.WarningAt(at.Key("event_type"), problem).
				WithDetail("It must be the type, and not the name, of an entry in events.").Named(unusedSource))
		}
		if ref := tree.At[kind.Arguments](source, "ref"); ref != nil {
			if problem := platform.BrokerProblem(ref["api_version"], ref["kind"]); problem != "" {
				findings = append(findings, finding.WarningAt(at.Key("ref"), problem+", so the operator skips it and nothing comes from this source").Named(unusedSource))
			}
		}
	}
	return findings
}
