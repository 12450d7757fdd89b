// Package engine applies Terraform's rules to a resource of any kind: what to plan, what to keep in
// state and what to tell the user. It works on JSON trees, and leaves the requests to package lifecycle.
package engine

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
)

// Timing holds how long the engine bears with a cluster and with its operators.
type Timing struct {
	cluster.Timing
	Wait readiness.Timing
}

// DefaultTiming is what users get.
var DefaultTiming = Timing{Timing: cluster.DefaultTiming, Wait: readiness.DefaultTiming}

// Engine serves one provider configuration for one phase of a Terraform command.
type Engine struct {
	// Client is nil while the connection's arguments are unknown.
	Client *cluster.Client
	// WaitForReady is the default for resources that do not say.
	WaitForReady bool
	Timing       Timing

	// managed holds the cluster.Ref of each object that is in state.
	managed sync.Map
	// plannedDeletes holds the UID of each object whose delete this Engine has planned.
	plannedDeletes sync.Map
	// hosts holds, by resource and namespace, the function that reads a host once.
	hosts sync.Map
	// changesHost is set once the plan writes to a host.
	changesHost atomic.Bool
	hostPause   sync.Once
	// creating holds, by resource and namespace, a lock for the create of an object of which only one can be active.
	creating sync.Map
	// applying is set once an apply has begun, and unreachable once a dry run has found no cluster.
	applying, unreachable atomic.Bool
}

// object returns the object that a report is about.
func (e *Engine) object(r *report) lifecycle.Object {
	k := r.kind
	stamp := func(target, live cluster.Object, now time.Time) cluster.Object {
		if k.Rules.Stamp != nil {
			target = k.Rules.Stamp(target, live, now)
		}
		if r.attach != nil {
			target = r.attach(target, live)
		}
		return revised(k, target, live)
	}
	return lifecycle.Object{Client: e.Client, Ref: r.ref, Schema: k.Schema(), Stamp: stamp}
}
