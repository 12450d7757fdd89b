package readiness

import (
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Patch pushes a change that the operator has dropped, and reports whether it did. The purpose,
// such as "restart the build", goes into the Status to return from this look.
func (w *Wait) Patch(purpose string, patch cluster.Patch) (Status, bool) {
	needed := right{"patch", patch.Ref.Resource}.String()
	arguments := " --type merge -p '" + strings.ReplaceAll(tree.JSON(patch.Fields), "'", `'\''`) + "'"
	if patch.Status {
		needed, arguments = needed+"/status", " --subresource status"+arguments
	}
	return w.push(purpose, needed, kubectl("patch", patch.Ref)+arguments, func() error {
		_, err := w.Client.Patch(w.ctx, patch)
		return err
	})
}

// Delete is Patch for a push that deletes an object.
func (w *Wait) Delete(purpose string, ref cluster.Ref, object cluster.Object) (Status, bool) {
	return w.push(purpose, right{"delete", ref.Resource}.String(), kubectl("delete", ref), func() error {
		_, err := w.Client.Delete(w.ctx, ref, cluster.UID(object))
		return err
	})
}

func (w *Wait) push(purpose, needed, command string, send func() error) (Status, bool) {
	status := WaitingFor("the cluster to " + purpose)
	if w.err != nil {
		return status, false
	}
	err := send()
	switch {
	case err == nil, apierrors.IsConflict(err), cluster.IsGone(err), errors.Is(err, cluster.ErrReplaced):
	case cluster.IsDenied(err):
		status = Failed(fmt.Sprintf("the operator does not %s by itself, and the provider may not: it needs %s", purpose, needed))
		status.Advice, status.denied = "Grant that right, or run this and apply again:\n\n  "+command, true
	case cluster.IsRefusal(err):
		// The operator may be about to make a change that this one depends on.
		status = Stalled(fmt.Sprintf("the API server refuses to %s: %s", purpose, err), w.Timing.Report)
	default:
		w.err = err
	}
	return status, err == nil
}

// DryRun asks the server what a patch would make of an object, or why it would refuse it. Both are
// nil if the user may not ask.
func (w *Wait) DryRun(patch cluster.Patch) (result cluster.Object, refusal error) {
	patch.DryRun = true
	w.read(right{"patch", patch.Ref.Resource}, func() (err error) {
		if result, err = w.Client.Patch(w.ctx, patch); cluster.IsRefusal(err) {
			refusal, err = err, nil
		}
		return err
	})
	return result, refusal
}

func kubectl(verb string, ref cluster.Ref) string {
	return fmt.Sprintf("kubectl -n %s %s %s %s", ref.Namespace, verb, ref.Resource.GroupResource(), ref.Name)
}
