package engine

import (
	"context"
	"fmt"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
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

// rival returns the object of another name beside which a new one would stay inactive, if there is one.
func (e *Engine) rival(ctx context.Context, r *report, want kind.Object) (rival cluster.Ref, found bool) {
	if r.kind.OneActive == nil || r.kind.OneActive.IsExempt(want) {
		return rival, false
	}
	active := e.activeObject(ctx, r.kind, r.ref.Namespace)
	rival = r.kind.Ref(State{"name": cluster.RefOf(r.kind.Resource, active).Name, "namespace": r.ref.Namespace})
	return rival, active != nil && rival != r.ref
}

// inactiveBeside returns the finding that the operator would ignore the report's object.
func (r *report) inactiveBeside(rival cluster.Ref) finding.Finding {
	return finding.Finding{
		Summary: fmt.Sprintf("the operator heeds only one %s, and that is %q", r.kind.Name, rival.Name),
		Detail:  fmt.Sprintf("A second one stays inactive. Delete that one first, or set name = %q here.\n\n%s", rival.Name, importAdvice(r.kind, rival)),
	}
}
