package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// A resource's project lives in companions, which are written before its object and deleted after it.

// ownerGone stands in deletion_timestamp while companions outlive their object, so that a plan cleans up after it.
const ownerGone = "(deleted, but its ConfigMaps or its Secret remain)"

func (e *Engine) companions(r *report) companion.Set {
	return companion.Set{Client: e.Client, Owner: r.ref, Usage: r.kind.Project.Usage}
}

// anyProjectContent reports whether test holds for an attribute in state that says what the companions hold.
func anyProjectContent(k *kind.Kind, test func(kind.Field) bool) bool {
	return k.Project != nil && slices.ContainsFunc(k.Project.Fields, func(field kind.Field) bool {
		return field.Name != kind.ProjectDir && !isCompanionOutput(field.Name) && !field.WriteOnly && test(field)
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

// secretDiffers reports whether a plan that shows nothing else has to write the Secret. No state
// has its values, so it asks the cluster.
//
// Any other plan leaves secrets_revision unknown without asking. An ephemeral value may change before
// Terraform plans again during the apply, and the two plans must agree.
func (e *Engine) secretDiffers(ctx context.Context, r *report, prior Instance, project kind.Project) bool {
	if project.Unknown {
		return true
	}
	if e.Client == nil {
		return false
	}
	differs, err := e.companions(r).SecretDiffers(ctx, project.Companions, prior.Private.Companions)
	if err != nil {
		// The usual read-only role has no right to Secrets, and has to be able to plan.
		cause, detail := r.explain(err)
		r.warn("a changed secret would go unnoticed, because the Secret cannot be read: "+cause, detail)
	}
	return differs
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
	if !isAsPlanned(k, project, planned) {
		r.add(finding.ErrorAt(tree.PathOf(kind.ProjectDir), "has changed since the plan was made").WithDetail("Nothing was written. Plan again."))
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

// lostPlaceholders warns a replacement of the values that others may have put into its Secret.
func lostPlaceholders(k *kind.Kind, prior State, replaced []companion.Record) []finding.Finding {
	keys := companion.Placeholders(replaced)
	if keys == nil {
		return nil
	}
	return about(subject(k, prior), []finding.Finding{{
		Warning: true, Summary: "the replacement deletes the Secret, with any value that somebody has given " + strings.Join(keys, ", "),
		Detail: "Copy those values first, and put them into the new Secret or into secrets_wo.",
	}})
}

// writeCompanions writes a project's companions, and makes the object's write refer to them.
func (e *Engine) writeCompanions(ctx context.Context, r *report, change companion.Change) ([]companion.Record, error) {
	if len(change.Specs)+len(change.Records) == 0 {
		return nil, nil
	}
	set := e.companions(r)
	records, err := set.Write(ctx, change)
	r.attach = func(target, live kind.Object) kind.Object {
		return set.Usage.Attach(target, live, change.Configured, change.Records, records)
	}
	return records, err
}

// createCompanions writes a new object's companions, unless its name is taken.
func (e *Engine) createCompanions(ctx context.Context, r *report, project kind.Project, want kind.Object, dryRun bool) ([]companion.Record, error) {
	if len(project.Companions) > 0 && !dryRun {
		// A stranger's object would pick up a ConfigMap of the name that it expects.
		switch live, err := e.Client.Get(ctx, r.ref); {
		case err == nil && cluster.DeletedAt(live) != "":
			return nil, cluster.ErrDeleting
		case err == nil:
			return nil, cluster.ErrExists
		case !cluster.IsGone(err):
			return nil, err
		}
	}
	return e.writeCompanions(ctx, r, companion.Change{Specs: project.Companions, Configured: want, DryRun: dryRun})
}

// updateCompanions writes what a plan has shown of an existing object's companions.
func (e *Engine) updateCompanions(ctx context.Context, r *report, prior Instance, planned State, project kind.Project, c change) ([]companion.Record, error) {
	if len(project.Companions)+len(prior.Private.Companions) == 0 {
		return nil, nil
	}
	owner, err := e.object(r).Read(ctx, prior.uid())
	if err != nil {
		return prior.Private.Companions, err
	}
	return e.writeCompanions(ctx, r, companion.Change{
		Specs: project.Companions, Records: prior.Private.Companions, Owner: owner, Configured: c.Want, DryRun: c.DryRun,
		Imported: len(prior.Private.Imported) > 0 && prior.Private.Companions == nil,
		Planned: func(name string) bool {
			return tree.Get(prior.State, kind.ProjectFiles, name) != tree.Get(planned, kind.ProjectFiles, name)
		},
	})
}

// deleteCompanions returns the companions that are left. It fails r if there are any.
func (e *Engine) deleteCompanions(ctx context.Context, r *report, records []companion.Record) []companion.Record {
	if len(records) == 0 {
		return nil
	}
	left, err := e.companions(r).Delete(ctx, records)
	if err != nil {
		r.fail("delete", err)
	}
	return left
}

// retireCompanions returns the companions that are left without the obsolete ones. It fails r if one of those stays.
func (e *Engine) retireCompanions(ctx context.Context, r *report, records []companion.Record) []companion.Record {
	if len(records) == 0 {
		return nil
	}
	left, err := e.companions(r).Retire(ctx, records, func(record companion.Record) bool { return record.Obsolete })
	if err != nil {
		r.fail("delete", err)
	}
	return left
}

// unusedByStranger returns the companions that the newer object of the same name does not use.
func (e *Engine) unusedByStranger(ctx context.Context, r *report, records []companion.Record) []companion.Record {
	if len(records) == 0 {
		return nil
	}
	stranger, err := e.Client.Get(ctx, r.ref)
	if err != nil && !cluster.IsGone(err) {
		r.fail("read", err)
	}
	return slices.DeleteFunc(slices.Clone(records), func(record companion.Record) bool { return r.kind.Project.Usage.IsUsedBy(stranger, record) })
}

// refreshProject adds what is amiss with the ConfigMaps to result.
func (e *Engine) refreshProject(ctx context.Context, r *report, prior Instance, configured, live kind.Object, result *Result) {
	records, remarks, err := e.companions(r).Refresh(ctx, live, configured, prior.Private.Companions)
	if err != nil {
		r.fail("read", err)
		return
	}
	result.Private.Companions, result.Set[kind.ProjectObjects] = records, companion.UIDs(records)
	files := tree.At[State](prior.State, kind.ProjectFiles)
	for name, remark := range remarks {
		files = tree.With(files, remark, name)
		result.Set[kind.ProjectFiles] = files
	}
}

// outlived returns the state of a resource whose object is gone, which is absent unless companions remain.
func (e *Engine) outlived(ctx context.Context, r *report, prior Instance) Result {
	if len(prior.Private.Companions) == 0 || !e.companions(r).AnyRemains(ctx, prior.Private.Companions) {
		return r.absent()
	}
	e.managed.Store(r.ref, true)
	return Result{Set: State{deletedAttribute: ownerGone, kind.ReadyOutput: false}, Private: prior.Private, Findings: r.findings}
}

func isCompanionOutput(name string) bool {
	return name == kind.SecretsRevision || name == kind.ProjectObjects
}

// companionOutputs returns the attributes that follow from the companions as written.
func companionOutputs(records []companion.Record) State {
	values := State{}
	if len(records) > 0 {
		values[kind.ProjectObjects] = companion.UIDs(records)
	}
	for _, record := range records {
		if record.IsSecret && !record.Obsolete {
			values[kind.SecretsRevision] = cmp.Or(record.Revision, "imported")
		}
	}
	return values
}

// companionErrors splits an error into those about single companions. It returns nil for any other.
func companionErrors(err error) []*companion.Error {
	var all []*companion.Error
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			all = append(all, companionErrors(one)...)
		}
	} else if one, ok := errors.AsType[*companion.Error](err); ok {
		all = append(all, one)
	}
	return all
}
