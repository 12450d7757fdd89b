package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// LookupFields returns the attributes of the data source for one object.
func LookupFields(k *kind.Kind) []kind.Field {
	fields := slices.Concat(k.Fields, fieldsOf(outputs(k)), fieldsOf(k.Lookups))
	for i, field := range fields {
		if field.Name != "name" && field.Name != "namespace" {
			fields[i].Role = kind.Computed
		}
	}
	return fields
}

// ValidateLookup returns the mistakes in the arguments that name an object.
func ValidateLookup(k *kind.Kind, config State) []finding.Finding {
	return about(subject(k, config), k.CheckMetadata(config))
}

// Lookup returns all of one object, whoever wrote it.
func (e *Engine) Lookup(ctx context.Context, k *kind.Kind, config State) Result {
	r := newReport(k, config)
	if e.Client == nil {
		r.fail("read", errPending)
		return Result{Findings: r.findings}
	}
	live, err := e.Client.Get(ctx, r.ref)
	if err != nil {
		r.fail("read", err)
		return Result{Findings: r.findings}
	}
	return Result{Set: describe(k, live)}
}

func describe(k *kind.Kind, live kind.Object) State {
	state := k.Show(live)
	maps.Copy(state, compute(outputs(k), live))
	maps.Copy(state, compute(k.Lookups, live))
	return state
}
