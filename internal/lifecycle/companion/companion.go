// Package companion keeps the ConfigMaps and the Secret that belong to another object, their owner,
// as a workflow's files belong to it. It knows nothing of Terraform's arguments or of any one kind.
//
// Each write of a companion's content gives it a new revision, and the owner carries a digest of
// those revisions. So the owner changes whenever what it runs on does, whichever apply gets that far.
package companion

import (
	"encoding/base64"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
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

// encode returns a text as the object's data holds it.
func (s Slot) encode(text string) string {
	if s.IsSecret {
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text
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

var objectSchema = crd.Object(map[string]*crd.Schema{"data": crd.StringMap()})

func dataOf(live cluster.Object) cluster.Object {
	return tree.At[cluster.Object](live, "data")
}
