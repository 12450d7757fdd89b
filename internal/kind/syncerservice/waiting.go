package syncerservice

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var waiting = &kind.Waiting{Report: report, Follow: follow}

func report(live kind.Object) (bool, cluster.Condition) {
	ready := cluster.ConditionOf(live, "Ready")
	if ready.IsFalse() {
		return false, ready
	}
	return ready.IsTrue() && cluster.IsObserved(live), cluster.Condition{}
}

func follow(w *readiness.Wait) readiness.Check {
	// After an edit the operator observes the generation at once, and keeps the Ready that it had
	// until its installer set has reported. Only a change in Ready, or time, shows that it has.
	reported := w.Created
	var first *cluster.Condition
	return func(live kind.Object) readiness.Status {
		ready := cluster.ConditionOf(live, "Ready")
		if status := w.Observed(); !status.IsReady() {
			return status
		}
		if first == nil {
			first = &ready
		}
		reported = reported || ready != *first || w.Elapsed("observed", w.Timing.Report)
		if !reported {
			return readiness.WaitingFor("the installer set to report on this version")
		}
		status := verdict(w, ready)
		if status.IsFault() {
			return status
		}
		// The installer set is ready as soon as any version's pods are available.
		if rollout := deploymentsRollOut(w, live); !rollout.IsReady() {
			return rollout
		}
		return status
	}
}

// verdict judges the condition Ready. The operator gives the reason Error to its ordinary steps too, so only the message tells.
func verdict(w *readiness.Wait, ready cluster.Condition) readiness.Status {
	message := strings.ToLower(ready.Message)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	}
	switch {
	case ready.IsTrue():
		return readiness.Ready()
	case says("dependency missing"):
		return readiness.Stalled(ready.String(), w.Timing.Heal).WithAdvice("Install Tekton Pipelines, and set target_namespace to its namespace.")
	case ready.Reason == "Error" && !says("reconcile again") && (says("failed") || !says("not ready", "waiting", "pending")):
		return readiness.Stalled(ready.String(), w.Timing.Report)
	}
	return readiness.WaitingFor("the operator to report it as ready")
}

// deploymentsRollOut follows the Deployments that the SyncerService's installer set lists.
func deploymentsRollOut(w *readiness.Wait, live kind.Object) readiness.Status {
	name := tree.At[string](live, "status", "syncerServiceInstallerSet")
	if name == "" {
		return readiness.Ready()
	}
	installerSet, _ := w.Get(w.RefInNamespace(w.Ref.Resource.GroupVersion().WithResource("tektoninstallersets"), name))
	for _, manifest := range tree.At[[]any](installerSet, "spec", "manifests") {
		if tree.Get(manifest, "kind") != "Deployment" {
			continue
		}
		if deployment, _ := w.Get(cluster.RefOf(readiness.Deployments, tree.At[kind.Object](manifest))); deployment != nil {
			if status := w.Rollout(deployment); !status.IsReady() {
				return status
			}
		}
	}
	return readiness.Ready()
}
