package engine

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Rollout is what the private state knows of the last write that changed what should run.
type Rollout struct {
	// Revision is the annotation that this write left on the object. A create leaves none.
	Revision string `json:"revision,omitempty"`
	// Pending is set until an apply has seen that revision run.
	Pending bool `json:"pending,omitempty"`
	// Outdated is set by a refresh that finds that the object's host has changed under it. Each works it out anew.
	Outdated bool `json:"outdated,omitempty"`
}

// seen returns the rollout of an object. A revision that is news comes from a write whose apply was killed.
func (r Rollout) seen(live kind.Object) Rollout {
	revision := cluster.Annotation(live, readiness.RevisionAnnotation)
	return Rollout{Revision: revision, Pending: r.Pending || revision != "" && revision != r.Revision}
}

// revised gives an update's target a new revision, if it changes what should run. The revision and
// the change reach the cluster in one write, so no fault can part them.
func revised(k *kind.Kind, target, live kind.Object) kind.Object {
	if k.Waiting == nil || live == nil || tree.Equal(live["spec"], target["spec"]) && !affects(k, live, target) {
		return target
	}
	// The write is pinned to this version, so no other write can have the same one.
	revision := tree.At[string](live, "metadata", "resourceVersion")
	if k.Waiting.Request != nil {
		target = k.Waiting.Request(live, target, revision)
	}
	return tree.With(target, revision, "metadata", "annotations", readiness.RevisionAnnotation)
}

func affects(k *kind.Kind, before, after kind.Object) bool {
	return k.Waiting != nil && k.Waiting.Affects != nil && k.Waiting.Affects(before, after)
}
