package engine

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// anyProjectContent reports whether test holds for an attribute in state that says what the companions hold.
func anyProjectContent(k *kind.Kind, test func(kind.Field) bool) bool {
	return k.Project != nil && slices.ContainsFunc(k.Project.Fields, func(field kind.Field) bool {
		return field.Name != kind.ProjectDir && !isCompanionOutput(field.Name) && !field.WriteOnly && test(field)
	})
}

// ignoresAllChanges reports whether a resource has ignore_changes = all, which Terraform cannot apply to
// a project's files. It then passes the prior state for the configuration, with the id, which no user may set.
func ignoresAllChanges(k *kind.Kind, prior, config State) bool {
	return config[idAttribute] != nil && !slices.ContainsFunc(ResourceFields(k), func(field kind.Field) bool {
		return field.Role != kind.Computed && !tree.Equal(prior[field.Name], config[field.Name])
	})
}

// planProject adds the attributes of a project that are not planned as configured to set.
func planProject(k *kind.Kind, project kind.Project, prior Instance, config, set State) {
	if k.Project == nil {
		return
	}
	maps.Copy(set, project.Computed)
	for _, field := range k.Project.Fields {
		if field.WriteOnly && config[field.Name] != nil {
			set[field.Name] = nil
		}
	}
	if project.MayHaveSecret {
		set[kind.SecretsRevision] = tree.Unknown{}
	}
	records := prior.Private.Companions
	if prior.State == nil {
		records = nil // The plan of a replacement comes with the private state of what it replaces.
	}
	if project.Unknown || !companion.SameSlots(project.Companions, records) {
		set[kind.ProjectObjects] = tree.Unknown{}
	} else if objects := prior.State[kind.ProjectObjects]; objects != nil {
		set[kind.ProjectObjects] = objects // If one has to be made anew, the next refresh notes its UID.
	}
}

// reloadProject reads the project for an apply, and fails r unless it is the one that was planned.
// It returns planned with what the plan left for the apply to read.
func reloadProject(r *report, prior, planned, config State) (kind.Project, State) {
	k := r.kind
	if k.Project == nil {
		return kind.Project{}, planned
	}
	// The configuration may differ from the plan, under ignore_changes. Only it has the write-only arguments.
	args := maps.Clone(planned)
	for _, field := range k.Project.Fields {
		if field.WriteOnly {
			args[field.Name] = config[field.Name]
		}
	}
	args[k.MainKey] = config[k.MainKey]
	project, _, refusals := k.LoadProject(prior, args)
	if !isAsPlanned(k, project, planned) && prior != nil && tree.Equal(prior[k.MainKey], planned[k.MainKey]) {
		args[k.MainKey] = planned[k.MainKey] // The document's changes may be the ignored ones.
		project, _, refusals = k.LoadProject(prior, args)
	}
	r.add(refusals...)
	r.objects = append(r.objects, companion.Secrets(project.Companions))
	if r.failed() || len(project.Computed) == 0 {
		return project, planned
	}
	for _, field := range k.Project.Fields {
		// Terraform takes a write-only argument that is in ignore_changes out of the plan, and still passes it to the apply.
		if field.WriteOnly && config[field.Name] != nil && tree.Get(planned, kind.ProjectFiles, field.Name) == nil {
			r.add(finding.ErrorAt(tree.PathOf(field.Name), "cannot be in ignore_changes, which hides it from each plan").
				WithDetail("Nothing was written. To write its values only once, set " + field.Name + "_version = 1 instead."))
			return project, planned
		}
	}
	if !isAsPlanned(k, project, planned) {
		r.add(folderChanged())
	}
	planned = maps.Clone(planned)
	maps.Copy(planned, filled(planned, project.Computed))
	return project, planned
}

func isAsPlanned(k *kind.Kind, project kind.Project, planned State) bool {
	for name, value := range project.Computed {
		if name != k.MainKey && !tree.IsUnknown(planned[name]) && !tree.Equal(planned[name], value) {
			return false
		}
	}
	return true
}

func folderChanged() finding.Finding {
	return finding.ErrorAt(tree.PathOf(kind.ProjectDir), "has changed since the plan was made").WithDetail("Nothing was written. Plan again.")
}
