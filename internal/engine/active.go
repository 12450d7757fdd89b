package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// activeObject returns the one object of a kind that the operator heeds in a namespace, or nil if
// there is none to be seen. It does not wait for a cluster, and without the right to list it tries the default name.
func (e *Engine) activeObject(ctx context.Context, k *kind.Kind, namespace string) (active kind.Object) {
	visit := func(live kind.Object) bool {
		if k.OneActive.IsActive(live) && cluster.DeletedAt(live) == "" {
			active = live
		}
		return active == nil
	}
	err := e.Client.List(ctx, cluster.Query{Resource: k.Resource, Namespace: namespace, Hurried: true}, visit)
	if name := k.OneActive.DefaultName; cluster.IsDenied(err) && name != "" {
		if live, err := e.Client.Get(ctx, cluster.Ref{Resource: k.Resource, Namespace: namespace, Name: name}); err == nil {
			visit(live)
		}
	}
	return active
}

// rivalError is the reason not to create an object that would stay inactive beside another.
type rivalError struct {
	kind  *kind.Kind
	rival cluster.Ref
}

func (e *rivalError) Error() string {
	return fmt.Sprintf("the operator heeds only one, and that is %q", e.rival.Name)
}

func (e *rivalError) advice() string {
	return fmt.Sprintf("A second one stays inactive. Delete that one first, or set name = %q here.\n\n%s", e.rival.Name, importAdvice(e.kind, e.rival))
}

// findRival returns nil unless an object of another name would keep want inactive.
func (e *Engine) findRival(ctx context.Context, r *report, want kind.Object) *rivalError {
	if r.kind.OneActive == nil || r.kind.OneActive.IsExempt(want) {
		return nil
	}
	active := e.activeObject(ctx, r.kind, r.ref.Namespace)
	if rival := r.kind.Ref(tree.At[State](active, "metadata")); active != nil && rival != r.ref {
		return &rivalError{r.kind, rival}
	}
	return nil
}

func (e *Engine) createUnlessInactive(ctx context.Context, r *report, want kind.Object) (lifecycle.UID, lifecycle.Written, error) {
	if r.kind.OneActive != nil {
		// Of two in one apply, the second must see the first.
		lock, _ := e.creating.LoadOrStore(cluster.Ref{Resource: r.ref.Resource, Namespace: r.ref.Namespace}, new(sync.Mutex))
		lock.(*sync.Mutex).Lock()
		defer lock.(*sync.Mutex).Unlock()
	}
	if err := e.findRival(ctx, r, want); err != nil {
		return "", lifecycle.Written{}, err
	}
	return e.object(r).Create(r.listen(ctx), want)
}

// warnOfRival is silent about an object in state, which this same plan may destroy.
func (e *Engine) warnOfRival(ctx context.Context, r *report, want kind.Object) {
	if err := e.findRival(ctx, r, want); err != nil {
		if _, inState := e.managed.Load(err.rival); !inState {
			r.warn("the create will fail: "+err.Error(), err.advice())
		}
	}
}

// adviseOfRival explains a failed wait for a new object, if another has got in first after all.
func (e *Engine) adviseOfRival(ctx context.Context, r *report, want kind.Object) {
	if !r.failed() {
		return
	}
	if err := e.findRival(ctx, r, want); err != nil {
		r.advise(err.advice())
	}
}
