package companion

import (
	"context"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Delete deletes companions, and returns the records of those that are left.
func (s Set) Delete(ctx context.Context, records []Record) ([]Record, error) {
	return remove(records, func(record Record) error { return s.delete(ctx, record) })
}

// Vacate is Delete for an owner that will be made anew. A Secret with others' values in it only
// loses ours, because there may be no other copy of theirs.
func (s Set) Vacate(ctx context.Context, records []Record) ([]Record, error) {
	return s.vacate(ctx, records, func(record Record) error {
		if record.Revision != "" {
			// We have written it, so managedFields tells which keys still have our values.
			record.Entries = maps.Clone(record.Entries)
			maps.DeleteFunc(record.Entries, func(_, was string) bool { return was != secretPlaceholder })
		}
		return s.retire(ctx, record)
	})
}

// VacateKeepingSecret is Vacate where there may be no other copy of our own values either.
func (s Set) VacateKeepingSecret(ctx context.Context, records []Record) ([]Record, error) {
	return s.vacate(ctx, records, func(record Record) error {
		return s.strip(ctx, record, func(cluster.Object) cluster.Object { return cluster.Object{} })
	})
}

// vacate deletes the ConfigMaps, and leaves the Secret to vacateSecret.
func (s Set) vacate(ctx context.Context, records []Record, vacateSecret func(Record) error) ([]Record, error) {
	return remove(records, func(record Record) error {
		if record.IsSecret {
			return vacateSecret(record)
		}
		return s.delete(ctx, record)
	})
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

func (s Set) delete(ctx context.Context, record Record) error {
	_, err := s.object(record.Slot, record.Name).Delete(ctx, record.UID)
	return err
}

func (s Set) retire(ctx context.Context, record Record) error {
	return s.strip(ctx, record, func(live cluster.Object) cluster.Object {
		ours, _ := s.edits(Spec{Slot: record.Slot}, record, live)
		return ours
	})
}

// strip takes the entries that pick returns out of a companion, and hands it over. It deletes one that has no others.
func (s Set) strip(ctx context.Context, record Record, pick func(live cluster.Object) cluster.Object) error {
	object := s.object(record.Slot, record.Name)
	// A recent copy will not do, since a value may have been added just now.
	live, err := s.Client.Get(ctx, object.Ref)
	if err != nil || !record.UID.Identifies(live) {
		return err
	}
	ours := pick(live)
	theirs := slices.DeleteFunc(slices.Sorted(maps.Keys(dataOf(live))), func(key string) bool { return ours[key] != nil })
	if theirs = append(theirs, binaryKeys(live)...); len(theirs) == 0 {
		return s.delete(ctx, record)
	}
	// Without a revision it counts as handed over, also to a new owner of the same name.
	_, err = object.Update(ctx, lifecycle.Change{
		UID: lifecycle.UIDOf(live), Live: live,
		Prior: tree.With(cluster.Object{"data": ours}, cluster.Annotation(live, RevisionAnnotation), "metadata", "annotations", RevisionAnnotation),
		Want:  tree.With(cluster.Object{"data": cluster.Object{}}, s.Owner.Name, "metadata", "annotations", OwnerAnnotation),
	})
	if err == nil {
		s.OnKept(record, theirs)
	}
	return err
}

// binaryKeys returns those of a ConfigMap's files that are no text. A project never writes any.
func binaryKeys(live cluster.Object) []string {
	return slices.Sorted(maps.Keys(tree.At[cluster.Object](live, "binaryData")))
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
