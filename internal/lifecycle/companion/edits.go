package companion

import (
	"maps"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
)

// edits returns the data of live that a write must change, and its new values. A key to remove has the value nil.
func (s Set) edits(spec Spec, record Record, live cluster.Object) (before, after cluster.Object) {
	before, after = cluster.Object{}, cluster.Object{}
	data, recorded := dataOf(live), s.withUnrecordedKeys(record.Entries, live)
	for key, was := range recorded {
		isFilledIn := was == secretPlaceholder && data[key] != ""
		if _, wanted := spec.Entries[key]; !wanted && data[key] != nil && !isFilledIn {
			before[key], after[key] = data[key], nil
		}
	}
	for key, entry := range spec.Entries {
		stays := spec.holds(data[key], entry)
		switch was := recorded[key]; entry.Policy {
		case WhenNew:
			stays = stays || data[key] != nil && was != "" && was != secretPlaceholder && was != unconfirmed
		case Placeholder:
			stays = data[key] != nil
		case Always:
		}
		if !stays {
			before[key], after[key] = data[key], spec.encode(entry.Text)
		}
	}
	return before, after
}

// holds reports whether a value on the cluster is an entry's. Another tool may have kept a file's CRLF or byte order mark.
func (s Spec) holds(value any, entry Entry) bool {
	text, ok := value.(string)
	if !s.IsSecret {
		text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	}
	return ok && (value == s.encode(entry.Text) || text == s.encode(entry.Text))
}

// withUnrecordedKeys adds the keys that our field manager has written and the state does not
// know of, as when Terraform was killed after a write.
func (s Set) withUnrecordedKeys(entries map[string]string, live cluster.Object) map[string]string {
	all := map[string]string{}
	for key := range s.writtenByUs(live) {
		all[key] = unconfirmed
	}
	maps.Copy(all, entries)
	return all
}

// writtenByUs returns the data that our field manager was the last to write.
func (s Set) writtenByUs(live cluster.Object) cluster.Object {
	return dataOf(ownership.WrittenBy(s.Client.FieldManager(), live, objectSchema))
}
