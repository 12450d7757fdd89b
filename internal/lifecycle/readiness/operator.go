package readiness

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// StatusWritten is ready once anything has written the object's status.
func (w *Wait) StatusWritten() Status {
	if len(tree.At[cluster.Object](w.live, "status")) > 0 {
		return Ready()
	}
	return Stalled("the operator seems to be missing, for nothing has written its status", w.Timing.Operator).WithAdvice(
		"Check that " + w.Operator + " is installed and running. To apply without it, set wait_for_ready = false on the resource or the provider.")
}

// Observed is ready once the object's status is about its current spec.
func (w *Wait) Observed() Status {
	if status := w.StatusWritten(); !status.IsReady() || cluster.IsObserved(w.live) {
		return status
	}
	return Stalled("the operator has not reported on this version", w.Timing.Heal).WithAdvice(
		"Check that " + w.Operator + " is running, and read its log.")
}
