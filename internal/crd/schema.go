// Package crd checks, compares and merges objects by their kind's schema.
// It knows nothing of Terraform or the network.
package crd

import (
	"embed"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

//go:generate go run ../dev/generate

//go:embed schemas
var schemas embed.FS

// Schema is the part of OpenAPI that the definitions use, plus the provider's own marks.
type Schema struct {
	Type                 string             `json:"type"`
	Format               string             `json:"format"`
	Pattern              string             `json:"pattern"`
	Enum                 []string           `json:"enum"`
	Default              any                `json:"default"`
	Minimum              *int64             `json:"minimum"`
	Maximum              *int64             `json:"maximum"`
	MinLength            int                `json:"minLength"`
	MaxLength            int                `json:"maxLength"`
	Required             []string           `json:"required"`
	Properties           map[string]*Schema `json:"properties"`
	AdditionalProperties *Schema            `json:"additionalProperties"`
	Items                *Schema            `json:"items"`
	IntOrString          bool               `json:"x-kubernetes-int-or-string"`
	FreeForm             bool               `json:"x-kubernetes-preserve-unknown-fields"`
	ListKeys             []string           `json:"x-kubernetes-list-map-keys"`

	// Quantity marks a Kubernetes quantity, for which 1024Mi is 1Gi.
	Quantity bool `json:"x-kubecr-quantity"`
	// PodEnum lists the values that Kubernetes takes once the operator passes the field on.
	// The definition itself takes any string, and the empty one means "not set".
	PodEnum []string `json:"x-kubecr-enum"`
	// Presence marks a field whose zero value differs from its absence. Operators drop and
	// add the zero values of all other fields when they write an object back.
	Presence bool `json:"x-kubecr-presence"`
	// Whole marks an object that belongs to whoever sets it, keys added by others included.
	Whole bool `json:"x-kubecr-whole"`
	// Shared marks a keyed list in which several writers keep their own entries.
	Shared bool `json:"x-kubecr-shared"`
	// Secret marks the field of a named list entry that may be sensitive.
	Secret bool `json:"x-kubecr-secret"`
	// SortedBy names the key that orders a list whose order means nothing.
	SortedBy string `json:"x-kubecr-sorted-by"`
	// Exclusive lists keys of which at most one may be set.
	Exclusive []string `json:"x-kubecr-exclusive"`
	// NeedsOne lists keys of which at least one must be set.
	NeedsOne []string `json:"x-kubecr-needs-one"`
	// Advisory makes those two rules warnings: the server stores the object, and only what
	// the operator builds from it fails.
	Advisory bool `json:"x-kubecr-advisory"`

	// Language is set on an object whose meaning a schema cannot tell.
	Language *Language `json:"-"`
}

// Language compares documents that have their own rules. A document is owned as a whole.
type Language struct {
	// Same reports whether two authors' documents mean the same.
	Same func(a, b map[string]any) bool
	// Holds reports whether live is want, as the cluster may have respelled it.
	Holds func(want, live map[string]any) bool
}

// Load parses the embedded schema of a kind's "spec" or "status".
func Load(kind, part string) *Schema {
	var schema Schema
	text, err := schemas.ReadFile("schemas/" + strings.ToLower(kind) + "." + part + ".json")
	if err == nil {
		err = json.Unmarshal(text, &schema)
	}
	if err != nil {
		panic(fmt.Errorf("embedded schema: %w", err))
	}
	return &schema
}

// Object returns the schema of a whole object, with the metadata that an author sets.
func Object(spec, status *Schema) *Schema {
	text := &Schema{Type: "string"}
	texts := &Schema{Type: "object", AdditionalProperties: text}
	return &Schema{Type: "object", Properties: map[string]*Schema{
		"apiVersion": text,
		"kind":       text,
		"metadata": {Type: "object", Properties: map[string]*Schema{
			"name": text, "namespace": text, "labels": texts, "annotations": texts,
		}},
		"spec":   spec,
		"status": status,
	}}
}

// freeForm describes content that has no schema.
var freeForm = &Schema{FreeForm: true, Presence: true}

// Field returns the schema of the value under key, and whether the schema allows that key.
func (s *Schema) Field(key string) (field *Schema, allowed bool) {
	if field, ok := s.Properties[key]; ok {
		return field, true
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties, true
	}
	return freeForm, s.FreeForm
}

func (s *Schema) field(key string) *Schema {
	field, _ := s.Field(key)
	return field
}

func (s *Schema) item() *Schema {
	if s.Items == nil {
		return freeForm
	}
	return s.Items
}
