package rollout

import (
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// follower is one wait for a workflow. It remembers only what keeps a push from repeating itself,
// and what no single look can tell.
type follower struct {
	*readiness.Wait
	live cluster.Object

	// These record the pushes that the wait has made.
	clearedConditions, deletedDeployment bool
	deletedBuilds                        int
	leftovers                            LeftoverRemover
	// mayRetryBuild is set until the wait has seen or started a build that had not failed.
	mayRetryBuild bool
	// seenBuilds holds the builds seen since the last push.
	seenBuilds map[string]bool
	// sawRollout is set once pods were being replaced.
	sawRollout bool
}

// Follow returns the check for one wait.
func Follow(w *readiness.Wait) readiness.Check {
	f := &follower{Wait: w, leftovers: LeftoverRemover{Wait: w}, mayRetryBuild: !w.Created, seenBuilds: map[string]bool{}}
	if w.Created {
		f.countBuildsAfresh()
	}
	return f.look
}

// look reads the SonataFlow, then its build, then its pods' owner, so that each is at least as
// new as what the one before says of it.
func (f *follower) look(live cluster.Object) readiness.Status {
	f.live = live
	if Profile(live) == Dev {
		return f.dev()
	}
	if status := f.knativeInstalled(); !status.IsReady() {
		return status
	}
	if status := f.StatusWritten(); !status.IsReady() {
		return status
	}
	if Profile(live) == Preview {
		if status := f.build(); !status.IsReady() {
			return status
		}
		if f.isRebuilding() {
			return f.despiteRebuilds()
		}
	}
	if status := f.Observed(); !status.IsReady() {
		return status
	}
	return f.deployed(f.runningCondition())
}

// Report returns what the operator says of a workflow: whether it runs, and the condition of any fault.
func Report(live cluster.Object) (ready bool, fault cluster.Condition) {
	built, running := cluster.ConditionOf(live, "Built"), cluster.ConditionOf(live, "Running")
	switch profile := Profile(live); {
	case profile == Preview && built.Reason == "BuildFailedReason":
		return false, built
	case profile == Preview && built.IsFalse() && built.Reason != "BuildSkipped":
		return false, cluster.Condition{}
	case running.IsFalse():
		return false, running
	default:
		// In dev, observedGeneration stands still while the pod stays available.
		return running.IsTrue() && (profile == Dev || cluster.IsObserved(live)), cluster.Condition{}
	}
}

// resourcesNotFound is the operator's reason for a ConfigMap that it can neither read nor make.
const resourcesNotFound = "ExternalResourcesNotFound"

// runningCondition judges what the operator reports in the condition Running.
func (f *follower) runningCondition() readiness.Status {
	switch running := cluster.ConditionOf(f.live, "Running"); {
	case running.IsTrue():
		return readiness.Ready()
	case strings.Contains(running.Message, " is invalid: "), strings.Contains(running.Message, "denied the request"):
		// A push may yet remove the field that is in the way.
		return readiness.Stalled("the API server refuses what the operator makes of it: "+running.Message, f.Timing.Report)
	case running.Reason == resourcesNotFound:
		return readiness.Stalled(running.String(), f.Timing.Operator)
	case running.Reason == "DeploymentFailure", running.Reason == "AttemptToRedeployFailed":
		return readiness.Stalled(running.String(), f.Timing.Heal)
	}
	return readiness.WaitingFor("the operator to report it as running")
}

// clearConditions makes the operator begin with the workflow as with a new one. It keeps the pods
// unless their template changes.
func (f *follower) clearConditions(purpose string) readiness.Status {
	status, pushed := f.Patch(purpose, cluster.Patch{
		Ref: f.Ref, Base: f.live, Status: true, Fields: cluster.Object{"status": cluster.Object{"conditions": nil}},
	})
	f.clearedConditions = pushed
	return status
}

// resourcesExist stalls while a ConfigMap in spec.resources is missing.
func (f *follower) resourcesExist() readiness.Status {
	var refs []cluster.Ref
	for _, name := range resourceNames(f.live) {
		refs = append(refs, f.RefInNamespace(readiness.ConfigMaps, name))
	}
	status, _ := f.Require("resources.config_map", refs)
	return status
}

func resourceNames(sonataFlow cluster.Object) (names []string) {
	for _, resource := range tree.At[[]any](sonataFlow, "spec", "resources", "configMaps") {
		names = append(names, tree.At[string](resource, "configMap", "name"))
	}
	return names
}
