package lifecycle

import (
	"context"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Change takes our part of the object with a UID from Prior to Want.
type Change struct {
	UID         UID
	Prior, Want cluster.Object
	DryRun      bool
	// Live, if set, is a fresh copy of the object, which saves a read.
	Live cluster.Object
}

// Written is an object around a write.
type Written struct {
	// Before is nil for a create. After a dry run, After has only metadata.
	Before, After cluster.Object
	// Altered lists the fields that the server stored otherwise than we sent them.
	Altered []tree.Path
}

// Update writes a change to the object and then to its status, and nothing that the object has already.
// With an error, Written.After is set if only the write of the status failed.
func (o Object) Update(ctx context.Context, change Change) (Written, error) {
	target := func(live cluster.Object) cluster.Object { return o.Target(change.Prior, change.Want, live) }
	request := cluster.Change{Ref: o.Ref, UID: string(change.UID), DryRun: change.DryRun, Live: change.Live, Target: target}
	outcome, err := o.Client.Update(ctx, request)
	written := Written{Before: outcome.Before, After: outcome.After}
	if err == nil && (change.Prior["status"] != nil || change.Want["status"] != nil) {
		if request.Status, request.Live = true, outcome.After; change.DryRun {
			request.Live = outcome.Before
		}
		if outcome, err = o.Client.Update(ctx, request); err == nil {
			written.After = outcome.After
		}
	}
	if err == nil && !change.DryRun && !o.Schema.Holds(change.Want, written.After) {
		written.Altered = o.altered(change.Want, target(written.Before), written.After)
	}
	return written, err
}

// Target returns what live becomes when our part of it changes from prior to want.
func (o Object) Target(prior, want, live cluster.Object) cluster.Object {
	merged := secret.Restore(o.Schema.Merge(prior, want, live), live)
	return o.stamped(tree.At[cluster.Object](merged), live)
}

// altered returns the fields of ours that differ in meaning between what was sent and what was stored.
func (o Object) altered(ours, sent, stored cluster.Object) []tree.Path {
	ours = tree.With(ours, nil, "apiVersion") // The client picks the one that the cluster serves.
	return tree.Differences(o.Schema.Observe(ours, sent), o.Schema.Observe(ours, stored))
}
