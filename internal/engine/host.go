package engine

import (
	"context"
	"sync"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// hostWarnings returns what the namespace's host, such as a workflow's platform, lacks for a planned object.
//
// It is silent where this same apply may bring that: if there is no host yet, or if the plan changes one.
// Terraform plans a resource before those that depend on it, so by now the engine has seen such a change.
func (e *Engine) hostWarnings(ctx context.Context, k *kind.Kind, prior, planned State, project kind.Project, writes bool) []finding.Finding {
	if k.OneActive != nil && writes {
		e.changesHost.Store(true)
	}
	if k.Host == nil || e.changesHost.Load() || !e.mayDryRun() || !isKnown(k, planned) {
		return nil
	}
	want, _ := k.Object(planned)
	ref := k.Ref(planned)
	needs := k.Host.Needs(planned, want, prior[kind.ReadyOutput] == true)
	if project.Needs != nil {
		needs = append(needs, project.Needs()...)
	}
	var findings []finding.Finding
	for _, need := range needs {
		if host := e.hostIn(ctx, k.Host.Kind, ref.Namespace); host != nil && !need.IsMet(host) {
			findings = append(findings, need.Warning)
		}
	}
	if findings == nil {
		return nil
	}
	// A host that the object does not depend on is planned at the same time, so it gets a moment to show.
	if e.hostPause.Do(func() { time.Sleep(e.Timing.Wait.Settle / 2) }); e.changesHost.Load() {
		return nil
	}
	if !writes {
		return about(ref.String(), k.Silence(planned, findings)) // An error would keep the object from being destroyed.
	}
	return about(ref.String(), k.Tune(planned, findings))
}

// outdatedByHost says what a running object lacks because its host has changed, or returns "".
func (e *Engine) outdatedByHost(ctx context.Context, r *report, live kind.Object) string {
	host := r.kind.Host
	if host == nil {
		return ""
	}
	return host.Outdates(ctx, e.Client, r.ref, live, func() kind.Object { return e.hostIn(ctx, host.Kind, r.ref.Namespace) })
}

// hostIn reads a namespace's host once for all the objects in it.
func (e *Engine) hostIn(ctx context.Context, k *kind.Kind, namespace string) kind.Object {
	read, _ := e.hosts.LoadOrStore(cluster.Ref{Resource: k.Resource, Namespace: namespace},
		sync.OnceValue(func() kind.Object { return e.activeObject(ctx, k, namespace) }))
	return read.(func() kind.Object)()
}
