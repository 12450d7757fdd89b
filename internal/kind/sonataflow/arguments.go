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
	case profile == "" && (tree.IsUnknown(args["profile"]) || isUnknownAt(args, "annotations", profileAnnotation)),
		isUnknownAt(args, "pod_template", "container", "image"):
		return ""
	case tree.At[string](args, "pod_template", "container", "image") != "":
		return rollout.GitOps
	}
	return rollout.Preview
}

// knownAt is tree.Get, but returns tree.Unknown for what lies within an unknown value.
func knownAt(value any, keys ...string) any {
	for _, key := range keys {
		if tree.IsUnknown(value) {
			break
		}
		value = tree.Get(value, key)
	}
	return value
}

func isUnknownAt(value any, keys ...string) bool {
	return tree.IsUnknown(knownAt(value, keys...))
}

// hasContent reports whether a block sets anything, or may.
func hasContent(block any) bool {
	for range tree.Leaves(block) {
		return true
	}
	return false
}

// isSet reports whether a value is known to be more than null or the empty string.
func isSet(value any) bool {
	return value != nil && value != "" && !tree.IsUnknown(value)
}
