package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Plan returns the planned state as edits to config.
//
// Every argument is planned as configured, but for a document that is text on both sides and means
// the same. Terraform plans again during the apply, when more is known, and the two plans must
// agree. A string is known or unknown as a whole, so only for a string can the prior value stand in.
func (e *Engine) Plan(ctx context.Context, k *kind.Kind, prior Instance, config State) Result {
	if ignoresAllChanges(k, prior.State, config) && prior.State[deletedAttribute] == nil {
		return Result{Keep: slices.Collect(maps.Keys(prior.State)), Private: prior.Private}
	}
	project, _, refusals := k.LoadProject(prior.State, config)
	result := Result{Set: defaults(k, config), Private: prior.Private}
	planProject(k, project, prior, config, result.Set)
	planned := maps.Clone(config)
	maps.Copy(planned, result.Set)
	result.Set[idAttribute] = k.Ref(planned).String()
	if !tree.IsKnown([]any{planned["name"], planned["namespace"]}) {
		result.Set[idAttribute] = tree.Unknown{}
	}
	switch {
	case refusals != nil:
		result.Findings = about(subject(k, config), refusals)
	case prior.State == nil:
		result.unknown(outputsOfNewObject(k))
		result.Private.Successor = successorOf(k, project, config)
		maps.Copy(result.Set, expectedOutputs(k, planned))
		if project.Computed[k.MainKey] != nil {
			result.Set[k.MainKey] = tree.Unknown{} // A plan would print all of it. Its digest is in the plan.
		}
		result.Findings = append(e.tryCreate(ctx, k, planned, project), e.hostWarnings(ctx, k, nil, planned, project, true)...)
	default:
		e.planUpdate(ctx, k, prior, planned, project, &result)
		result.Findings = append(result.Findings, plannedLosses(k, prior, planned, project)...)
	}
	return result
}

// PlanDestroy returns the plan for a delete.
func (e *Engine) PlanDestroy(k *kind.Kind, prior Instance) Result {
	e.plannedDeletes.Store(prior.uid(), true)
	prior.Private.DeletePlanned = true
	result := Result{Absent: true, Private: prior.Private}
	if !e.applying.Load() { // Otherwise it may be a replacement's, which keeps the Secret.
		result.Findings = destroyWarnings(k, prior)
	}
	return result
}

// isDestroy tells the delete of a destroy from that of a replacement. Terraform plans the first before
// the apply, with another Engine. It plans the second not at all or, under create_before_destroy, during the apply.
func (e *Engine) isDestroy(prior Instance) bool {
	_, plannedDuringApply := e.plannedDeletes.Load(prior.uid())
	return prior.Private.DeletePlanned && !plannedDuringApply
}

func (e *Engine) planUpdate(ctx context.Context, k *kind.Kind, prior Instance, planned State, project kind.Project, result *Result) {
	e.expectVersion(k, prior)
	// A plan without a refresh has not read the object, and may yet replace it.
	e.managed.Store(k.Ref(prior.State), true)
	configured := maps.Clone(planned)
	if keepsText(k, prior, planned) {
		result.keep(k.MainKey)
		planned[k.MainKey] = prior.State[k.MainKey]
	}
	if result.Replace = replacing(k, prior.State, planned); result.Replace != nil {
		result.unknown(outputsOfNewObject(k)) // Terraform asks again, with no prior state.
		result.Findings = placeholderWarnings(k, prior, planned)
		return
	}

	result.keep(uidAttribute)
	c := changeOf(k, prior, planned)
	waitsAgain := (prior.Private.Rollout.Pending || prior.Private.Rollout.Outdated) && e.waits(k, planned)
	r := newReport(k, planned, companion.Secrets(project.Companions))
	if project.MayHaveSecret && !waitsAgain && isAsBefore(k, prior.State, planned) {
		if waitsAgain = e.secretDiffers(ctx, r, prior, project); !waitsAgain {
			result.keep(kind.SecretsRevision)
		}
	}
	for _, output := range statusOutputs(k) {
		switch {
		case c.content && output.Expected != nil:
			result.Set[output.Name] = expectedAfterEdit(k, output, prior.State, configured)
		case c.content, waitsAgain && output.Expected == nil:
			result.Set[output.Name] = tree.Unknown{}
		default:
			result.keep(output.Name)
		}
	}
	result.Findings = slices.Concat(r.findings, changeWarnings(k, prior, planned, c))
	if c.write && !project.Unknown {
		result.Findings = append(result.Findings, e.tryUpdate(ctx, k, prior, planned, project, c)...)
	}
	result.Findings = append(result.Findings, e.hostWarnings(ctx, k, prior.State, planned, project, c.write)...)
}

// isAsBefore reports whether planned differs from prior in nothing but what is computed from the cluster.
func isAsBefore(k *kind.Kind, prior, planned State) bool {
	for name, value := range planned {
		isComputed := name == kind.SecretsRevision || slices.ContainsFunc(outputs(k), func(output kind.Output) bool { return output.Name == name })
		if !isComputed && !tree.Equal(prior[name], value) {
			return false
		}
	}
	return true
}

func changeWarnings(k *kind.Kind, prior Instance, planned State, c change) []finding.Finding {
	if c.Want == nil || k.Rules.ChangeWarnings == nil {
		return nil
	}
	documentEdited := k.Document != nil && !slices.Contains(prior.Private.Imported, k.MainKey) && !k.Document.SameMeaning(prior.State, planned, false)
	documentEdited = documentEdited || k.Project != nil && k.Project.FilesEdited(prior.State, planned)
	return about(k.Ref(planned).String(), k.Tune(planned, k.Rules.ChangeWarnings(k.Schema(), c.Prior, c.Want, documentEdited)))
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

func (r *Result) keep(name string) {
	delete(r.Set, name)
	r.Keep = append(r.Keep, name)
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
