package kind

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
)

// ReadyOutput is the attribute that says whether the current version runs.
const ReadyOutput = "ready"

// Waiting tells when what an operator runs was made from an object. Report and Follow are required.
type Waiting struct {
	// Report returns the operator's word, which is all that a refresh pays for: whether the
	// object runs, and the condition of any fault.
	Report func(live Object) (ready bool, fault cluster.Condition)
	// Follow returns the check for one wait.
	Follow func(*readiness.Wait) readiness.Check
	// Affects reports whether a change outside the spec changes what should run.
	Affects func(before, after Object) bool
	// Request notes in an update's target what the wait will have to push.
	Request func(live, target Object, revision string) Object
	// MayUndo is set if the operator writes back a spec that it read earlier, which undoes an update made in between.
	MayUndo bool
}

// Output returns the attribute that says whether the current version runs.
func (w *Waiting) Output(doc string) Output {
	return Output{
		Field: Field{
			Name: ReadyOutput, Type: Bool, Role: Computed, Doc: doc,
			Managed: "Where applies wait, it stays false until one has seen this version run.",
		},
		Of: func(live Object) any {
			ready, _ := w.Report(live)
			return ready && cluster.DeletedAt(live) == ""
		},
	}
}
