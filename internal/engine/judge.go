package engine

import (
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// edit is a write that is waited for. Only after is set for a create.
type edit struct {
	before, after kind.Object
	// workload is the object's Deployment before the write, if there is one that we may read.
	workload kind.Object
}

type outcome int

const (
	pending outcome = iota
	running
	failed
	unattended
)

type verdict struct {
	outcome outcome
	// reason is the failure, or what is being waited for.
	reason string
}

// judge decides from successive looks at an object whether an edit is running. It does no I/O.
type judge struct {
	rules  *kind.Waiting
	edit   edit
	timing Timing
	began  time.Time
	// leftover is the deciding condition from before the edit, for as long as it stands unchanged.
	leftover cluster.Condition
	// seen is when the operator was first known to have seen the edit, and ready when it first reported success.
	seen, ready time.Time
}

func newJudge(rules *kind.Waiting, edit edit, timing Timing, now time.Time) *judge {
	j := &judge{rules: rules, edit: edit, timing: timing, began: now}
	// A write is pinned to the object before it, whose status is the last that cannot be about the edit.
	_, j.leftover = rules.Phase(edit.before)
	return j
}

// decide calls workload only when the Deployment matters.
func (j *judge) decide(live kind.Object, workload func() (kind.Object, error), now time.Time) verdict {
	if len(tree.At[kind.Object](live, "status")) == 0 {
		if now.Sub(j.began) >= j.timing.Operator {
			return verdict{outcome: unattended}
		}
		return verdict{reason: "the operator's first report"}
	}
	phase, condition := j.rules.Phase(live)
	current := j.edit.before == nil || kind.Observed(live, cluster.Generation(j.edit.after))
	if !current && !j.rules.MayLag(live) {
		j.leftover = condition
		return verdict{reason: "the operator to see this version"}
	}
	if condition != j.leftover {
		j.leftover = cluster.Condition{}
		if phase == kind.Failed {
			return verdict{failed, condition.String()}
		}
	}
	if j.seen.IsZero() {
		j.seen = now
	}

	deployment, err := workload()
	if err != nil {
		return verdict{reason: "the Deployment to be readable"}
	}
	rollout := j.rollout(deployment, phase, now)
	switch {
	case rollout.outcome == failed:
		return rollout
	case phase == kind.Failed && current && rollout.outcome == running && now.Sub(j.seen) >= j.timing.Leftover:
		return verdict{failed, condition.String()}
	case phase != kind.Ready:
		j.ready = time.Time{}
		return verdict{reason: "the operator to report success"}
	case rollout.outcome == pending:
		return rollout
	}
	return j.settle(live, current, deployment != nil, now)
}

// settle gives a ready object a moment for what no status would announce.
func (j *judge) settle(live kind.Object, current, hasWorkload bool, now time.Time) verdict {
	if j.ready.IsZero() {
		j.ready = now
	}
	var moment time.Duration
	switch {
	case !current && !hasWorkload && j.changesPods():
		moment = j.timing.Rollout
	case !current, j.edit.before == nil && j.rules.Complete != nil && !j.rules.Complete(live):
		moment = j.timing.Settle
	}
	if now.Sub(j.ready) < moment {
		return verdict{reason: "the status to settle"}
	}
	return verdict{outcome: running}
}

func (j *judge) changesPods() bool {
	return j.rules.Pods != nil && j.edit.before != nil && !tree.Equal(j.rules.Pods(j.edit.before), j.rules.Pods(j.edit.after))
}

// rollout judges the Deployment, of which there may be none.
func (j *judge) rollout(deployment kind.Object, phase kind.Phase, now time.Time) verdict {
	if deployment == nil {
		return verdict{outcome: running}
	}
	untouched := cluster.UID(deployment) == cluster.UID(j.edit.workload) && cluster.Generation(deployment) == cluster.Generation(j.edit.workload)
	// A new image must arrive. Other edits may make no difference to the Deployment.
	if j.changesPods() && (j.lacksImage(deployment, untouched) || untouched && now.Sub(j.seen) < j.timing.Rollout) {
		return verdict{reason: "the operator to update the Deployment"}
	}
	result := rolloutOf(deployment)
	leftover := untouched && cluster.ConditionOf(deployment, progressing) == cluster.ConditionOf(j.edit.workload, progressing)
	// While the operator builds the edit, the old Deployment's failure stands for however long that takes.
	if result.outcome == failed && leftover && (phase == kind.Progressing || now.Sub(j.seen) < j.timing.Leftover) {
		return verdict{reason: "the Deployment to recover"}
	}
	return result
}

// lacksImage reports whether the edit's new image has yet to reach the Deployment. An autoscaler
// touches it without bringing the image, and an admission webhook may respell the image.
func (j *judge) lacksImage(deployment kind.Object, untouched bool) bool {
	old, image := j.rules.Image(j.edit.before), j.rules.Image(j.edit.after)
	return image != "" && image != old && !runsImage(deployment, image) && (untouched || runsImage(deployment, old))
}
