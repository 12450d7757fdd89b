package sonataflow

import (
	"cmp"
	"net/url"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const endpointName = "endpoint"

var endpointOutput = kind.Output{
	Field: kind.Field{
		Name: endpointName, Role: kind.Computed,
		Doc:     "The workflow's URL inside the cluster, `http://NAME.NAMESPACE/NAME`. In `dev` it is the URL that the operator publishes, once there is one.",
		Managed: "In `gitops` the path is the flow's own `id`, as in the image. It stays known across edits.",
	},
	Of: func(live kind.Object) any {
		if published := tree.Get(live, "status", "endpoint"); published != nil {
			return published
		}
		name := tree.At[string](live, "metadata", "name")
		return serviceURL(name, tree.At[string](live, "metadata", "namespace"), name)
	},
	Expected: expectedEndpoint,
}

func expectedEndpoint(prior, config kind.Arguments) any {
	profile := annotatedProfile(config)
	if profile == rollout.Dev && annotatedProfile(prior) == rollout.Dev && prior[endpointName] != nil {
		return prior[endpointName]
	}
	if profile == rollout.Dev || !tree.IsKnown([]any{profile, config["name"], config["namespace"]}) {
		return tree.Unknown{}
	}
	// The operator makes the name the flow's id, unless the flow is in an image.
	id := config["name"]
	if image := knownAt(config, "pod_template", "container", "image"); profile == rollout.GitOps || image != nil && image != "" {
		own := ownID(config["flow"])
		if own != id && own != "" && (tree.IsUnknown(own) || tree.IsUnknown(image) && profile != rollout.GitOps) {
			return tree.Unknown{}
		} else if own != "" {
			id = own
		}
	}
	namespace := cmp.Or(config["namespace"], kind.NamespaceField.Default)
	return serviceURL(tree.At[string](config, "name"), tree.At[string](namespace), tree.At[string](id))
}

func annotatedProfile(args kind.Arguments) any {
	return cmp.Or(args["profile"], knownAt(args, "annotations", profileAnnotation))
}

// ownID returns the id that a flow gives itself: a string, which may be empty, or tree.Unknown.
func ownID(flow any) any {
	if tree.IsUnknown(knownAt(flow, "id")) {
		return tree.Unknown{}
	}
	if document := loadFlow(flow).document; document != nil {
		return document.Model().ID.Value
	}
	return ""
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

func serviceURL(name, namespace, id string) string {
	return (&url.URL{Scheme: "http", Host: name + "." + namespace, Path: "/" + id}).String()
}
