package engine

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
)

// await waits until what runs was made from an object, and returns the object as last seen. It fails r otherwise.
func (e *Engine) await(ctx context.Context, r *report, live kind.Object, created bool) kind.Object {
	wait := &readiness.Wait{Client: e.Client, Timing: e.Timing.Wait, Ref: r.ref, Operator: r.kind.Operator, Created: created}
	logged := ""
	status, err := wait.Run(ctx, cluster.UID(live), r.kind.Waiting.Follow(wait), func(current kind.Object, status readiness.Status) {
		live = current
		if progress := strings.Join(append([]string{status.String()}, conditions(live)...), "; "); progress != logged {
			logged = progress
			r.objects = append(r.objects, live)
			tflog.Info(ctx, r.ref.String()+": "+r.clean(progress))
		}
	})
	r.add(wait.Warnings...)

	name := r.kind.Name
	fail := func(summary string, paragraphs ...string) {
		r.add(finding.Finding{Summary: summary})
		for _, paragraph := range paragraphs {
			r.advise(paragraph)
		}
	}
	reported := r.clean(strings.Join(conditions(live), "\n"))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		fail("timed out waiting for the "+name+" to be ready", r.clean(status.String()), reported, status.Advice,
			"Allow more time in timeouts, or set wait_for_ready = false.")
	case errors.Is(err, context.Canceled):
		fail("interrupted while waiting for the "+name+" to be ready", "The cluster holds the configuration. The next apply waits for it again.")
	case err != nil:
		r.fail("wait for", err)
	case status.IsFailed():
		fail("the "+name+" does not run: "+r.clean(status.Reason), status.Advice, reported)
	}
	return live
}

// maxRewrites allows for an update that meets the operator's own write more than once.
const maxRewrites = 4

// awaitUpdate is await for an update, which it writes again if the operator has undone it.
func (e *Engine) awaitUpdate(ctx context.Context, r *report, change lifecycle.Change, written lifecycle.Written) kind.Object {
	k, schema := r.kind, r.kind.Schema().At("spec")
	for rewrites := 0; ; rewrites++ {
		live := e.await(ctx, r, written.After, false)
		spec := func(object kind.Object) any { return k.WithoutOperatorValues(object, live)["spec"] }
		if r.failed() || !k.Waiting.MayUndo || schema.Same(spec(written.Before), spec(written.After)) || !schema.Same(spec(written.Before), spec(live)) {
			return live
		}
		if rewrites == maxRewrites {
			// The old spec also returns when an update removes a value that the operator fills in, such as enabled = true.
			if !schema.Holds(spec(change.Want), live["spec"]) {
				r.add(finding.Finding{Summary: "something keeps undoing the update", Detail: "Stop whatever else manages this " + k.Name + ", and apply again."})
			}
			return live
		}
		// The status that ended the wait starts the operator's next pass, which would undo a write too.
		select {
		case <-ctx.Done():
		case <-time.After(e.Timing.Wait.Settle << rewrites):
		}
		var err error
		if written, err = e.object(r).Update(ctx, change); err != nil {
			r.fail("update", err)
			return live
		}
	}
}

func conditions(live kind.Object) []string {
	var lines []string
	for _, condition := range cluster.Conditions(live) {
		lines = append(lines, condition.String())
	}
	return lines
}

// waits reports whether an apply of a resource waits, or may once that is known.
func (e *Engine) waits(k *kind.Kind, state State) bool {
	if state[waitAttribute] != nil {
		return state[waitAttribute] != false
	}
	return e.WaitForReady && k.Waiting != nil
}
