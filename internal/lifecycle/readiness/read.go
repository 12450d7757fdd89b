package readiness

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// right is a verb on a resource, as in a Role.
type right struct {
	verb     string
	resource schema.GroupVersionResource
}

func (r right) String() string {
	return r.verb + " on " + r.resource.GroupResource().String()
}

// RefInNamespace returns the reference to an object in the namespace of the one that is waited for.
func (w *Wait) RefInNamespace(resource schema.GroupVersionResource, name string) cluster.Ref {
	return cluster.Ref{Resource: resource, Namespace: w.Ref.Namespace, Name: name}
}

// Get reads and watches an object that the verdict depends on. It returns nil if there is none.
// If the user may not look, visible is false, and a wait that succeeds says so.
func (w *Wait) Get(ref cluster.Ref) (object cluster.Object, visible bool) {
	object, visible = w.Peek(ref)
	if visible {
		w.watch(ref)
	} else if w.err == nil {
		w.missed.Insert(right{"get", ref.Resource})
	}
	return object, visible
}

// Peek is Get for an object that only explains a delay. It sets no watch, and a refusal brings no warning.
func (w *Wait) Peek(ref cluster.Ref) (object cluster.Object, visible bool) {
	visible = w.read(right{"get", ref.Resource}, func() (err error) {
		object, err = w.Client.Get(w.ctx, ref)
		return err
	})
	return object, visible
}

// Owned is Get for an object that the one waited for owns. Any other counts as none.
func (w *Wait) Owned(ref cluster.Ref) (object cluster.Object, visible bool) {
	if object, visible = w.Get(ref); !w.Owns(object) {
		return nil, visible
	}
	return object, visible
}

// Owns reports whether an object belongs to the one that is waited for, and is not being deleted.
func (w *Wait) Owns(object cluster.Object) bool {
	return cluster.DeletedAt(object) == "" && slices.ContainsFunc(tree.At[[]any](object, "metadata", "ownerReferences"),
		func(owner any) bool { return tree.Get(owner, "uid") == cluster.UID(w.live) })
}

// Exists reports whether there is an object, without reading its content.
func (w *Wait) Exists(ref cluster.Ref) (exists, visible bool) {
	visible = w.read(right{"get", ref.Resource}, func() (err error) {
		exists, err = w.Client.Exists(w.ctx, ref)
		return err
	})
	return exists, visible
}

// List returns the objects that match, or none if the user may not look.
func (w *Wait) List(query cluster.Query) (objects []cluster.Object) {
	w.read(right{"list", query.Resource}, func() error {
		return w.Client.List(w.ctx, query, func(object cluster.Object) bool {
			objects = append(objects, object)
			return true
		})
	})
	return objects
}

// LacksGroup reports whether the cluster is known not to have an API group.
func (w *Wait) LacksGroup(group string) bool {
	if w.served[group] {
		return false
	}
	answered := w.read(right{verb: "discover"}, func() (err error) {
		w.served[group], err = w.Client.Serves(w.ctx, group)
		return err
	})
	return answered && !w.served[group]
}

// read reports whether a request was answered. It does not repeat one that was denied.
func (w *Wait) read(needed right, request func() error) bool {
	if w.denied.Has(needed) || w.err != nil {
		return false
	}
	err := request()
	switch {
	case err == nil, cluster.IsGone(err):
		return true
	case cluster.IsDenied(err):
		w.denied.Insert(needed)
	default:
		w.err = err
	}
	return false
}

func (w *Wait) warnOfMissedRights() {
	if len(w.missed) == 0 {
		return
	}
	var rights []string
	for needed := range w.missed {
		rights = append(rights, needed.String())
	}
	slices.Sort(rights)
	w.Warn("the operator's word was taken that this version runs",
		"It also says so while the previous version's pods run. To have that checked, grant "+strings.Join(rights, " and ")+".")
}
