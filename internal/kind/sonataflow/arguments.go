package sonataflow

import (
	"cmp"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// profileInEffect returns "dev", "preview" or "gitops" as the operator chooses, or "" while that is unknown.
// Outside dev, an image implies gitops.
func profileInEffect(args kind.Arguments) string {
	profile := cmp.Or(tree.At[string](args, "profile"), tree.At[string](args, "annotations", profileAnnotation))
	switch {
	case profile == rollout.Dev, profile == rollout.GitOps:
		return profile
	case profile == "" && (tree.IsUnknown(args["profile"]) || tree.IsUnknownAt(args, "annotations", profileAnnotation)),
		tree.IsUnknownAt(args, "pod_template", "container", "image"):
		return ""
	case tree.At[string](args, "pod_template", "container", "image") != "":
		return rollout.GitOps
	}
	return rollout.Preview
}
