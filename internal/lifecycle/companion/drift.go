package companion

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
)

// What Refresh says of a file or a companion.
const (
	changed      = "(changed on the cluster)"
	missing      = "(not on the cluster)"
	unreferenced = "(not in use on the cluster)"
	notRolledOut = "(written, and not rolled out)"
	obsolete     = "(to be deleted)"
)

// IsRemark reports whether value is one of the things that Refresh says.
func IsRemark(value any) bool {
	return slices.Contains([]any{changed, missing, unreferenced, notRolledOut, obsolete}, value)
}

// AnyRemains reports whether any of the recorded companions may still exist.
func (s Set) AnyRemains(ctx context.Context, records []Record) bool {
	return slices.ContainsFunc(records, func(record Record) bool {
		_, err := s.object(record.Slot, record.Name).Read(ctx, record.UID)
		return !isNotOurs(err)
	})
}

// Refresh reads the ConfigMaps, and returns what is amiss by the path of a file or the name of a companion.
// The records that it returns have every key that we have written. Only a plan can judge a Secret, with its values.
func (s Set) Refresh(ctx context.Context, owner, configured cluster.Object, records []Record) ([]Record, map[string]string, error) {
	records = slices.Clone(records)
	found := make([]map[string]string, len(records))
	err := each(len(records), func(i int) error {
		record := &records[i]
		found[i] = map[string]string{}
		switch {
		case record.Obsolete:
			found[i][record.Name] = obsolete
			return nil
		case slices.ContainsFunc(s.Usage.generated(records[i:i+1], configured), func(r Reference) bool { return !r.isIn(owner) }):
			found[i][record.Name] = unreferenced
		}
		if record.IsSecret {
			return nil
		}
		live, err := s.object(record.Slot, record.Name).Read(ctx, record.UID)
		if err != nil && !isNotOurs(err) {
			return &Error{Action: "read", Slot: record.Slot, Name: record.Name, Cause: err}
		}
		record.Entries = s.withUnrecordedKeys(record.Entries, live)
		for key, digest := range record.Entries {
			if text, ok := dataOf(live)[key].(string); !ok {
				found[i][path.Join(record.Folder, key)] = missing
			} else if Digest(text) != digest {
				found[i][path.Join(record.Folder, key)] = changed
			}
		}
		if len(found[i]) == 0 && cluster.Annotation(live, RevisionAnnotation) != record.Revision {
			found[i][record.Name] = notRolledOut
		}
		return nil
	})
	all := map[string]string{}
	for _, some := range found {
		maps.Copy(all, some)
	}
	return records, all, err
}

// SecretDiffers reports whether a write of the Secret among specs would change anything.
func (s Set) SecretDiffers(ctx context.Context, specs []Spec, records []Record) (bool, error) {
	for _, spec := range specs {
		if !spec.IsSecret {
			continue
		}
		record, want := inSlot(records, spec.Slot), spec.Record()
		if record == nil || !maps.Equal(record.Entries, want.Entries) || !maps.Equal(record.Variables, want.Variables) {
			return true, nil
		}
		live, err := s.object(record.Slot, record.Name).Read(ctx, record.UID)
		if err != nil && !isNotOurs(err) {
			return false, &Error{Action: "read", Slot: record.Slot, Name: record.Name, Cause: err}
		}
		_, data := s.edits(spec, *record, live)
		return live == nil || len(data) > 0 || cluster.Annotation(live, RevisionAnnotation) != record.Revision, nil
	}
	return false, nil
}
