package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Read returns what has changed on the cluster, as edits to prior.
func (e *Engine) Read(ctx context.Context, k *kind.Kind, prior Instance) Result {
	if e.Client == nil {
		return Result{Private: prior.Private}
	}
	e.expectVersion(k, prior)
	r := newReport(k, prior.State)
	live, err := e.object(r).Read(ctx, prior.uid())
	switch {
	case err == nil:
		e.managed.Store(r.ref, true)
		r.objects = append(r.objects, live)
		result := e.refresh(ctx, r, prior, live)
		e.checkHealth(ctx, r, prior.State, live, &result)
		result.Findings, result.Private.NextVersion = r.findings, e.Client.UsesNextVersion(r.ref)
		return result
	case errors.Is(err, cluster.ErrNoCRD):
		r.warnOfMissingCRD()
	case errors.Is(err, cluster.ErrReplaced):
		r.warn("the object was deleted, and another has taken its name", importAdvice(k, r.ref))
	case !cluster.IsGone(err):
		r.fail("read", err)
		return Result{Private: prior.Private, Findings: r.findings}
	}
	return e.outlived(ctx, r, prior)
}

// refresh returns the arguments that differ on the cluster, and the outputs.
func (e *Engine) refresh(ctx context.Context, r *report, prior Instance, live kind.Object) Result {
	k, result := r.kind, Result{Set: State{}, Private: prior.Private}
	// A state with no id has only been named, by an import or a move, and takes the author's content.
	if prior.State[idAttribute] == nil {
		prior.State = k.Import(live, e.Client.FieldManager())
		result.Private.Imported = importedArguments(k, prior.State)
		result.Private.Rollout.Revision = prior.Private.Rollout.seen(live).Revision
		maps.Copy(result.Set, prior.State)
	}
	result.Private.Rollout = result.Private.Rollout.seen(live)
	configured, findings := k.Object(prior.State)
	ours := configured
	if records := prior.Private.Companions; records != nil {
		e.refreshProject(ctx, r, prior, configured, live, &result)
		live = k.Project.Usage.Detach(live, configured, records)
	}
	if finding.HasError(findings) {
		// An error would keep the object from being fixed or destroyed.
		r.warn("drift cannot be found, because the state's "+findings[0].Summary, "")
	} else {
		ours, result.Private.Foreign = e.withUnrecordedFields(k, configured, live, prior.Private.Foreign)
		live := r.asWritten(prior.State, ours, live)
		maps.Copy(result.Set, k.Drift(prior.State, configured, tree.At[kind.Object](k.Schema().Observe(ours, live)), live))
	}
	if text, ok := cmp.Or(result.Set[k.MainKey], prior.State[k.MainKey]).(string); ok && k.Document != nil {
		// Also without drift, since the plan that follows may be of an edit.
		if compact := k.Document.Compact(text); compact != "" {
			result.Set[k.MainKey] = compact
		}
	}
	maps.Copy(result.Set, r.outputs(prior.State, ours, live))
	for name, value := range expectedOutputs(k, prior.State) {
		// The state may hold an earlier text of the configuration that the value was planned from.
		result.Set[name] = cmp.Or(prior.State[name], value)
	}
	return result
}

// asWritten returns live with our value in each field that the operator overrules, and warns of those.
// As drift they would return after every apply.
func (r *report) asWritten(args State, ours, live kind.Object) kind.Object {
	for _, keys := range r.kind.Overruled(live) {
		if value := tree.Get(ours, keys...); value != nil && !r.kind.Schema().At(keys...).Holds(value, tree.Get(live, keys...)) {
			live = tree.With(live, value, keys...)
			warning := finding.WarningAt(r.kind.ArgumentPath(args, tree.PathOf(keys...)), "has been overwritten by the operator").Named(kind.Overwritten).
				WithDetail("On this cluster it decides that field by itself, so the configured value has no effect. Leave it out.")
			r.add(r.kind.Silence(args, []finding.Finding{warning})...)
		}
	}
	return live
}

// checkHealth warns of what is amiss with an object, and corrects the output ready.
func (e *Engine) checkHealth(ctx context.Context, r *report, prior State, live kind.Object, result *Result) {
	k := r.kind
	if k.Rules.LiveWarnings != nil {
		r.add(k.Silence(prior, k.Rules.LiveWarnings(live))...)
	}
	if cluster.DeletedAt(live) != "" {
		r.warn("the object is being deleted", finalizerAdvice(live))
		return
	}
	if !e.waits(k, prior) {
		return
	}
	if _, fault := k.Waiting.Report(live); fault.Type != "" {
		r.warn("the operator reports a failure: "+r.clean(fault.String()), "The cluster holds the configuration, but does not run it.")
	}
	reason := "the previous apply did not see its version run"
	if !result.Private.Rollout.Pending {
		reason = e.outdatedByHost(ctx, r, live)
		result.Private.Rollout.Outdated = reason != ""
	}
	if reason != "" {
		result.Set[kind.ReadyOutput] = false // The operator's word may be about the previous version's pods.
		r.warn(reason, "An apply waits again, and succeeds only when the configuration runs.")
	}
}

func finalizerAdvice(live kind.Object) string {
	return fmt.Sprintf("It waits for the finalizers %s. Check that the controllers behind them are running.",
		strings.Join(cluster.Finalizers(live), ", "))
}
