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
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
)

func (e *Engine) mayDryRun() bool {
	return e.Client != nil && !e.noDryRun.Load()
}

func (e *Engine) tryCreate(ctx context.Context, k *kind.Kind, planned State) []finding.Finding {
	if !e.mayDryRun() || !isKnown(k, planned) {
		return nil
	}
	want, _ := k.Object(planned)
	r := newReport(k, planned, want)
	err := e.object(r).TryCreate(r.listen(ctx), want)
	if errors.Is(err, cluster.ErrExists) {
		// Not an error: this same plan may destroy the other object first.
		if _, inState := e.managed.Load(r.ref); !inState {
			r.warn("the name is taken, so the create will fail unless that object is deleted first", importAdvice(k, r.ref))
		}
		return r.findings
	}
	if e.reportDryRun(r, "create", err); err == nil || cluster.IsDenied(err) {
		e.warnOfRival(ctx, r, want)
	}
	return r.findings
}

func (e *Engine) tryUpdate(ctx context.Context, k *kind.Kind, planned State, c change) []finding.Finding {
	if c.Want == nil || !e.mayDryRun() {
		return nil
	}
	r := newReport(k, planned, c.Prior, c.Want)
	c.DryRun = true
	written, err := e.object(r).Update(r.listen(ctx), c.Change)
	if live := written.Before; live != nil {
		r.objects = append(r.objects, live)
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
	if e.reportDryRun(r, "update", err); r.failed() {
		// Terraform plans the update first, and does not say that it means to do otherwise.
		r.advise("To replace the object instead, run `terraform taint` on it. To destroy it, add -refresh=false.")
	}
	return r.findings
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
	case unreachable && e.noDryRun.Swap(true):
		// Another resource has said so.
	default:
		cause, detail := r.explain(err)
		r.warn("the plan was not checked against the cluster: "+cause, detail)
	}
}
