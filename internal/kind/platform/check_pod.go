package platform

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/pod"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The one volume that the operator gives a service's pod, and where it mounts that.
const (
	propertiesVolume = "application-config"
	propertiesDir    = "/home/kogito/config"
)

// checkPod knows that a list in the template replaces the operator's, where a workflow's is added to it.
func (s service) checkPod(args kind.Arguments) []finding.Finding {
	path, template := tree.PathOf("services", s.key, "podTemplate"), tree.Get(args, "services", s.key, "podTemplate")
	hasProperties := keeps(tree.Get(template, "volumes"), "name", propertiesVolume)
	findings := pod.Operator{
		Container: s.suffix[1:], Probes: []string{"livenessProbe", "readinessProbe"},
		HasVolume: func(name string) bool { return name == propertiesVolume && hasProperties },
	}.Check(path, template)
	switch mounts := tree.KnownAt(template, "container", "volumeMounts"); {
	case !tree.HasContent(mounts) && !hasProperties:
		findings = append(findings, finding.ErrorAt(path.Key("volumes"), "replaces the operator's volume "+propertiesVolume+", which the container mounts").
			WithDetail("The API server would refuse the Deployment. Add a volume of that name for the ConfigMap NAME"+s.suffix+"-props.").Named(pod.Invalid))
	case !keeps(mounts, "mountPath", propertiesDir):
		findings = append(findings, finding.WarningAt(path.Key("container").Key("volumeMounts"), "replaces the operator's mount, so the service runs without its properties").
			WithDetail("Mount "+propertiesVolume+" at "+propertiesDir+" too. With volumes, add it there for the ConfigMap NAME"+s.suffix+"-props.").Named(propertiesUnmounted))
	}
	return findings
}

// keeps reports whether a template's list leaves the operator's entry in place or repeats it, or may.
func keeps(list any, key, value string) bool {
	return !tree.HasContent(list) || !tree.IsKnown(list) ||
		slices.ContainsFunc(tree.At[[]any](list), func(entry any) bool { return strings.TrimSuffix(tree.At[string](entry, key), "/") == value })
}
