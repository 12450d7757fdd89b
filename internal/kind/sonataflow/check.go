package sonataflow

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/pod"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/project"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
)

// The names of the findings about the resource around the flow.
const (
	blockIgnored          = "block-ignored"
	deprecatedProfile     = "deprecated-profile"
	headerOverridden      = "header-overridden"
	imageUnchanged        = "image-unchanged"
	invalidServiceName    = "invalid-service-name"
	knativeInitContainers = "knative-init-containers"
	missingImage          = "missing-image"
	noJobsService         = "no-jobs-service"
	noRegistry            = "no-registry"
	previewRebuilds       = "preview-rebuilds"
	unusedSource          = "unused-source"

	// sourceWithoutRef guards the operator, and cannot be ignored.
	sourceWithoutRef = "source-without-ref"
)

var findingNames = append(slices.Concat(check.Names(), project.FindingNames()),
	blockIgnored, deprecatedProfile, headerOverridden, imageUnchanged, pod.Invalid, invalidServiceName,
	knativeInitContainers, missingImage, noJobsService, noRegistry, previewRebuilds, unusedSource,
)

func checkPod(args kind.Arguments) []finding.Finding {
	operator := pod.Operator{
		Container: rollout.ContainerName, Probes: []string{"livenessProbe", "readinessProbe", "startupProbe"}, HasVolume: rollout.IsOperatorsVolume,
	}
	return operator.Check(tree.PathOf("pod_template"), args["pod_template"])
}

func checkAll(args kind.Arguments, object kind.Object) []finding.Finding {
	findings := slices.Concat(checkDeployment(args, object), checkProfile(args), checkPod(args))
	if args[kind.ProjectDir] != nil {
		return findings // The project checks its workflow, with the names of its files.
	}
	return append(findings, checkFlow(args)...)
}
