// Package engine applies Terraform's rules to a resource of any kind: what to plan, what to keep in
// state and what to tell the user. It works on JSON trees, and leaves the requests to package lifecycle.
package engine

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
)

// Timing holds how long the engine waits for things that give no sign.
type Timing struct {
	cluster.Timing
	// Operator is how long an object may have no status before its operator counts as missing.
	Operator time.Duration
	// Leftover is how long a failure from before an edit may outlast the operator's look at the edit.
	Leftover time.Duration
	// Rollout is how long an operator may take to pass an edit on to the Deployment.
	Rollout time.Duration
	// Settle is how long a ready object is watched for what may follow: its endpoint, or the
	// failure of a silent reload.
	Settle time.Duration
}

// DefaultTiming is what users get.
var DefaultTiming = Timing{
	Timing:   cluster.DefaultTiming,
	Operator: time.Minute,
	Leftover: 30 * time.Second,
	Rollout:  15 * time.Second,
	Settle:   3 * time.Second,
}

// Engine serves one provider configuration for one phase of a Terraform command.
type Engine struct {
	// Client is nil while the connection's arguments are unknown.
	Client *cluster.Client
	// WaitForReady is the default for resources that do not say.
	WaitForReady bool
	Timing       Timing

	// managed holds the cluster.Ref of each object that is in state.
	managed sync.Map
	// noDryRun is set once the cluster proves out of reach, and once an apply has begun:
	// from then on the real write follows each plan at once, and passes the same checks.
	noDryRun atomic.Bool
}

// object returns the object that a report is about.
func (e *Engine) object(r *report) lifecycle.Object {
	return lifecycle.Object{Client: e.Client, Ref: r.ref, Schema: r.kind.Schema(), Stamp: r.kind.Rules.Stamp}
}
