package readiness

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// Check takes one look at an object. It is called again whenever the object, or one that it has
// read, changes. It must judge by what it finds and not by what it has missed, since any apply
// may be the retry of one that was cut short.
type Check func(live cluster.Object) Status

// Wait is one wait for one object, and a Check's access to the cluster.
//
// Its reads return no error. After one has failed they find nothing, no push is made, and the
// look's Status is discarded.
type Wait struct {
	Client *cluster.Client
	Timing Timing
	Ref    cluster.Ref
	// Operator names what should reconcile the object.
	Operator string
	// Created is set if this apply has created the object, so that no earlier version can be running.
	Created bool
	// Warnings are what the user should know even if the wait succeeds.
	Warnings []finding.Finding

	// These four belong to the current look.
	ctx   context.Context
	live  cluster.Object
	watch func(cluster.Ref)
	err   error

	// denied holds the rights that the user lacks, and missed those of them that the verdict needed.
	denied, missed sets.Set[right]
	// served holds the API groups that the cluster was seen to have.
	served map[string]bool
	// since holds when Elapsed was first asked about each event.
	since map[string]time.Time
}

// Run looks at the object with a UID until it is ready or has failed, and passes each look to
// progress. With an error, such as the context's, the Status is the last one.
func (w *Wait) Run(ctx context.Context, uid string, check Check, progress func(cluster.Object, Status)) (Status, error) {
	w.ctx, w.denied, w.missed = ctx, sets.New[right](), sets.New[right]()
	w.served, w.since = map[string]bool{}, map[string]time.Time{}
	last := WaitingFor("the operator")
	var stalls stallClock
	var lost error
	err := w.Client.Follow(ctx, w.Ref, func(live cluster.Object, watch func(cluster.Ref)) bool {
		switch {
		case cluster.UID(live) != uid:
			lost = cluster.ErrReplaced
		case cluster.DeletedAt(live) != "":
			lost = cluster.ErrDeleting
		default:
			w.live, w.watch, w.err = live, watch, nil
			if status := check(live); w.err == nil {
				last = stalls.judge(status, time.Now())
			} else if ctx.Err() == nil {
				last = WaitingFor("a request to succeed: " + w.err.Error())
			}
			progress(live, last)
		}
		return lost != nil || last.IsReady() || last.IsFailed()
	})
	if last.IsReady() {
		w.warnOfMissedRights()
	}
	return last, cmp.Or(lost, err)
}

// stallClock adds up how long each fault has lasted. A crashing pod comes and goes.
type stallClock struct {
	total  map[string]time.Duration
	last   Status
	lastAt time.Time
}

// judge turns a stalled status that has reached its limit into a failure.
func (c *stallClock) judge(status Status, now time.Time) Status {
	if c.total == nil {
		c.total = map[string]time.Duration{}
	}
	if c.last.phase == stalled {
		c.total[c.last.key] += now.Sub(c.lastAt)
	}
	c.last, c.lastAt = status, now
	if status.phase == stalled && c.total[status.key] >= status.limit {
		status.phase = failed
	}
	return status
}

// Elapsed reports whether a time has passed since the wait first asked about an event.
func (w *Wait) Elapsed(event string, limit time.Duration) bool {
	if w.since[event].IsZero() {
		w.since[event] = time.Now()
	}
	return time.Since(w.since[event]) >= limit
}

// Warn adds a warning, once.
func (w *Wait) Warn(summary, detail string) {
	if !slices.ContainsFunc(w.Warnings, func(f finding.Finding) bool { return f.Summary == summary }) {
		w.Warnings = append(w.Warnings, finding.Finding{Warning: true, Summary: summary, Detail: detail})
	}
}
