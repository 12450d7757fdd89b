package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// A resource's project lives in companions, which are written before its object and deleted after it.

// ownerGone stands in deletion_timestamp while companions outlive their object, so that a plan cleans up after it.
const ownerGone = "(deleted, but its ConfigMaps or its Secret remain)"

func (e *Engine) companions(r *report) companion.Set {
	var reporting sync.Mutex
	warnOfKept := func(record companion.Record, keys []string) {
		reporting.Lock()
		defer reporting.Unlock()
		r.warn(fmt.Sprintf("the %s %s stays, with what may have no other copy: %s", record.Kind(), record.Name, strings.Join(keys, ", ")),
			fmt.Sprintf("This resource, or its replacement of the same name, takes it over when it needs one. Otherwise delete it once nobody needs those values:\n\n"+
				"  kubectl delete %s", kubectlName(r.ref, record.Slot, record.Name)))
	}
	return companion.Set{Client: e.Client, Owner: r.ref, Usage: r.kind.Project.Usage, OnKept: warnOfKept}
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
		Imported: prior.takesOver(),
		Planned: func(name string) bool {
			return tree.Get(prior.State, kind.ProjectFiles, name) != tree.Get(planned, kind.ProjectFiles, name)
		},
	})
}

// removeCompanions calls one of a set's methods for that, and returns the companions that are left. An error fails r.
func (e *Engine) removeCompanions(ctx context.Context, r *report, records []companion.Record, method removal) []companion.Record {
	if len(records) == 0 {
		return nil
	}
	left, err := method(e.companions(r), ctx, records)
	if err != nil {
		r.fail("delete", err)
	}
	return left
}

type removal func(companion.Set, context.Context, []companion.Record) ([]companion.Record, error)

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

// kubectlName returns the arguments with which kubectl finds a companion.
func kubectlName(owner cluster.Ref, slot companion.Slot, name string) string {
	return fmt.Sprintf("--namespace %s %s %s", owner.Namespace, strings.ToLower(slot.Kind()), name)
}

func (r *report) handOverAdvice(taken *companion.Error) string {
	object := kubectlName(r.ref, taken.Slot, taken.Name)
	handOver := fmt.Sprintf("kubectl annotate --overwrite %s %s=%s %s-", object, companion.OwnerAnnotation, r.ref.Name, companion.RevisionAnnotation)
	if !taken.OwnerIsNew {
		return "The provider never overwrites an object unasked. Make sure that the project has all of it that you need, " +
			"and that nothing else manages it. Then hand it over:\n\n  " + handOver
	}
	wayOut := "If nothing uses it, as after an apply that was killed, delete it:\n\n  kubectl delete " + object
	if taken.Slot.IsSecret {
		wayOut = "If somebody has prepared it, or an apply that was killed has left it, hand it over. What others have put there stays, unless the project sets it:\n\n  " + handOver
	}
	return fmt.Sprintf("%s\n\nOtherwise another apply may just have created the %s. %s",
		wayOut, r.kind.Name, importAdvice(r.kind, r.ref))
}
