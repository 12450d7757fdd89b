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
	profile := profileInEffect(config)
	if profile == rollout.Dev && profileInEffect(prior) == rollout.Dev && prior[endpointName] != nil {
		return prior[endpointName]
	}
	mayBeDev := profile == rollout.Dev || tree.IsUnknown(config["profile"]) || config["profile"] == nil && tree.IsUnknownAt(config, "annotations", profileAnnotation)
	if mayBeDev || !tree.IsKnown([]any{config["name"], config["namespace"]}) {
		return tree.Unknown{}
	}
	// The operator makes the name the flow's id, unless the flow is in an image.
	name := tree.At[string](config, "name")
	id := name
	if profile != rollout.Preview {
		if document := loadFlow(config["flow"]).document; document != nil {
			id = cmp.Or(document.Model().ID.Value, name)
		}
		if tree.IsUnknownAt(config, "flow", "id") || profile == "" && id != name {
			return tree.Unknown{}
		}
	}
	return serviceURL(name, tree.At[string](cmp.Or(config["namespace"], kind.NamespaceField.Default)), id)
}

func serviceURL(name, namespace, id string) string {
	return (&url.URL{Scheme: "http", Host: name + "." + namespace, Path: "/" + id}).String()
}
