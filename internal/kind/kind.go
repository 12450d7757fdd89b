// Package kind turns a resource's arguments into an object and back, by a table of fields.
// Each package under it has the table and the rules of one custom resource.
package kind

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Arguments holds a resource's attributes by their Terraform names, as JSON trees.
type Arguments = map[string]any

// Object is a Kubernetes object.
type Object = cluster.Object

const (
	// SkipValidation is the argument that leaves the checks to the server.
	SkipValidation = "skip_validation"
	// APIVersion is the argument that picks a manifest's version, for a kind that has two.
	APIVersion = "api_version"
)

// Kind is one custom resource.
type Kind struct {
	// Name is the Kubernetes kind, such as "SonataFlow".
	Name     string
	Resource schema.GroupVersionResource
	// NextVersion, if set, has the same fields or fewer. It is used on a cluster that does not serve Resource's version.
	NextVersion   string
	ClusterScoped bool
	// OnlyName is set for a singleton.
	OnlyName string
	// TypeName and ListTypeName follow the provider's name in Terraform's type names.
	// Without the second there is no data source for many objects.
	TypeName, ListTypeName string
	Doc                    string
	// Operator names what installs the CRD.
	Operator string

	// Fields are the arguments that make up the object, metadata included.
	Fields []Field
	// Outputs are computed from the live object. Lookups are those that only data sources have.
	Outputs, Lookups []Output
	// Filters narrow a list of objects.
	Filters []Filter
	// MainKey is the spec key whose writer counts as the object's author in an import.
	MainKey string

	// Document is set if the argument named MainKey has the type Document.
	Document *DocumentRules
	// OneActive is set if the operator heeds only one object in a namespace, or in the cluster.
	OneActive *OneActive
	// Host is set if the objects rely on one of another kind in their namespace.
	Host *Host
	// Project is set if the resource can bring files and secrets along.
	Project *ProjectRules
	// Waiting is set if an operator reports when the object is ready.
	Waiting *Waiting
	Rules   Rules
	// FindingNames are the names of the rules' findings that a user may silence.
	FindingNames []string

	schemaOnce, statusOnce sync.Once
	schema                 *crd.Schema
	status                 Field
}

// Rules are what a table of fields cannot say. Each is optional.
type Rules struct {
	// Complete takes the object that Fields make of args, and adds what no field maps to.
	Complete func(args Arguments, object Object) (Object, []finding.Finding)
	// Check returns the mistakes in args, and in the object made of them, that the schema cannot find.
	Check func(args Arguments, object Object) []finding.Finding
	// CheckNextVersion returns an error for each part of args that only NextVersion refuses.
	CheckNextVersion func(args Arguments) []finding.Finding
	// Guard returns the errors that would harm the operator. No argument turns it off.
	Guard func(args Arguments, object Object) []finding.Finding
	// Drift adds to drift a new value for each argument that Complete has read and whose
	// part of the object has changed. Seen is our part of live.
	Drift func(prior Arguments, seen, live Object, drift Arguments)
	// Simplify edits arguments that were read from an object into what a person would write.
	Simplify func(args Arguments)
	// Overruled returns the fields of live whose value the operator decides, whatever was written. Each is a chain of keys.
	Overruled func(live Object) [][]string
	// WithoutOperatorDefaults returns an object without what the operator writes where its author has not.
	WithoutOperatorDefaults func(object Object) Object
	// Stamp fills in what the server requires and the configuration cannot know. Live is nil for a new object.
	Stamp func(target, live Object, now time.Time) Object
	// ChangeWarnings tells what an update from prior to want will not do. The document may
	// have been edited in a part that no object holds.
	ChangeWarnings func(schema *crd.Schema, prior, want Object, documentEdited bool) []finding.Finding
	// Overseer is an object that may delete a new one. The plan of a create reads it, if it is allowed to.
	Overseer *Overseer
	// LiveWarnings tells what is amiss with an object on the cluster.
	LiveWarnings func(live Object) []finding.Finding
}

// OneActive tells which of several objects the operator heeds.
type OneActive struct {
	// DefaultName, if set, is the name of the object that the operator makes where it needs one and finds none.
	DefaultName string
	// IsActive reports whether an object keeps later ones inactive.
	IsActive func(live Object) bool
	// IsExempt reports whether an object may stand beside the active one.
	IsExempt func(object Object) bool
}

// Host tells what an object needs of its namespace's active object of another kind.
type Host struct {
	Kind *Kind
	// Needs gets the object that args make. The host is read only if there are any.
	Needs func(args Arguments, object Object, hasRun bool) []Need
	// Outdates says what the running version of live lacks because the host has changed, or returns "". A wait must mend it.
	Outdates func(ctx context.Context, client *cluster.Client, ref cluster.Ref, live Object, readHost func() Object) string
}

// Need is something that a host must have.
type Need struct {
	IsMet   func(host Object) bool
	Warning finding.Finding
}

// Overseer names an object, and tells what it would do to a new one of the kind.
type Overseer struct {
	Ref      cluster.Ref
	Warnings func(overseer Object) []finding.Finding
}

// DocumentRules belong to an argument that is text or an object in a language of its own, as a workflow is.
type DocumentRules struct {
	// Language compares documents as the object holds them.
	Language crd.Language
	// SameMeaning reports whether config has the document that prior has. It must not depend on other
	// arguments, which a plan may not know yet. Imported is set while prior's is the one that an import or a move found.
	SameMeaning func(prior, config Arguments, imported bool) bool
	// ToText turns the document in args, which an import or a move found, into text.
	ToText func(args Arguments)
	// Compact returns another text of the same meaning for one that Terraform could not show a change to, or else "".
	Compact func(text string) string
}

// Output is a computed attribute.
type Output struct {
	Field
	Of func(live Object) any
	// Expected, if set, returns a resource's value ahead of the apply, so that what depends on it
	// plans no change. It returns tree.Unknown where only Of can tell. Prior may be nil.
	Expected func(prior, config Arguments) any
}

// Filter is an argument that keeps the objects whose attribute Of equals it, or includes it if it is a map.
type Filter struct {
	Field
	Of string
}

// Ref returns the object that args name, with the defaults for what they leave out.
func (k *Kind) Ref(args Arguments) cluster.Ref {
	ref := cluster.Ref{Resource: k.Resource, NextVersion: k.NextVersion, Name: tree.At[string](args, "name"), Namespace: tree.At[string](args, "namespace")}
	if args["name"] == nil {
		ref.Name = k.OnlyName
	}
	if args["namespace"] == nil && !k.ClusterScoped {
		ref.Namespace = defaultNamespace
	}
	return ref
}

// APIVersions returns each apiVersion that an object of the kind may have.
func (k *Kind) APIVersions() []string {
	versions := []string{k.Resource.GroupVersion().String()}
	if k.NextVersion != "" {
		versions = append(versions, k.Resource.Group+"/"+k.NextVersion)
	}
	return versions
}

// Schema returns the schema of the kind's objects. It is parsed at first use, because
// Terraform starts the provider several times for each command.
func (k *Kind) Schema() *crd.Schema {
	k.schemaOnce.Do(func() {
		k.schema = crd.Object(map[string]*crd.Schema{"spec": k.loadSchema("spec"), "status": k.loadSchema("status")})
		if k.Document != nil {
			k.schema.At("spec", k.MainKey).Language = &k.Document.Language
		}
	})
	return k.schema
}

func (k *Kind) loadSchema(part string) *crd.Schema {
	return crd.Load(k.Resource.GroupVersion().WithKind(k.Name), part)
}

// Overruled returns the fields of live whose value the operator decides.
func (k *Kind) Overruled(live Object) [][]string {
	if k.Rules.Overruled == nil {
		return nil
	}
	return k.Rules.Overruled(live)
}

// Stamp returns a new object as it is sent.
func (k *Kind) Stamp(object Object, now time.Time) Object {
	if k.Rules.Stamp == nil {
		return object
	}
	return k.Rules.Stamp(object, nil, now)
}
