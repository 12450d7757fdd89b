package engine

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// ParseID returns the name and namespace in an import ID.
func ParseID(k *kind.Kind, id string) (State, []finding.Finding) {
	namespace, name, found := strings.Cut(id, "/")
	switch {
	case k.ClusterScoped && !found && id != "":
		return State{"name": id}, nil
	case k.OnlyName != "":
		return nil, []finding.Finding{{Summary: fmt.Sprintf("the import ID of a %s is its name, %q, not %q", k.Name, k.OnlyName, id)}}
	case k.ClusterScoped:
		return nil, []finding.Finding{{Summary: fmt.Sprintf("the import ID of a %s is its name, not %q", k.Name, id)}}
	case validation.IsDNS1123Label(namespace) != nil || validation.IsDNS1123Subdomain(name) != nil:
		return nil, []finding.Finding{{Summary: fmt.Sprintf(`the import ID of a %s is "namespace/name", not %q`, k.Name, id)}}
	}
	return State{"name": name, "namespace": namespace}, nil
}

// Import returns the state that names an object, for Read to fill.
func (e *Engine) Import(k *kind.Kind, identity State) (State, []finding.Finding) {
	r := newReport(k, identity)
	r.add(k.CheckMetadata(identity)...)
	if e.Client == nil {
		r.fail("import", errPending)
	}
	return named(k, r.ref), r.findings
}

func named(k *kind.Kind, ref cluster.Ref) State {
	return k.Describe(kind.Object{"metadata": kind.Object{"name": ref.Name, "namespace": ref.Namespace}})
}

// Source is an object as another provider's state knows it.
type Source struct {
	// Identity has the object's apiVersion, kind, name and namespace, and its UID if that is known.
	Identity kind.Object
	// Manifest is what that provider's configuration set. It is nil after an import.
	Manifest kind.Object
}

// Move returns the state for an object that another provider has managed. What the old
// configuration set is ours, and the refresh that follows shows where the cluster differs.
func Move(k *kind.Kind, source Source) (Instance, []finding.Finding) {
	r := newReport(k, tree.At[State](source.Identity, "metadata"))
	if k.ClusterScoped {
		r.ref.Namespace = ""
	}
	apiVersion, kindName := tree.At[string](source.Identity, "apiVersion"), tree.At[string](source.Identity, "kind")
	if !slices.Contains(k.APIVersions(), apiVersion) || kindName != k.Name {
		r.add(finding.Finding{
			Summary: fmt.Sprintf("cannot move a %s (%s) to kubecr_%s", kindName, apiVersion, k.TypeName),
			Detail:  fmt.Sprintf("That resource manages only a %s (%s). Remove the moved block, or change its target.", k.Name, strings.Join(k.APIVersions(), " or ")),
		})
		return Instance{}, r.findings
	}
	state := named(k, r.ref)
	if source.Manifest != nil {
		// Neither provider writes the status subresource.
		state = k.Adopt(tree.With(source.Manifest, nil, "status"))
		state["name"], state["namespace"], state[idAttribute] = r.ref.Name, r.ref.Namespace, r.ref.String()
	}
	state[uidAttribute] = tree.Get(source.Identity, "metadata", "uid")
	return Instance{State: state, Private: Private{Imported: importedArguments(k, state)}}, nil
}
