package engine

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const taintAdvice = "The object is in state and tainted, so the next apply replaces it. " +
	"To keep it instead, run `terraform untaint` (or `tofu untaint`) with this resource's address."

// begin starts an operation that changes the cluster. It fails r if there can be none.
func (e *Engine) begin(ctx context.Context, r *report, state State, operation string) (context.Context, context.CancelFunc) {
	e.applying.Store(true)
	if e.Client == nil {
		r.fail(operation, errPending)
	}
	return context.WithTimeout(ctx, timeout(state, operation))
}

// Create makes a new object, and returns its state as edits to planned.
// Once the object may exist, the result is never absent.
func (e *Engine) Create(ctx context.Context, k *kind.Kind, planned, config State) Result {
	r := newReport(k, planned)
	project, args := reloadProject(r, nil, planned, config)
	want, findings := k.Object(args)
	r.objects = append(r.objects, want)
	if !r.failed() {
		r.add(append(findings, k.Guard(args, want)...)...)
	}
	ctx, cancel := e.begin(ctx, r, planned, "create")
	defer cancel()
	if r.failed() {
		return r.absent()
	}

	private := Private{Rollout: Rollout{Pending: k.Waiting != nil}}
	var uid lifecycle.UID
	var written lifecycle.Written
	var err error
	if private.Companions, err = e.createCompanions(ctx, r, project, want, false); err == nil {
		uid, written, err = e.createUnlessInactive(ctx, r, want)
	}
	live := written.After
	switch {
	case live == nil:
		r.fail("create", err)
		return e.abandon(ctx, r, planned, args, uid, private)
	case err != nil:
		r.fail("write the status of", err)
	}
	r.warnOfAltered(args, written)
	private.Foreign, private.NextVersion = e.foreignFields(k, want, live), e.Client.UsesNextVersion(r.ref)
	if e.waits(k, planned) && !r.failed() {
		live = e.await(ctx, r, live, true)
		private.Rollout.Pending = r.failed()
		e.adviseOfRival(ctx, r, want)
	}
	if r.failed() {
		r.advise(taintAdvice)
	}
	return applied(r, planned, args, want, live, private)
}

// abandon ends a create that did not see its object come into being. It keeps in state whatever may exist.
func (e *Engine) abandon(ctx context.Context, r *report, planned, args State, uid lifecycle.UID, private Private) Result {
	if uid != "" {
		r.advise("The object may exist all the same, so it is kept in state. The next plan finds out.")
	} else {
		if ctx.Err() == nil {
			private.Companions = e.removeCompanions(ctx, r, private.Companions, companion.Set.Vacate)
		}
		if len(private.Companions) == 0 {
			return r.absent()
		}
		uid = lifecycle.NeverCreated
		r.advise("Some of its ConfigMaps or its Secret may exist, so it is kept in state. The next apply or destroy removes them.")
	}
	values := companionOutputs(private.Companions)
	values[uidAttribute], values[r.kind.MainKey] = string(uid), args[r.kind.MainKey]
	return Result{Set: filled(planned, values), Private: private, Findings: r.findings}
}

// Update changes an object in place, and returns its state as edits to planned.
func (e *Engine) Update(ctx context.Context, k *kind.Kind, prior Instance, planned, config State) Result {
	e.expectVersion(k, prior)
	private := prior.Private
	private.Imported = slices.DeleteFunc(slices.Clone(private.Imported), func(name string) bool {
		return !tree.Equal(prior.State[name], planned[name])
	})
	c := changeOf(k, prior, planned)
	// Only a plan that leaves the outputs open has shown a wait, or that the Secret may change.
	waits := e.waits(k, planned) && tree.IsUnknown(planned[kind.ReadyOutput])
	if !c.write && !waits && tree.IsKnown([]any{planned[kind.SecretsRevision], planned[kind.ProjectObjects]}) {
		return Result{Set: filled(planned, prior.State), Private: private}
	}
	if !c.write {
		// An earlier apply has written this version. A change from it to itself only reads the object.
		c.Want, _ = k.Object(planned)
		c.UID, c.Prior = prior.uid(), c.Want
	}
	r := newReport(k, prior.State, c.Prior, c.Want)
	project, _ := reloadProject(r, prior.State, planned, config)
	r.add(losses(k, prior, project)...)
	r.add(k.Guard(planned, c.Want)...)
	ctx, cancel := e.begin(ctx, r, planned, "update")
	defer cancel()
	if r.failed() {
		return r.absent()
	}

	var written lifecycle.Written
	var err error
	if private.Companions, err = e.updateCompanions(ctx, r, prior, planned, project, c); err == nil {
		written, err = e.object(r).Update(r.listen(ctx), c.Change)
	}
	r.objects = append(r.objects, written.Before)
	if err != nil {
		r.fail("update", err)
		return unfinished(r, prior, c, private.Companions, written.Before != nil && (cluster.IsUncertain(err) || written.After != nil))
	}
	r.warnOfAltered(planned, written)
	live := written.After
	private.Foreign, private.TakingOver = e.foreignFields(k, c.Want, live), false
	private.Rollout = private.Rollout.seen(live)
	if waits || e.waits(k, planned) && companionOutputs(private.Companions)[kind.SecretsRevision] != prior.State[kind.SecretsRevision] {
		live = e.awaitUpdate(ctx, r, c.Change, written)
		private.Rollout = private.Rollout.seen(live)
		private.Rollout.Pending = r.failed()
	}
	if !r.failed() {
		// The previous version's pods needed these until now.
		private.Companions = e.removeCompanions(ctx, r, private.Companions, companion.Set.Retire)
	}
	return applied(r, planned, planned, c.Want, live, private)
}

// unfinished returns the prior state after an update that failed, with what may have been added on the way.
func unfinished(r *report, prior Instance, c change, companions []companion.Record, mayHaveLanded bool) Result {
	result := Result{Keep: slices.Collect(maps.Keys(prior.State)), Private: prior.Private}
	result.Private.Companions = companion.Unconfirmed(prior.Private.Companions, companions)
	result.Private.TakingOver = prior.takesOver() && result.Private.Companions != nil
	if mayHaveLanded {
		result.Set = c.added(r.kind, prior.State)
	} else if reflect.DeepEqual(result.Private, prior.Private) {
		return r.absent()
	}
	r.advise("Some or all of the change may have been made. The next plan finds out.")
	result.Findings = r.findings
	return result
}

// Delete removes an object and waits until it is gone, and then its companions.
func (e *Engine) Delete(ctx context.Context, k *kind.Kind, prior Instance) Result {
	e.expectVersion(k, prior)
	r := newReport(k, prior.State)
	ctx, cancel := e.begin(ctx, r, prior.State, "delete")
	defer cancel()
	if r.add(checkSuccessor(k, prior)...); r.failed() {
		return r.absent()
	}
	records := prior.Private.Companions
	if records == nil {
		records = companion.FromUIDs(tree.At[State](prior.State, kind.ProjectObjects))
	}
	last, err := e.object(r).Delete(ctx, prior.uid())
	switch {
	case errors.Is(err, cluster.ErrNoCRD):
		r.warnOfMissingCRD()
	case errors.Is(err, cluster.ErrReplaced):
		r.warn("the object was already deleted, and the newer one of the same name is left alone", "")
		records = e.unusedByStranger(ctx, r, records)
	case last != nil && errors.Is(err, context.DeadlineExceeded):
		r.add(finding.Finding{Summary: "timed out waiting for the " + k.Name + " to be deleted", Detail: finalizerAdvice(last)})
	case err != nil && !cluster.IsGone(err):
		ours, _ := k.Object(prior.State)
		r.objects = append(r.objects, ours)
		r.fail("delete", err)
	}
	switch {
	case r.failed():
	case e.isDestroy(prior):
		e.removeCompanions(ctx, r, records, companion.Set.Delete)
	case prior.Private.Successor == nil && lostWithFormerFolder(k, prior) != nil:
		// Under create_before_destroy the delete has a plan of its own, and it is too late to refuse.
		e.removeCompanions(ctx, r, records, companion.Set.VacateKeepingSecret)
	default:
		e.removeCompanions(ctx, r, records, companion.Set.Vacate)
	}
	return r.absent()
}

// warnOfAltered names the fields that the server did not store as they were sent.
func (r *report) warnOfAltered(args State, written lifecycle.Written) {
	var places []string
	for _, path := range written.Altered {
		if path = r.kind.ArgumentPath(args, path); r.kind.Document != nil && path[0].Key == r.kind.MainKey {
			path = path[:1] // The paths within it would include the server's defaults.
		}
		places = append(places, path.String())
	}
	if places != nil {
		r.warn("the cluster changed "+strings.Join(slices.Compact(places), ", ")+" as it stored the object",
			"A mutating admission webhook or policy does that. Each plan will show the difference, and no apply can remove it. "+
				"Configure the value that the cluster wants, or list the field in ignore_changes.")
	}
}

// applied fills in what planned left unknown. Args is planned with what the apply has read from the project.
func applied(r *report, planned, args State, want, live kind.Object, private Private) Result {
	values := r.outputs(nil, want, live)
	maps.Copy(values, expectedOutputs(r.kind, args))
	maps.Copy(values, companionOutputs(private.Companions))
	values[r.kind.MainKey] = args[r.kind.MainKey]
	if r.failed() {
		values[kind.ReadyOutput] = false // The operator's word may be about the previous version's pods.
	}
	return Result{Set: filled(planned, values), Private: private, Findings: r.findings}
}

// filled returns a value for each attribute that planned left unknown.
func filled(planned, values State) State {
	set := State{}
	for name, value := range planned {
		if tree.IsUnknown(value) {
			set[name] = values[name]
		}
	}
	return set
}

func timeout(state State, operation string) time.Duration {
	text, ok := tree.Get(state, timeoutsAttribute, operation).(string)
	if !ok {
		text = defaultTimeouts[operation]
	}
	limit, _ := time.ParseDuration(text) // Validate has checked it.
	return limit
}
