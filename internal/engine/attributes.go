package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	idAttribute       = "id"
	uidAttribute      = "uid"
	deletedAttribute  = "deletion_timestamp"
	waitAttribute     = "wait_for_ready"
	timeoutsAttribute = "timeouts"
)

var operations = []string{"create", "update", "delete"}

// A workflow's first build in a cluster can take a quarter of an hour.
var defaultTimeouts = map[string]string{"create": "20m", "update": "20m", "delete": "5m"}

var skipValidationField = kind.Field{
	Name: kind.SkipValidation, Type: kind.Bool,
	Doc: "Turns off the provider's checks of the object's content, for a CRD that is newer than the provider. The API server still refuses unknown fields, and the provider still refuses what would stop the operator. To silence one finding, use `checks`.",
}

// ResourceFields returns all attributes of a kind's resource.
func ResourceFields(k *kind.Kind) []kind.Field {
	timeouts := kind.Field{Name: timeoutsAttribute, Type: kind.Block, Doc: "Limits on each operation, waiting included, such as `\"90s\"` or `\"1h\"`."}
	for _, operation := range operations {
		timeouts.Fields = append(timeouts.Fields, kind.Field{
			Name: operation, Doc: fmt.Sprintf("The most time that it may take to %s the object. `%s` if unset.", operation, defaultTimeouts[operation]),
		})
	}
	fields := slices.Concat(managed(k, k.Fields), []kind.Field{skipValidationField, kind.ChecksField, timeouts}, managed(k, fieldsOf(outputs(k))))
	if k.Project != nil {
		fields = append(fields, k.Project.Fields...)
		// Under ignore_changes = all, Terraform passes the prior id to a plan only if it is optional, and ignoresAllChanges
		// goes by that. Validate refuses one that is configured, and with no description the manual lists it as read-only.
		id := slices.IndexFunc(fields, func(field kind.Field) bool { return field.Name == idAttribute })
		fields[id] = kind.Field{Name: idAttribute, Role: kind.Defaulted}
	}
	if k.Waiting != nil {
		fields = append(fields, kind.Field{
			Name: waitAttribute, Type: kind.Bool,
			Doc: "Whether an apply ends only when this version runs. The provider's setting if unset.",
		})
	}
	return fields
}

// managed returns fields with the descriptions that hold for the resource.
func managed(k *kind.Kind, fields []kind.Field) []kind.Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		fields[i].Doc, fields[i].Fields = strings.TrimSpace(field.Doc+" "+field.Managed), managed(k, field.Fields)
		if isFixed := field.Name == "name" && k.OnlyName != ""; field.Replaces && !isFixed {
			fields[i].Doc += " A change replaces the object."
		}
	}
	return fields
}

// outputs returns what resources and data sources compute from a live object.
func outputs(k *kind.Kind) []kind.Output {
	return slices.Concat([]kind.Output{
		{
			Field: kind.Field{Name: idAttribute, Role: kind.Computed, Doc: "The import ID: `namespace/name`, or the name of a cluster-scoped object."},
			Of:    func(live kind.Object) any { return cluster.RefOf(k.Resource, live).String() },
		},
		{
			Field: kind.Field{Name: uidAttribute, Role: kind.Computed, Doc: "The UID that the API server gave the object."},
			Of:    func(live kind.Object) any { return cluster.UID(live) },
		},
		{
			Field: kind.Field{Name: deletedAttribute, Role: kind.Computed, Doc: "When the object's deletion began, while finalizers hold it. Null otherwise."},
			Of:    func(live kind.Object) any { return tree.Get(live, "metadata", "deletionTimestamp") },
		},
	}, statusOutputs(k))
}

// statusOutputs returns the outputs that follow from an object's status.
func statusOutputs(k *kind.Kind) []kind.Output {
	return append(slices.Clip(k.Outputs), k.Status())
}

// expectedOutputs returns the outputs that follow from a resource's arguments alone.
func expectedOutputs(k *kind.Kind, args State) State {
	values := State{}
	for _, output := range k.Outputs {
		if output.Expected != nil {
			if value := output.Expected(nil, args); !tree.IsUnknown(value) {
				values[output.Name] = value
			}
		}
	}
	return values
}

func fieldsOf(outputs []kind.Output) []kind.Field {
	fields := make([]kind.Field, len(outputs))
	for i, output := range outputs {
		fields[i] = output.Field
	}
	return fields
}

func compute(outputs []kind.Output, live kind.Object) State {
	values := make(State, len(outputs))
	for _, output := range outputs {
		values[output.Name] = output.Of(live)
	}
	return values
}

// outputs returns a resource's computed attributes. Terraform prints them even where the arguments
// are sensitive, so the status lacks what ours sets in it, and its messages lack the object's secrets.
// Prior is the state that a refresh began with, or nil.
func (r *report) outputs(prior State, ours, live kind.Object) State {
	if ours["status"] != nil && live["status"] != nil {
		live = tree.With(live, r.kind.Schema().At("status").Merge(ours["status"], kind.Object{}, live["status"]), "status")
	}
	conditions := slices.Clone(tree.At[[]any](live, "status", "conditions"))
	for i, condition := range conditions {
		if message := tree.At[string](condition, "message"); message != "" {
			conditions[i] = tree.With(tree.At[kind.Object](condition), r.clean(message), "message")
			live = tree.With(live, conditions, "status", "conditions")
		}
	}
	values := compute(outputs(r.kind), live)
	if status := r.kind.Status().Name; ours["status"] != nil || secret.HasPlaceholder(prior[status]) {
		values[status] = secret.WithoutCopies(values[status], prior[status], ours["status"])
	}
	return values
}
