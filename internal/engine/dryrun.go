package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
)

// mayDryRun is false during an apply, where the real write follows each plan at once and passes the same checks.
func (e *Engine) mayDryRun() bool {
	return e.Client != nil && !e.applying.Load() && !e.unreachable.Load()
}

func (e *Engine) tryCreate(ctx context.Context, k *kind.Kind, planned State, project kind.Project) []finding.Finding {
	if !e.mayDryRun() || !isKnown(k, planned) || project.Unknown {
		return nil
	}
	want, _ := k.Object(planned)
	r := newReport(k, planned, want, companion.Secrets(project.Companions))
	_, companionErr := e.createCompanions(ctx, r, project, want, true)
	err := e.object(r).TryCreate(r.listen(ctx), want)
	_, isReplacement := e.managed.Load(r.ref)
	switch {
	case !errors.Is(err, cluster.ErrExists):
		e.reportDryRun(r, "create", err)
		e.reportCompanionsDryRun(r, companionErr, !isReplacement)
		if err == nil || cluster.IsDenied(err) {
			e.warnOfRival(ctx, r, want)
			e.warnOfOverseer(ctx, r, planned)
		}
	case !isReplacement:
		// Not an error: this same plan may destroy the other object first.
		r.warn("the name is taken, so the create will fail unless that object is deleted first", importAdvice(k, r.ref))
	}
	return r.findings
}

func (e *Engine) warnOfOverseer(ctx context.Context, r *report, planned State) {
	if overseer := r.kind.Rules.Overseer; overseer != nil {
		if live, err := e.Client.Get(ctx, overseer.Ref); err == nil {
			r.add(r.kind.Tune(planned, overseer.Warnings(live))...)
		}
	}
}

func (e *Engine) tryUpdate(ctx context.Context, k *kind.Kind, prior Instance, planned State, project kind.Project, c change) []finding.Finding {
	if c.Want == nil {
		return nil
	}
	r := newReport(k, planned, c.Prior, c.Want, companion.Secrets(project.Companions))
	// Validation saw the configuration, and under ignore_changes the plan holds parts of the state.
	if r.add(k.Guard(planned, c.Want)...); r.failed() || !e.mayDryRun() {
		return r.findings
	}
	c.DryRun = true
	_, companionErr := e.updateCompanions(ctx, r, prior, planned, project, c)
	e.reportCompanionsDryRun(r, companionErr, true)
	written, err := e.object(r).Update(r.listen(ctx), c.Change)
	if live := written.Before; live != nil {
		r.objects = append(r.objects, live)
		e.warnOfDisplaced(r, prior, planned, c, live)
	}
	if e.reportDryRun(r, "update", err); r.failed() {
		// Terraform plans the update first, and does not say that it means to do otherwise.
		r.advise("To replace the object instead, run `terraform taint` on it. To destroy it, add -refresh=false.")
	}
	return r.findings
}

// warnOfDisplaced names the fields that a change takes from other field managers.
func (e *Engine) warnOfDisplaced(r *report, prior Instance, planned State, c change, live kind.Object) {
	k := r.kind
	if records := prior.Private.Companions; records != nil {
		// The references to companions are ours whoever wrote them back, and no argument could leave them out.
		live, r.attach = k.Project.Usage.Detach(live, c.Prior, records), nil
	}
	displaced := ownership.Displaced(live, e.object(r).Target(c.Prior, c.Want, live), k.MainKey, e.Client.FieldManager())
	for _, manager := range slices.Sorted(maps.Keys(displaced)) {
		var places []string
		for _, path := range displaced[manager] {
			places = append(places, k.ArgumentPath(planned, path).String())
		}
		r.warn(fmt.Sprintf("this plan takes %s from %q", strings.Join(places, ", "), manager),
			"That field manager last wrote the current value. That is harmless if it is no longer in use, as after an import or a move. "+
				"Otherwise the two will take turns: stop it, or leave the field out of the configuration.")
	}
}

// reportCompanionsDryRun reports the errors about single companions. The object's own dry run meets any other.
func (e *Engine) reportCompanionsDryRun(r *report, err error, warnsOfTakenNames bool) {
	for _, failure := range companionErrors(err) {
		switch {
		case !errors.Is(failure, cluster.ErrExists):
			e.reportDryRun(r, failure.Action, failure)
		case warnsOfTakenNames:
			r.warn(fmt.Sprintf("the %s %s exists and is not this resource's, so the apply will fail", failure.Slot.Kind(), failure.Name), r.handOverAdvice(failure))
		}
	}
}

// reportDryRun fails a plan only for the object's content. The cluster, the CRD, the namespace
// and the right to write may all arrive with the apply.
func (e *Engine) reportDryRun(r *report, action string, err error) {
	_, badConnection := errors.AsType[*cluster.ConnectionError](err)
	unreachable := badConnection || apierrors.IsUnauthorized(err) || cluster.IsUnanswered(err)
	switch {
	case err == nil, cluster.IsDenied(err), cluster.IsGone(err), errors.Is(err, cluster.ErrNoNamespace):
	case cluster.IsRefusal(err):
		r.fail(action, err)
	case unreachable && e.unreachable.Swap(true):
		// Another resource has said so.
	default:
		cause, detail := r.explain(err)
		r.warn("the plan was not checked against the cluster: "+cause, detail)
	}
}
