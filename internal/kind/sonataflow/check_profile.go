package sonataflow

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// checkProfile finds what the profile needs and lacks, and what it has and ignores.
func checkProfile(args kind.Arguments) []finding.Finding {
	var findings []finding.Finding
	ignored := func(block, effect, advice string) {
		if tree.HasContent(args[block]) && !tree.IsUnknown(args[block]) {
			findings = append(findings, finding.WarningAt(tree.PathOf(block), effect).WithDetail(advice).Named(blockIgnored))
		}
	}
	switch profileInEffect(args) {
	case rollout.Dev:
		const advice = "Remove the block, or use the preview or gitops profile."
		ignored("persistence", "is ignored in the dev profile: runs are kept in memory, and lost with the pod", advice)
		ignored("sink", "is ignored in the dev profile: produced events do not go there", advice)
		ignored("source", "is ignored in the dev profile: no events come from there", advice)
	case rollout.GitOps:
		ignored("resources", "is ignored in the gitops profile: the workflow reads its files from the image", "Remove the block, and build the files into the image.")
		if image := []string{"pod_template", "container", "image"}; tree.At[string](args, image...) == "" && !tree.IsUnknownAt(args, image...) {
			findings = append(findings, finding.ErrorAt(tree.PathOf(image...), "is required in the gitops profile, in which the operator builds nothing").
				WithDetail(`Set it to an image that you built from the workflow, or set profile = "preview".`).Named(missingImage))
		}
	}
	if tree.Get(args, "pod_template", "deploymentModel") == "knative" && slices.ContainsFunc(tree.At[[]any](args, "pod_template", "initContainers"), tree.HasContent) {
		findings = append(findings, finding.WarningAt(tree.PathOf("pod_template", "initContainers"), "are refused by Knative Serving as it is installed, so no pod starts").
			WithDetail("Enable kubernetes.podspec-init-containers in its config-features, and then ignore this finding.").Named(knativeInitContainers))
	}
	return findings
}
