package companion

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// find returns the object that a spec is to be written to, or nil. That may be one of another
// name that the owner uses in the spec's slot, if it has been handed over.
func (s Set) find(ctx context.Context, change Change, spec Spec, prior Record) (cluster.Object, error) {
	if change.Owner == nil {
		return nil, nil
	}
	names := []string{spec.Name}
	if inUse := s.Usage.namesInUse(change.Owner, spec.Slot); prior.Name == "" && !slices.Contains(inUse, spec.Name) {
		configured := s.Usage.namesInUse(change.Configured, spec.Slot)
		names = append(slices.DeleteFunc(inUse, func(name string) bool { return slices.Contains(configured, name) }), spec.Name)
	}
	read := s.Client.Get
	if change.DryRun {
		read = s.Client.Recent // The refresh has just read it.
	}
	for _, name := range names {
		live, err := read(ctx, s.object(spec.Slot, name).Ref)
		switch {
		case cluster.IsGone(err):
		case err != nil:
			return nil, err
		case name == spec.Name, s.namesOwner(live), change.Imported && s.Usage.IsGeneratedName(s.Owner.Name, name):
			return live, nil
		}
	}
	return nil, nil
}

func (s Set) namesOwner(live cluster.Object) bool {
	return cluster.Annotation(live, OwnerAnnotation) == s.Owner.Name
}

// isHandedOver reports whether the user has given an object to the owner. One with a revision
// names its owner only because some state has written it, which may be another than ours.
func (s Set) isHandedOver(live cluster.Object) bool {
	return s.namesOwner(live) && cluster.Annotation(live, RevisionAnnotation) == ""
}

// mayTake reports whether an object that the state does not know may become a companion. Without the
// user's word, the owner must use it already and nothing in it may be lost, as with an operator's empty ConfigMap.
func (s Set) mayTake(change Change, spec Spec, prior Record, live cluster.Object) bool {
	if s.isHandedOver(live) || s.namesOwner(live) && prior.Name != "" { // or it is ours, restored from a backup
		return true
	}
	isInUse := s.Usage.IsUsedBy(change.Owner, Record{Slot: spec.Slot, Name: tree.At[string](live, "metadata", "name")})
	if len(binaryKeys(live)) > 0 || !isInUse && !s.namesOwner(live) {
		return false
	}
	for key, value := range dataOf(live) {
		entry, wanted := spec.Entries[key]
		if isKept := wanted && (entry.Policy == Placeholder || spec.holds(value, entry)); !isKept && value != "" {
			return false
		}
	}
	return true
}

// createOverLeftover writes a new owner's companion whose name is taken. It fails with cluster.ErrExists
// unless an earlier owner of the same name has left that object behind, or it is a Secret that has been handed over.
func (s Set) createOverLeftover(ctx context.Context, change Change, spec Spec) (Record, error) {
	object := s.object(spec.Slot, spec.Name)
	live, err := s.Client.Get(ctx, object.Ref)
	if spec.IsSecret && s.isHandedOver(live) {
		return s.claim(ctx, change, spec, live)
	}
	gone := cluster.IsGone(err)
	if !change.DryRun && s.isAbandoned(ctx, live) {
		_, err = object.Delete(ctx, lifecycle.UIDOf(live))
		gone = err == nil || cluster.IsGone(err)
	}
	if !gone {
		return spec.Record(), cluster.ErrExists
	}
	return s.create(ctx, change, spec)
}

// claim writes a new owner's Secret into one that has been handed over. Of two racing creates, only one gets to give it a revision.
func (s Set) claim(ctx context.Context, change Change, spec Spec, live cluster.Object) (Record, error) {
	claimed, err := s.Client.Patch(ctx, cluster.Patch{
		Ref: s.object(spec.Slot, spec.Name).Ref, Base: live, DryRun: change.DryRun,
		Fields: tree.With(cluster.Object{}, newRevision(), "metadata", "annotations", RevisionAnnotation),
	})
	if apierrors.IsConflict(err) {
		err = cluster.ErrExists
	}
	if err != nil {
		return spec.Record(), err
	}
	return s.update(ctx, change, spec, Record{}, claimed)
}

// isAbandoned reports whether the garbage collector is about to delete an object, because its
// controller was an earlier owner of the same name.
func (s Set) isAbandoned(ctx context.Context, live cluster.Object) bool {
	controller := metav1.GetControllerOf(&unstructured.Unstructured{Object: live})
	if controller == nil || controller.Name != s.Owner.Name || controller.APIVersion != s.Owner.Resource.GroupVersion().String() {
		return false
	}
	_, err := s.Client.Get(ctx, s.Owner)
	return cluster.IsGone(err)
}

// forgotten returns the ConfigMaps of an imported owner that were its companions in another state, and are no longer wanted.
func (s Set) forgotten(ctx context.Context, change Change, written []Record) []Record {
	if !change.Imported {
		return nil
	}
	var records []Record
	for _, record := range s.Usage.InUse(change.Owner) {
		if record.IsSecret || s.Usage.IsUsedBy(change.Configured, record) || slices.ContainsFunc(written, record.isSameObject) {
			continue
		}
		if live, err := s.Client.Get(ctx, s.object(record.Slot, record.Name).Ref); err == nil && s.namesOwner(live) {
			record.UID = lifecycle.UIDOf(live)
			records = append(records, record)
		}
	}
	return records
}
