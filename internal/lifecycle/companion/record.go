package companion

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Record is what the state knows of a companion.
type Record struct {
	Slot
	Name     string        `json:"name"`
	UID      lifecycle.UID `json:"uid"`
	Revision string        `json:"revision,omitempty"`
	// Entries has our keys. A ConfigMap's have the digest of their text, and a Secret's never do.
	Entries   map[string]string `json:"entries,omitempty"`
	Variables map[string]string `json:"variables,omitempty"`
	// Obsolete is set once the owner no longer refers to it, until it is deleted.
	Obsolete bool `json:"obsolete,omitempty"`
}

// What a Record has for an entry in place of a digest.
const (
	secretValue       = "set"
	secretPlaceholder = "placeholder"
	// unconfirmed stands for what a write that failed may have left.
	unconfirmed = "?"
)

// Digest returns a short fingerprint of a text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Record returns what the state will know of the companion, but for its UID and its revision.
func (s Spec) Record() Record {
	entries := make(map[string]string, len(s.Entries))
	for key, entry := range s.Entries {
		switch {
		case !s.IsSecret:
			entries[key] = Digest(entry.Text)
		case entry.Policy == Placeholder:
			entries[key] = secretPlaceholder
		default:
			entries[key] = secretValue
		}
	}
	return Record{Slot: s.Slot, Name: s.Name, Entries: entries, Variables: s.Variables}
}

// UIDs returns the UID of each companion by its kind and name, as in "ConfigMap/orders-props".
func UIDs(records []Record) map[string]any {
	uids := make(map[string]any, len(records))
	for _, record := range records {
		uids[record.Kind()+"/"+record.Name] = string(record.UID)
	}
	return uids
}

// FromUIDs undoes UIDs, as far as it takes to delete the companions.
func FromUIDs(uids map[string]any) []Record {
	var records []Record
	for key, uid := range uids {
		kind, name, _ := strings.Cut(key, "/")
		records = append(records, Record{Slot: Slot{IsSecret: kind == "Secret"}, Name: name, UID: lifecycle.UID(tree.At[string](uid))})
	}
	return records
}

// Placeholders returns the sorted keys whose values are left to somebody else.
func Placeholders(records []Record) []string {
	var keys []string
	for _, record := range records {
		for key, was := range record.Entries {
			if was == secretPlaceholder {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// SameSlots reports whether records have one companion for each of specs, and no other.
func SameSlots(specs []Spec, records []Record) bool {
	return len(specs) == len(records) && !slices.ContainsFunc(specs, func(spec Spec) bool { return inSlot(records, spec.Slot) == nil })
}

// inSlot returns the record of the companion that is in use in a slot, or nil.
func inSlot(records []Record, slot Slot) *Record {
	if i := slices.IndexFunc(records, func(r Record) bool { return r.Slot == slot && !r.Obsolete }); i >= 0 {
		return &records[i]
	}
	return nil
}
