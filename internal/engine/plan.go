package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Plan returns the planned state as edits to config.
//
// Every argument is planned as configured, but for a document that is text on both sides and means
// the same. Terraform plans again during the apply, when more is known, and the two plans must
// agree. A string is known or unknown as a whole, so only for a string can the prior value stand in.
func (e *Engine) Plan(ctx context.Context, k *kind.Kind, prior Instance, config State) Result {
	result := Result{Set: defaults(k, config), Private: prior.Private}
	planned := maps.Clone(config)
	maps.Copy(planned, result.Set)
	result.Set[idAttribute] = k.Ref(planned).String()
	if !tree.IsKnown([]any{planned["name"], planned["namespace"]}) {
		result.Set[idAttribute] = tree.Unknown{}
	}
	if prior.State == nil {
		result.unknown(outputsOfNewObject(k))
		maps.Copy(result.Set, expectedOutputs(k, config))
		result.Findings = append(e.tryCreate(ctx, k, planned), e.hostWarnings(ctx, k, nil, planned, true)...)
		return result
	}

	e.expectVersion(k, prior)
	// A plan without a refresh has not read the object, and may yet replace it.
	e.managed.Store(k.Ref(prior.State), true)
	if keepsText(k, prior, config) {
		result.Keep, planned[k.MainKey] = []string{k.MainKey}, prior.State[k.MainKey]
	}
	if result.Replace = replacing(k, prior.State, planned); result.Replace != nil {
		result.unknown(outputsOfNewObject(k)) // Terraform asks again, with no prior state.
		return result
	}

	result.Keep = append(result.Keep, uidAttribute)
	c := changeOf(k, prior, planned)
	finishes := prior.Private.Rollout.Pending && e.waits(k, planned)
	for _, output := range statusOutputs(k) {
		switch {
		case c.content && output.Expected != nil:
			result.Set[output.Name] = expectedAfterEdit(k, output, prior.State, config)
		case c.content, finishes && output.Expected == nil:
			result.Set[output.Name] = tree.Unknown{}
		default:
			result.Keep = append(result.Keep, output.Name)
		}
	}
	if result.Findings = changeWarnings(k, prior, planned, c); c.write {
		result.Findings = append(result.Findings, e.tryUpdate(ctx, k, planned, c)...)
	}
	result.Findings = append(result.Findings, e.hostWarnings(ctx, k, prior.State, planned, c.write)...)
	return result
}

func changeWarnings(k *kind.Kind, prior Instance, planned State, c change) []finding.Finding {
	if c.Want == nil || k.Rules.ChangeWarnings == nil {
		return nil
	}
	documentEdited := k.Document != nil && !slices.Contains(prior.Private.Imported, k.MainKey) && !k.Document.SameMeaning(prior.State, planned, false)
	return about(k.Ref(planned).String(), k.Tune(planned, k.Rules.ChangeWarnings(c.Prior, c.Want, documentEdited)))
}

// expectedAfterEdit returns an output's planned value. While an argument is unknown, the edit may
// yet turn out to be none, which would keep the prior value.
func expectedAfterEdit(k *kind.Kind, output kind.Output, prior, config State) any {
	if value := output.Expected(prior, config); isKnown(k, config) || value == prior[output.Name] {
		return value
	}
	return tree.Unknown{}
}

func outputsOfNewObject(k *kind.Kind) []kind.Field {
	return append(fieldsOf(statusOutputs(k)), kind.Field{Name: uidAttribute})
}

func (r *Result) unknown(fields []kind.Field) {
	for _, field := range fields {
		r.Set[field.Name] = tree.Unknown{}
	}
}

func keepsText(k *kind.Kind, prior Instance, config State) bool {
	before, wasText := prior.State[k.MainKey].(string)
	after, isText := config[k.MainKey].(string)
	return k.Document != nil && wasText && isText && before != after &&
		k.Document.SameMeaning(prior.State, config, slices.Contains(prior.Private.Imported, k.MainKey))
}

// defaults returns the default of each argument that args leave out.
func defaults(k *kind.Kind, args State) State {
	set := State{}
	for _, field := range k.Fields {
		if args[field.Name] == nil && field.Default != nil {
			set[field.Name] = field.Default
		}
	}
	return set
}

func replacing(k *kind.Kind, prior, planned State) []string {
	var names []string
	for _, field := range k.Fields {
		if field.Replaces && planned[field.Name] != prior[field.Name] {
			names = append(names, field.Name)
		}
	}
	if prior[deletedAttribute] != nil {
		names = append(names, deletedAttribute)
	}
	return names
}
