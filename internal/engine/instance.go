package engine

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// State is a resource's configuration, plan or state, by attribute.
type State = kind.Arguments

// Instance is what Terraform stores of a resource. Its State is nil for a new one.
type Instance struct {
	State   State
	Private Private
}

// Private is what Terraform stores for the provider beside the attributes, and never shows.
type Private struct {
	// Imported names the arguments that still hold what an import or a move found.
	Imported []string `json:"imported,omitempty"`
	// Foreign names the fields that managedFields credited to us at our last write although they
	// are not ours, such as another writer's key in a nodeSelector. It is nil until that is known.
	Foreign []string `json:"foreign,omitzero"`
	// Companions are the objects that hold the resource's project.
	Companions []companion.Record `json:"companions,omitempty"`
	// TakingOver is set while an imported object has some of its companions recorded, by updates that failed.
	TakingOver bool `json:"taking_over,omitempty"`
	// NextVersion is set if the cluster served only the kind's next version, so that later runs begin with it.
	NextVersion bool    `json:"next_version,omitempty"`
	Rollout     Rollout `json:"rollout,omitzero"`
	// DeletePlanned is set in the plan of a delete, and never in a state.
	DeletePlanned bool `json:"delete_planned,omitempty"`
	// Successor is set in the plan of a create, and never in a state. It has the arguments that checkSuccessor needs.
	Successor State `json:"successor,omitzero"`
}

// Result is an operation's answer, given as edits to the state or configuration that it was
// handed, so that every other attribute goes back to Terraform exactly as it came.
type Result struct {
	// Absent answers with no state. Together with an error from an update or a delete, that makes
	// Terraform keep the prior state as it is, with the paths of its sensitive values.
	Absent bool
	// Keep names the attributes that take their value from the prior state.
	Keep []string
	// Set holds new values.
	Set State
	// Replace names the attributes whose change needs a new object.
	Replace  []string
	Private  Private
	Findings []finding.Finding
}

func (i Instance) uid() lifecycle.UID {
	return lifecycle.UID(tree.At[string](i.State, uidAttribute))
}

// takesOver reports whether the object was imported, and no update has yet taken over all that it uses.
func (i Instance) takesOver() bool {
	return i.Private.TakingOver || len(i.Private.Imported) > 0 && i.Private.Companions == nil
}

// expectVersion saves the request for a version that the cluster did not serve last time.
func (e *Engine) expectVersion(k *kind.Kind, prior Instance) {
	if e.Client != nil && prior.Private.NextVersion {
		e.Client.ExpectNextVersion(k.Ref(prior.State))
	}
}

// importedArguments returns the names of the arguments that an import or a move has set in state.
func importedArguments(k *kind.Kind, state State) []string {
	var names []string
	for _, field := range k.Fields {
		if state[field.Name] != nil && !field.Replaces {
			names = append(names, field.Name)
		}
	}
	return names
}

// withUnrecordedFields returns configured with the fields that our field manager has written and the
// state does not know of, as when Terraform was killed after a write. It also returns Private.Foreign.
func (e *Engine) withUnrecordedFields(k *kind.Kind, configured, live cluster.Object, foreign []string) (cluster.Object, []string) {
	written := kind.WithoutBookkeeping(ownership.WrittenBy(e.Client.FieldManager(), live, k.Schema()))
	stillForeign := []string{}
	ours := k.Schema().Extend(configured, written, func(field string) bool {
		isForeign := foreign == nil || slices.Contains(foreign, field)
		if isForeign {
			stillForeign = append(stillForeign, field)
		}
		return !isForeign
	})
	slices.Sort(stillForeign)
	return tree.At[cluster.Object](ours), stillForeign
}

// foreignFields returns Private.Foreign for an object that we have just written.
func (e *Engine) foreignFields(k *kind.Kind, want, written cluster.Object) []string {
	_, foreign := e.withUnrecordedFields(k, want, written, nil)
	return foreign
}
