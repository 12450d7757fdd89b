// Package companion keeps the ConfigMaps and the Secret that belong to another object, their owner,
// as a workflow's files belong to it. It knows nothing of Terraform's arguments or of any one kind.
//
// Each write of a companion's content gives it a new revision, and the owner carries a digest of
// those revisions. So the owner changes whenever what it runs on does, whichever apply gets that far.
package companion

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	// OwnerAnnotation names the owner that may write a companion. A user sets it to hand one over.
	OwnerAnnotation = cluster.AnnotationPrefix + "belongs-to"
	// RevisionAnnotation changes with each write of a companion's content.
	RevisionAnnotation = cluster.AnnotationPrefix + "revision"
)

// Slot is a companion's place among those of its owner. A companion keeps its name while it keeps its slot.
type Slot struct {
	// Role ends the name of the owner's annotation that changes with the companion, such as "files".
	Role   string `json:"role"`
	Folder string `json:"folder,omitempty"`
	// Part counts the companions that share a role and a folder.
	Part     int  `json:"part,omitempty"`
	IsSecret bool `json:"secret,omitempty"`
}

// Spec is a companion as it is configured.
type Spec struct {
	Slot
	// Name is what a new one is called.
	Name    string
	Labels  map[string]any
	Entries map[string]Entry
	// Variables maps each environment variable that the owner takes from a Secret to its key.
	Variables map[string]string
}

// Entry is the value under one key.
type Entry struct {
	Text   string
	Policy Policy
}

// Policy says when an entry is written. One that the cluster lacks always is.
type Policy int

// The policies.
const (
	// Always writes an entry whenever it differs.
	Always Policy = iota
	// WhenNew leaves the cluster's value alone once the entry has been written.
	WhenNew
	// Placeholder leaves the value to somebody else.
	Placeholder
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

// Kind returns "ConfigMap" or "Secret".
func (s Slot) Kind() string {
	if s.IsSecret {
		return "Secret"
	}
	return "ConfigMap"
}

func (s Slot) resource() schema.GroupVersionResource {
	if s.IsSecret {
		return schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	}
	return schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}
}

// Object returns the companion as an object in a namespace.
func (s Spec) Object(namespace string) cluster.Object {
	data := cluster.Object{}
	for key, entry := range s.Entries {
		data[key] = s.encode(entry.Text)
	}
	metadata := cluster.Object{"name": s.Name, "namespace": namespace}
	if s.Labels != nil {
		metadata["labels"] = s.Labels
	}
	return cluster.Object{"apiVersion": "v1", "kind": s.Kind(), "metadata": metadata, "data": data}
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

// encode returns a text as the object's data holds it.
func (s Slot) encode(text string) string {
	if s.IsSecret {
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text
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

// DroppedValues returns the sorted keys of the values that we have put into a Secret, and that specs no longer have.
func DroppedValues(specs []Spec, records []Record) []string {
	var keys []string
	for _, record := range records {
		for key, was := range record.Entries {
			isWanted := func(spec Spec) bool { _, has := spec.Entries[key]; return has && spec.Slot == record.Slot }
			if was == secretValue && !record.Obsolete && !slices.ContainsFunc(specs, isWanted) {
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

// Secrets returns an object whose secrets, to package secret, are all that specs hold in a Secret.
func Secrets(specs []Spec) cluster.Object {
	var values []any
	for _, spec := range specs {
		for _, entry := range spec.Entries {
			if spec.IsSecret {
				values = append(values, entry.Text, spec.encode(entry.Text))
			}
		}
	}
	return cluster.Object{"stringData": values}
}

// Error is a fault with one companion.
type Error struct {
	// Action is what failed, such as "create".
	Action string
	Slot   Slot
	Name   string
	Cause  error
	// OwnerIsNew is set if the owner was yet to be created.
	OwnerIsNew bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("cannot %s the %s %s: %v", e.Action, e.Slot.Kind(), e.Name, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Resource returns the companion's resource, as RBAC rules name it.
func (e *Error) Resource() string {
	return e.Slot.resource().Resource
}

var objectSchema = crd.Object(map[string]*crd.Schema{"data": crd.StringMap()})

func dataOf(live cluster.Object) cluster.Object {
	return tree.At[cluster.Object](live, "data")
}

// inSlot returns the record of the companion that is in use in a slot, or nil.
func inSlot(records []Record, slot Slot) *Record {
	if i := slices.IndexFunc(records, func(r Record) bool { return r.Slot == slot && !r.Obsolete }); i >= 0 {
		return &records[i]
	}
	return nil
}
