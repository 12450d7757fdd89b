// Package crd checks, compares and merges objects by their kind's schema.
// It knows nothing of Terraform or the network.
package crd

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

//go:generate go run ../dev/generate

//go:embed schemas
var schemas embed.FS

// Schema is the part of OpenAPI that the definitions use, plus the provider's own x-kubecr keywords.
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
	MapType              string             `json:"x-kubernetes-map-type"`

	// Quantity marks a Kubernetes quantity, for which 1024Mi is 1Gi.
	Quantity bool `json:"x-kubecr-quantity"`
	// Duration marks one of Go's durations, for which 10m is 10m0s.
	Duration bool `json:"x-kubecr-duration"`
	// URL marks text that the operator parses as one.
	URL bool `json:"x-kubecr-url"`
	// PodEnum lists the values that Kubernetes takes once the operator passes the field on.
	// The definition itself takes any string, and the empty one means "not set".
	PodEnum []string `json:"x-kubecr-enum"`
	// Presence marks a field whose zero value differs from its absence. Operators drop and
	// add the zero values of all other fields when they write an object back.
	Presence bool `json:"x-kubecr-presence"`
	// Whole marks an object that belongs to whoever sets it, keys added by others included.
	Whole bool `json:"x-kubecr-whole"`
	// Enables marks an object that turns something on by being there. When its author removes it,
	// what others have put in it goes too.
	Enables bool `json:"x-kubecr-enables"`
	// Shared marks a keyed list in which several writers keep their own entries.
	Shared bool `json:"x-kubecr-shared"`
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
	// Holds reports whether live is want, as the operator may have written it back.
	Holds func(want, live map[string]any) bool
}

// File returns the path, within this package, of the schema of a kind's "spec" or "status".
func File(kind schema.GroupVersionKind, part string) string {
	return path.Join("schemas", kind.Group, kind.Version, strings.ToLower(kind.Kind)+"."+part+".json")
}

// Load parses the embedded schema of a kind's "spec" or "status".
func Load(kind schema.GroupVersionKind, part string) *Schema {
	var loaded Schema
	text, err := schemas.ReadFile(File(kind, part))
	if err == nil {
		err = json.Unmarshal(text, &loaded)
	}
	if err != nil {
		panic(fmt.Errorf("embedded schema: %w", err))
	}
	return &loaded
}

// Object returns the schema of a whole object: the metadata that an author sets, and content
// by its top-level key, such as "spec" or "data".
func Object(content map[string]*Schema) *Schema {
	text := &Schema{Type: "string"}
	properties := map[string]*Schema{
		"apiVersion": text,
		"kind":       text,
		"metadata": {Type: "object", Properties: map[string]*Schema{
			"name": text, "namespace": text, "labels": StringMap(), "annotations": StringMap(),
		}},
	}
	maps.Copy(properties, content)
	return &Schema{Type: "object", Properties: properties}
}

// StringMap returns the schema of a map of strings.
func StringMap() *Schema {
	return &Schema{Type: "object", AdditionalProperties: &Schema{Type: "string"}}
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

// At returns the schema of the value under a chain of keys.
func (s *Schema) At(keys ...string) *Schema {
	for _, key := range keys {
		s = s.field(key)
	}
	return s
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
