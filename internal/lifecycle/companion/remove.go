package companion

import (
	"context"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// sparedAnnotation is on a Secret that waits, with others' values in it, for its owner to be created anew.
const sparedAnnotation = cluster.AnnotationPrefix + "spared"

// Delete deletes companions, and returns the records of those that are left. One that Spare has chosen only loses our values.
func (s Set) Delete(ctx context.Context, records []Record) ([]Record, error) {
	return remove(records, func(record Record) error {
		if record.spared {
			return s.retire(ctx, record)
		}
		_, err := s.object(record.Slot, record.Name).Delete(ctx, record.UID)
		return err
	})
}

// Undo is Spare and Delete, for the companions of an owner that never came to be.
func (s Set) Undo(ctx context.Context, records []Record) ([]Record, error) {
	records, err := s.Spare(ctx, records)
	if err != nil {
		return records, err
	}
	return s.Delete(ctx, records)
}

// Retire deletes the obsolete companions, and returns the rest. One with others' values in it only loses ours.
func (s Set) Retire(ctx context.Context, records []Record) ([]Record, error) {
	return s.retireIf(ctx, records, func(record Record) bool { return record.Obsolete })
}

func (s Set) retireIf(ctx context.Context, records []Record, pick func(Record) bool) ([]Record, error) {
	picked := slices.DeleteFunc(slices.Clone(records), func(record Record) bool { return !pick(record) })
	left, err := remove(picked, func(record Record) error { return s.retire(ctx, record) })
	return append(slices.DeleteFunc(slices.Clone(records), pick), left...), err
}

func (s Set) retire(ctx context.Context, record Record) error {
	object := s.object(record.Slot, record.Name)
	live, err := object.Read(ctx, record.UID)
	switch {
	case err != nil:
	case s.hasOthersValues(record, live):
		_, err = s.update(ctx, Change{}, Spec{Slot: record.Slot}, record, live)
	default:
		_, err = object.Delete(ctx, record.UID)
	}
	return err
}

// Spare lets a Secret with others' values in it outlive its owner, for the next owner of that name to take over.
// Call it before the owner is deleted, or the garbage collector may be first. Delete takes the records that it returns.
func (s Set) Spare(ctx context.Context, records []Record) ([]Record, error) {
	records = slices.Clone(records)
	for i, record := range records {
		if !record.IsSecret {
			continue
		}
		ref := s.object(record.Slot, record.Name).Ref
		live, err := s.Client.Get(ctx, ref)
		if err == nil && record.UID.Identifies(live) && s.hasOthersValues(record, live) {
			records[i].spared = true
			_, err = s.Client.Update(ctx, cluster.Change{Ref: ref, UID: cluster.UID(live), Live: live, Target: func(live cluster.Object) cluster.Object {
				return tree.With(tree.With(live, nil, "metadata", "ownerReferences"), s.Owner.Name, "metadata", "annotations", sparedAnnotation)
			}})
		}
		if err != nil && !isNotOurs(err) {
			return records, &Error{Action: "keep others' values in", Slot: record.Slot, Name: record.Name, Cause: err}
		}
	}
	return records, nil
}

func (s Set) hasOthersValues(record Record, live cluster.Object) bool {
	ours, _ := Spec{Slot: record.Slot}.edits(s.withUnrecordedKeys(record.Entries, live), live)
	return len(ours) < len(dataOf(live)) || hasBinaryData(live)
}

// hasBinaryData reports whether a ConfigMap has files that are no text. A project never writes those.
func hasBinaryData(live cluster.Object) bool {
	return len(tree.At[cluster.Object](live, "binaryData")) > 0
}

// remove calls removeOne for all records at once, and returns those for which it failed.
func remove(records []Record, removeOne func(Record) error) ([]Record, error) {
	failed := make([]bool, len(records))
	err := each(len(records), func(i int) error {
		err := removeOne(records[i])
		if failed[i] = err != nil && !isNotOurs(err); failed[i] {
			return &Error{Action: "delete", Slot: records[i].Slot, Name: records[i].Name, Cause: err}
		}
		return nil
	})
	var left []Record
	for i, record := range records {
		if failed[i] {
			left = append(left, record)
		}
	}
	return left, err
}
