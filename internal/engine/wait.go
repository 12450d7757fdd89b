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
)

// await waits until an edit is running, and returns the object as last seen. It fails r otherwise.
func (e *Engine) await(ctx context.Context, r *report, edit edit) kind.Object {
	judge := newJudge(r.kind.Waiting, edit, e.Timing, time.Now())
	workload := func() (kind.Object, error) { return e.workload(ctx, r, cluster.UID(edit.after)) }
	live, progress := edit.after, ""
	var last verdict
	var lost error
	err := e.Client.Follow(ctx, r.ref, func(current kind.Object) bool {
		switch {
		case cluster.UID(current) != cluster.UID(edit.after):
			lost = cluster.ErrReplaced
		case cluster.DeletedAt(current) != "":
			lost = cluster.ErrDeleting
		default:
			live = current
			// A look that the time-out cut short says less than the one before it.
			if next := judge.decide(live, workload, time.Now()); ctx.Err() == nil || next.outcome != pending {
				last = next
			}
			if now := describeProgress(live, last); now != progress {
				progress = now
				r.objects = append(r.objects, live)
				tflog.Info(ctx, r.ref.String()+": "+strings.ReplaceAll(r.clean(progress), "\n", "; "))
			}
		}
		return lost != nil || last.outcome != pending
	})

	name := r.kind.Name
	switch {
	case lost != nil:
		r.fail("wait for", lost)
	case errors.Is(err, context.DeadlineExceeded):
		r.add(finding.Finding{
			Summary: "timed out waiting for the " + name + " to be ready",
			Detail:  r.clean(describeProgress(live, last)) + "\n\nAllow more time in timeouts, or set wait_for_ready = false.",
		})
	case errors.Is(err, context.Canceled):
		r.add(finding.Finding{
			Summary: "interrupted while waiting for the " + name + " to be ready",
			Detail:  "The cluster holds the configuration, and its operator goes on.",
		})
	case err != nil:
		r.fail("wait for", err)
	case last.outcome == failed:
		r.add(finding.Finding{Summary: "the " + name + " failed: " + r.clean(last.reason), Detail: r.clean(describeProgress(live, verdict{}))})
	case last.outcome == unattended:
		r.add(finding.Finding{
			Summary: "the operator seems to be missing: nothing has written the " + name + "'s status",
			Detail:  "Check that " + r.kind.Operator + " is installed and running. To apply without it, set wait_for_ready = false on the resource or the provider.",
		})
	}
	return live
}

func describeProgress(live kind.Object, last verdict) string {
	var lines []string
	if last.outcome == pending && last.reason != "" {
		lines = append(lines, "Waiting for "+last.reason+".")
	}
	for _, condition := range cluster.Conditions(live) {
		lines = append(lines, condition.String())
	}
	if len(cluster.Conditions(live)) == 0 {
		lines = append(lines, "No controller has reported any condition. Check that the operator is running.")
	}
	return strings.Join(lines, "\n")
}

func (e *Engine) waits(k *kind.Kind, state State) bool {
	if wait, ok := state[waitAttribute].(bool); ok {
		return wait
	}
	return e.WaitForReady && k.Waiting != nil
}
