package platform

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/pod"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// propertiesVolume is the one volume that the operator gives a service's pod, and mounts in its container.
const propertiesVolume = "application-config"

// checkPod knows that a list in the template replaces the operator's, where a workflow's is added to it.
func (s service) checkPod(args kind.Arguments) []finding.Finding {
	path, template := tree.PathOf("services", s.key, "podTemplate"), tree.Get(args, "services", s.key, "podTemplate")
	volumes := tree.Get(template, "volumes")
	hasProperties := !tree.HasContent(volumes) || !tree.IsKnown(volumes) ||
		slices.ContainsFunc(tree.At[[]any](volumes), func(volume any) bool { return tree.Get(volume, "name") == propertiesVolume })
	findings := pod.Operator{
		Container: s.suffix[1:], Probes: []string{"livenessProbe", "readinessProbe"},
		HasVolume: func(name string) bool { return name == propertiesVolume && hasProperties },
	}.Check(path, template)
	if mounts := tree.KnownAt(template, "container", "volumeMounts"); !hasProperties && !tree.HasContent(mounts) {
		findings = append(findings, finding.ErrorAt(path.Key("volumes"), "replaces the operator's volume "+propertiesVolume+", which the container mounts").
			WithDetail("The API server would refuse the Deployment. Add a volume of that name for the ConfigMap NAME"+s.suffix+"-props.").Named(pod.Invalid))
	}
	return findings
}
