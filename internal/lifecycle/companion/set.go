package companion

import (
	"context"
	"errors"
	"sync"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Set is the companions of one owner on a cluster.
type Set struct {
	Client *cluster.Client
	Owner  cluster.Ref
	Usage  Usage
}

// maxAtOnce limits one owner's requests, because Terraform works on ten owners at a time.
const maxAtOnce = 8

// each calls do for all of count items at once, and joins their errors.
func each(count int, do func(i int) error) error {
	errs, slots := make([]error, count), make(chan struct{}, maxAtOnce)
	var group sync.WaitGroup
	for i := range count {
		slots <- struct{}{}
		group.Go(func() {
			errs[i] = do(i)
			<-slots
		})
	}
	group.Wait()
	return errors.Join(errs...)
}

func (s Set) object(slot Slot, name string) lifecycle.Object {
	ref := cluster.Ref{Resource: slot.resource(), Namespace: s.Owner.Namespace, Name: name, Label: s.Usage.Label}
	return lifecycle.Object{Client: s.Client, Ref: ref, Schema: objectSchema}
}

// Delete deletes companions, and returns the records of those that are left.
func (s Set) Delete(ctx context.Context, records []Record) ([]Record, error) {
	return remove(records, func(Record) bool { return true }, func(record Record) error {
		_, err := s.object(record.Slot, record.Name).Delete(ctx, record.UID)
		return err
	})
}

// Retire deletes the companions that pick chooses, and returns the rest. One with others' values in it only loses ours.
func (s Set) Retire(ctx context.Context, records []Record, pick func(Record) bool) ([]Record, error) {
	return remove(records, pick, func(record Record) error {
		object, empty := s.object(record.Slot, record.Name), Spec{Slot: record.Slot}
		live, err := object.Read(ctx, record.UID)
		if err != nil {
			return err
		}
		if ours, _ := empty.edits(s.withUnrecordedKeys(record.Entries, live), live); len(ours) < len(dataOf(live)) {
			_, err = s.update(ctx, Change{}, empty, record, live)
		} else {
			_, err = object.Delete(ctx, record.UID)
		}
		return err
	})
}

func remove(records []Record, pick func(Record) bool, removeOne func(Record) error) ([]Record, error) {
	gone := make([]bool, len(records))
	err := each(len(records), func(i int) error {
		record := records[i]
		if !pick(record) {
			return nil
		}
		err := removeOne(record)
		if gone[i] = err == nil || isNotOurs(err); gone[i] {
			return nil
		}
		return &Error{Action: "delete", Slot: record.Slot, Name: record.Name, Cause: err}
	})
	var left []Record
	for i, record := range records {
		if !gone[i] {
			left = append(left, record)
		}
	}
	return left, err
}

// isNotOurs reports whether err says that the recorded object no longer exists.
func isNotOurs(err error) bool {
	return cluster.IsGone(err) || errors.Is(err, cluster.ErrReplaced)
}

func controllerOf(live cluster.Object) any {
	for _, owner := range tree.At[[]any](live, "metadata", "ownerReferences") {
		if tree.Get(owner, "controller") == true {
			return owner
		}
	}
	return nil
}
