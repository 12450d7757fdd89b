package platform

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var events = schema.GroupVersionResource{Version: "v1", Resource: "events"}

var waiting = &kind.Waiting{Report: Report, Follow: follow, MayUndo: true}

// Report returns what the operator says of a platform of either kind.
func Report(live kind.Object) (ready bool, fault cluster.Condition) {
	succeed := cluster.ConditionOf(live, "Succeed")
	if succeed.IsFalse() && succeed.Reason != "Creating" && succeed.Reason != "Warming" {
		return false, succeed
	}
	return succeed.IsTrue() && cluster.IsObserved(live), cluster.Condition{}
}

// Active is ready unless the operator ignores a platform of either kind for another.
func Active(w *readiness.Wait, live kind.Object) readiness.Status {
	if isDuplicate(live) {
		// The other one may be on its way out.
		return readiness.Stalled("it is inactive, because the operator heeds another", w.Timing.Report).WithAdvice(
			"Delete that one, or import it in this one's place. See: kubectl get " + w.Ref.Resource.Resource + " --all-namespaces")
	}
	return w.StatusWritten()
}

func follow(w *readiness.Wait) readiness.Check {
	removers := map[string]*rollout.LeftoverRemover{}
	for _, service := range services {
		removers[service.key] = &rollout.LeftoverRemover{Wait: w}
	}
	return func(live kind.Object) readiness.Status {
		if status := succeeded(w, live); !status.IsReady() {
			return status
		}
		for _, service := range services {
			if status := serviceRuns(w, live, service, removers[service.key]); !status.IsReady() {
				return status
			}
		}
		return readiness.Ready()
	}
}

// serviceRuns is ready once a service's pods are of this version, or if it is off or the user may not look.
func serviceRuns(w *readiness.Wait, live kind.Object, s service, remover *rollout.LeftoverRemover) readiness.Status {
	if !isEnabled(live, s.key) {
		return readiness.Ready()
	}
	ref := w.RefInNamespace(readiness.Deployments, w.Ref.Name+s.suffix)
	deployment, visible := w.Owned(ref)
	switch {
	case !visible:
		return readiness.Ready()
	case deployment == nil:
		// A new platform succeeds first, and gets its Deployments at the next pass.
		return heldUp(w, live, "the operator has not made the Deployment "+ref.Name)
	}
	if status := remover.Remove(ref, deployment, tree.At[kind.Object](live, "spec", "services", s.key, "podTemplate")); !status.IsReady() {
		return status
	}
	return w.Rollout(deployment)
}

// succeeded is ready once the operator has taken this version. It updates the Deployments before it says so.
func succeeded(w *readiness.Wait, live kind.Object) readiness.Status {
	if status := Active(w, live); !status.IsReady() {
		return status
	}
	switch ready, fault := Report(live); {
	case ready:
		return readiness.Ready()
	case fault.Type != "":
		return readiness.Stalled(fault.String(), w.Timing.Stuck)
	}
	return heldUp(w, live, "the operator has not reported success for this version")
}

// heldUp tells why the operator does not go on. It reports its errors only in Events, and leaves the status as it was.
func heldUp(w *readiness.Wait, live kind.Object, symptom string) readiness.Status {
	failure, succeed := lastFailure(w, live), cluster.ConditionOf(live, "Succeed")
	migrates := slices.ContainsFunc(services, func(s service) bool {
		return tree.Get(live, "spec", "services", s.key, "persistence", "dbMigrationStrategy") == "job"
	})
	switch {
	case succeed.IsFalse() && succeed.Reason == "Warming" && !strings.Contains(failure, "failed to warm up"):
		return readiness.WaitingFor("the pod " + w.Ref.Name + "-cache to fill Kaniko's cache")
	case migrates && !strings.Contains(failure, "migration job failed") && !strings.Contains(failure, " is invalid: "):
		return readiness.WaitingFor(strings.TrimSuffix("the Job that migrates the database: "+failure, ": "))
	case failure != "":
		return readiness.Stalled(symptom+": "+failure, w.Timing.Stuck)
	}
	return readiness.Stalled(symptom, w.Timing.Heal).WithAdvice(
		fmt.Sprintf("Read the operator's log, and: kubectl -n %s describe sonataflowplatform %s", w.Ref.Namespace, w.Ref.Name))
}

func lastFailure(w *readiness.Wait, live kind.Object) string {
	failures := w.List(cluster.Query{Resource: events, Namespace: w.Ref.Namespace, FieldSelector: "reason=Failed,involvedObject.uid=" + cluster.UID(live)})
	if failures == nil {
		return ""
	}
	return tree.At[string](slices.MaxFunc(failures, func(a, b kind.Object) int {
		return strings.Compare(tree.At[string](a, "lastTimestamp"), tree.At[string](b, "lastTimestamp"))
	}), "message")
}
