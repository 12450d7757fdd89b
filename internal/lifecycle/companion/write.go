package companion

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Change takes an owner's companions from their records to their specs.
type Change struct {
	Specs   []Spec
	Records []Record
	// Owner is the live owner, and nil if it is yet to be created. Configured is our part of it after the change.
	Owner, Configured cluster.Object
	// Imported says that the owner has been imported, so that it may use companions which the state does not know.
	Imported bool
	// Planned reports whether the plan showed a change to a file's path or to a companion's name.
	// Other files stay as the cluster has them.
	Planned func(name string) bool
	DryRun  bool
}

// Write creates and updates companions, and returns the records of all. Those that are no longer wanted become obsolete.
//
// After an error, the records have every object and key that may now exist, and otherwise say what they did before.
func (s Set) Write(ctx context.Context, change Change) ([]Record, error) {
	written := make([]Record, len(change.Specs))
	write := func(i int) (err error) {
		written[i], err = s.write(ctx, change, change.Specs[i])
		return err
	}
	var err error
	if change.Owner == nil && !change.DryRun && len(written) > 0 {
		// Of two racing creates, the one that gets the first companion goes on alone.
		if err = write(0); err == nil {
			err = each(len(written)-1, func(i int) error { return write(i + 1) })
		}
	} else {
		err = each(len(written), write)
	}
	written = slices.DeleteFunc(written, func(record Record) bool { return record.UID == "" && !change.DryRun })
	if err != nil {
		return Unconfirmed(change.Records, written), err
	}
	var obsolete []Record
	for _, record := range slices.Concat(change.Records, s.forgotten(ctx, change, written)) {
		if record.Obsolete = true; !slices.ContainsFunc(written, record.isSameObject) {
			obsolete = append(obsolete, record)
		}
	}
	written = slices.Concat(written, obsolete)
	if change.DryRun {
		return written, nil
	}
	// The owner cannot stop using one that it finds by name, so that one goes before the rollout.
	left, err := s.retireIf(ctx, written, func(record Record) bool { return record.Obsolete && s.Usage.References(record) == nil })
	if err != nil {
		return Unconfirmed(change.Records, written), err
	}
	return left, nil
}

func (r Record) isSameObject(other Record) bool {
	return r.IsSecret == other.IsSecret && r.Name == other.Name
}

// Unconfirmed returns the records for a change that may have reached some companions and not the owner.
// They have the objects and the keys of both sides, and no new digest or revision, so the next refresh finds out.
func Unconfirmed(before, after []Record) []Record {
	records := slices.Clone(before)
	for _, record := range after {
		i := slices.IndexFunc(records, record.isSameObject)
		if i < 0 {
			i, records = len(records), append(records, Record{Slot: record.Slot, Name: record.Name, Variables: record.Variables})
		}
		entries := map[string]string{}
		for key, was := range record.Entries {
			if entries[key] = unconfirmed; was == secretPlaceholder {
				entries[key] = was // Any value in it is somebody else's.
			}
		}
		maps.Copy(entries, records[i].Entries)
		records[i].UID, records[i].Entries = record.UID, entries
	}
	return records
}

// write returns a record with no UID if the companion is not ours.
func (s Set) write(ctx context.Context, change Change, spec Spec) (Record, error) {
	var prior Record
	// An obsolete companion comes back into use where its slot does.
	if i := slices.IndexFunc(change.Records, func(r Record) bool { return r.Slot == spec.Slot }); i >= 0 {
		prior, spec.Name = change.Records[i], change.Records[i].Name
		if spec = spec.asPlanned(change, prior); !spec.IsSecret && !spec.isPlanned(change, prior) {
			prior.Obsolete = false
			return prior, nil
		}
	}
	action := "create"
	live, err := s.find(ctx, change, spec, prior)
	record := spec.Record()
	switch {
	case err != nil:
		action, record = "read", prior
	case live == nil:
		if record, err = s.create(ctx, change, spec); errors.Is(err, cluster.ErrExists) && change.Owner == nil {
			record, err = s.createOverLeftover(ctx, change, spec)
		}
	case !prior.UID.Identifies(live) && !s.mayTake(change, spec, prior, live):
		record.Name, err = tree.At[string](live, "metadata", "name"), cluster.ErrExists
	default:
		action = "update"
		record, err = s.update(ctx, change, spec, prior, live)
	}
	if err != nil {
		return record, &Error{Action: action, Slot: spec.Slot, Name: cmp.Or(record.Name, spec.Name), Cause: err, OwnerIsNew: change.Owner == nil}
	}
	return record, nil
}

// asPlanned returns the spec of a ConfigMap that exists, with WhenNew for each file that the plan left alone.
func (s Spec) asPlanned(change Change, prior Record) Spec {
	if s.IsSecret {
		return s
	}
	s.Entries = maps.Clone(s.Entries)
	for key, entry := range s.Entries {
		if prior.Entries[key] == Digest(entry.Text) && !change.Planned(path.Join(s.Folder, key)) {
			s.Entries[key] = Entry{Text: entry.Text, Policy: WhenNew}
		}
	}
	return s
}

func (s Spec) isPlanned(change Change, prior Record) bool {
	for _, entry := range s.Entries {
		if entry.Policy == Always {
			return true
		}
	}
	return len(s.Entries) != len(prior.Entries) || change.Planned(s.Name)
}

func newRevision() string {
	return strings.ToLower(rand.Text()[:10])
}

func (s Set) create(ctx context.Context, change Change, spec Spec) (Record, error) {
	record, object := spec.Record(), s.object(spec.Slot, spec.Name)
	record.Revision = newRevision()
	want := tree.With(spec.Object(s.Owner.Namespace), cluster.Object{OwnerAnnotation: s.Owner.Name, RevisionAnnotation: record.Revision}, "metadata", "annotations")
	if owner := change.Owner; owner != nil && !spec.IsSecret {
		// If Terraform is killed now and never learns of it, it still goes with its owner. A Secret must be able to outlive that.
		reference := cluster.Object{"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": s.Owner.Name, "uid": cluster.UID(owner)}
		want = tree.With(want, []any{reference}, "metadata", "ownerReferences")
	}
	if change.DryRun {
		return record, object.TryCreate(ctx, want)
	}
	var err error
	record.UID, _, err = object.Create(ctx, want)
	return record, err
}

func (s Set) update(ctx context.Context, change Change, spec Spec, prior Record, live cluster.Object) (Record, error) {
	record := spec.Record()
	record.Name, record.UID = tree.At[string](live, "metadata", "name"), lifecycle.UIDOf(live)
	record.Revision = cluster.Annotation(live, RevisionAnnotation)
	before, after := s.edits(spec, prior, live)
	for key, entry := range spec.Entries {
		if text, ok := dataOf(live)[key].(string); ok && !spec.IsSecret && spec.holds(text, entry) {
			record.Entries[key] = Digest(text)
		}
	}
	if len(after) == 0 {
		return record, nil
	}
	record.Revision = newRevision()
	isNil := func(_ string, value any) bool { return value == nil }
	maps.DeleteFunc(before, isNil)
	maps.DeleteFunc(after, isNil)
	_, err := s.object(spec.Slot, record.Name).Update(ctx, lifecycle.Change{
		UID: record.UID, Live: live, DryRun: change.DryRun,
		Prior: cluster.Object{"data": before},
		Want: cluster.Object{"data": after, "metadata": cluster.Object{
			"labels": spec.Labels, "annotations": cluster.Object{OwnerAnnotation: s.Owner.Name, RevisionAnnotation: record.Revision},
		}},
	})
	return record, err
}
