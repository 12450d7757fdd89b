package rollout

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var (
	knativeServices = schema.GroupVersionResource{Group: "serving.knative.dev", Version: "v1", Resource: "services"}
	services        = schema.GroupVersionResource{Version: "v1", Resource: "services"}
)

func usesKnative(sonataFlow cluster.Object) bool {
	return tree.Get(sonataFlow, "spec", "podTemplate", "deploymentModel") == "knative" && Profile(sonataFlow) != Dev
}

// knativeInstalled fails where the operator would skip what needs Knative, and tell only its log.
func (f *follower) knativeInstalled() readiness.Status {
	const advice = "Install it, or do without. If this configuration installs it, add a depends_on."
	usesEventing := tree.Get(f.live, "spec", "sink") != nil || len(tree.At[[]any](f.live, "spec", "sources")) > 0
	switch {
	case usesKnative(f.live) && f.LacksGroup(knativeServices.Group):
		return readiness.Failed(`deploymentModel is "knative", and the cluster has no Knative Serving`).WithAdvice(advice)
	case usesEventing && f.LacksGroup("eventing.knative.dev"):
		return readiness.Failed("the cluster has no Knative Eventing, so sink and source wire nothing").WithAdvice(advice)
	}
	return readiness.Ready()
}

// knativeRollout is ready once the newest revision has the traffic.
func (f *follower) knativeRollout(service cluster.Object) readiness.Status {
	if tree.At[int64](service, "status", "observedGeneration") < cluster.Generation(service) {
		return readiness.WaitingFor("Knative to make a revision")
	}
	revision, ready := tree.At[string](service, "status", "latestCreatedRevisionName"), cluster.ConditionOf(service, "Ready")
	status := readiness.Ready()
	switch {
	case revision != tree.At[string](service, "status", "latestReadyRevisionName"):
		status = f.DiagnosePods(f.Ref.Namespace, "serving.knative.dev/revision="+revision, func(string) bool { return true })
	case ready.IsTrue():
		return status
	case ready.Reason == "NotOwned":
		// After a switch to Knative, the operator's Service has the name that Knative's needs.
		status = f.retire(f.RefInNamespace(services, f.Ref.Name))
	}
	switch {
	case status.IsFault():
		return status
	case ready.IsFalse():
		return readiness.Stalled("its Knative Service reports "+ready.String(), f.Timing.Stuck)
	}
	return readiness.WaitingFor("revision " + revision + " to be ready")
}

// retirePreviousModel removes the pods that the operator leaves running after a change of
// deploymentModel. Call it only when the new ones serve.
func (f *follower) retirePreviousModel() readiness.Status {
	switch {
	case f.Created:
		return readiness.Ready()
	case usesKnative(f.live):
		return f.retire(f.RefInNamespace(readiness.Deployments, f.Ref.Name))
	}
	return f.retire(f.RefInNamespace(knativeServices, f.Ref.Name))
}

func (f *follower) retire(ref cluster.Ref) readiness.Status {
	previous, _ := f.Peek(ref)
	if !f.Owns(previous) {
		return readiness.Ready()
	}
	status, _ := f.Delete("remove what the previous deploymentModel left", ref, previous)
	return status
}
