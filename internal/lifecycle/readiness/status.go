// Package readiness waits until what runs was made from an object. A kind supplies a Check, which
// reads the objects that its operator makes.
//
// One call of the Check is a look. A push is a write that the Check makes where the operator has
// dropped a change, such as the patch that restarts a Deployment's pods.
package readiness

import (
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
)

// RevisionAnnotation gets a new value from each update that changes what should run.
const RevisionAnnotation = cluster.AnnotationPrefix + "revision"

// Timing holds how long a wait bears with things that give no sign.
type Timing struct {
	// Operator is how long an operator may take over a step that needs no waiting, such as its first status.
	Operator time.Duration
	// Stuck is how long a pod may fail to start, or something that it needs may be missing.
	Stuck time.Duration
	// Heal is how long a failure may last that the operator retries by itself.
	Heal time.Duration
	// Report is how long a controller may take to look at something again.
	Report time.Duration
	// Settle is how long an operator may take to pass on an edit that it does not acknowledge.
	Settle time.Duration
}

// DefaultTiming outlasts the SonataFlow operator's retry after three minutes, and Tekton's after ten seconds.
var DefaultTiming = Timing{Operator: time.Minute, Stuck: time.Minute, Heal: 4 * time.Minute, Report: 12 * time.Second, Settle: time.Second}

type phase int

const (
	waiting phase = iota
	ready
	stalled
	failed
)

// Status is the outcome of one look at an object.
type Status struct {
	// Reason is what is being waited for, or what is wrong. It may quote the cluster.
	Reason string
	// Advice is the way out. It must not quote the cluster: it is not searched for secrets, which would garble a command.
	Advice string

	phase phase
	// A stalled status turns into a failure when those of its key have lasted for limit.
	key    string
	limit  time.Duration
	denied bool
}

// Ready ends a wait with success.
func Ready() Status {
	return Status{phase: ready}
}

// WaitingFor lets a wait go on until its time-out.
func WaitingFor(what string) Status {
	return Status{phase: waiting, Reason: what}
}

// Stalled is a fault that may heal. It fails the wait once it has lasted for limit.
func Stalled(cause string, limit time.Duration) Status {
	return Status{phase: stalled, Reason: cause, key: cause, limit: limit}
}

// Failed ends a wait with an error.
func Failed(cause string) Status {
	return Status{phase: failed, Reason: cause}
}

// WithAdvice returns the status with a way out.
func (s Status) WithAdvice(advice string) Status {
	s.Advice = advice
	return s
}

// about returns a stalled status that counts as the same fault as others about a subject, whatever their words.
func (s Status) about(subject string) Status {
	s.key = subject
	return s
}

// IsReady reports whether nothing is left to wait for.
func (s Status) IsReady() bool {
	return s.phase == ready
}

// IsFailed reports whether there is no use in waiting.
func (s Status) IsFailed() bool {
	return s.phase == failed
}

// IsFault reports whether something is wrong, for now or for good.
func (s Status) IsFault() bool {
	return s.phase == stalled || s.phase == failed
}

// IsDenied reports whether the status is that of a push that the user has no right to.
func (s Status) IsDenied() bool {
	return s.denied
}

// String returns a line for the log or a time-out's message.
func (s Status) String() string {
	switch s.phase {
	case ready:
		return "Ready."
	case waiting:
		return "Waiting for " + s.Reason + "."
	}
	return "Held up: " + s.Reason + "."
}
