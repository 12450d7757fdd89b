package kind

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// ReadyOutput is the attribute that says whether the current version runs.
const ReadyOutput = "ready"

// Phase is what an object's conditions amount to.
type Phase int

// The phases of an object.
const (
	Progressing Phase = iota
	Ready
	// Failed does not heal without a change.
	Failed
)

// Waiting tells how to read an operator's reports. Only Phase is required.
type Waiting struct {
	// Phase also returns the condition that decides it.
	Phase func(live Object) (Phase, cluster.Condition)
	// Lags reports whether the operator may never advance observedGeneration after an edit.
	Lags func(live Object) bool
	// Complete reports whether the status has all that may follow a moment after readiness.
	Complete func(live Object) bool
	// Pods returns the part of the spec that shapes the Deployment of the object's name, and
	// Image the image that this part asks for.
	Pods  func(object Object) any
	Image func(object Object) string
}

// Observed reports whether an object's status describes a generation or a later one.
func Observed(live Object, generation int64) bool {
	return tree.At[int64](live, "status", "observedGeneration") >= generation
}

// MayLag reports whether an old or missing observedGeneration is no sign of an old status.
func (w *Waiting) MayLag(live Object) bool {
	return tree.Get(live, "status", "observedGeneration") == nil || w.Lags != nil && w.Lags(live)
}

// Output returns the attribute that says whether the current version runs.
func (w *Waiting) Output(doc string) Output {
	return Output{
		Field: Field{Name: ReadyOutput, Type: Bool, Role: Computed, Doc: doc},
		Of: func(live Object) any {
			phase, _ := w.Phase(live)
			current := w.MayLag(live) || Observed(live, cluster.Generation(live))
			return phase == Ready && current && cluster.DeletedAt(live) == ""
		},
	}
}
