package readiness

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The resources of Kubernetes' own that a wait reads.
var (
	Deployments = schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}
	ConfigMaps  = schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}
	pods        = schema.GroupVersionResource{Version: "v1", Resource: "pods"}
	secrets     = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
)

// Rollout is ready when `kubectl rollout status` would be. Until then it tells what holds the new pods up.
func (w *Wait) Rollout(deployment cluster.Object) Status {
	ref := cluster.RefOf(Deployments, deployment)
	count := func(key string) int64 { return tree.At[int64](deployment, "status", key) }
	if count("observedGeneration") < cluster.Generation(deployment) {
		return WaitingFor("the rollout of Deployment " + ref.Name + " to begin")
	}
	wanted, updated := tree.At[int64](deployment, "spec", "replicas"), count("updatedReplicas")
	if updated >= wanted && count("replicas") <= updated && count("availableReplicas") >= updated {
		return Ready()
	}

	selector := labels.Set{}
	for key, value := range tree.At[cluster.Object](deployment, "spec", "selector", "matchLabels") {
		selector[key] = tree.At[string](value)
	}
	progress := cluster.ConditionOf(deployment, "Progressing")
	// The condition quotes the newest ReplicaSet's name, which spares the user a right to read those.
	_, newest, _ := strings.Cut(progress.Message, `"`)
	newest, _, _ = strings.Cut(newest, `"`)
	status := w.DiagnosePods(ref.Namespace, selector.String(), func(replicaSet string) bool { return replicaSet == newest })
	switch failure := cluster.ConditionOf(deployment, "ReplicaFailure"); {
	case status.IsFault():
		return status
	case failure.IsTrue() && updated < wanted: // It may be an old ReplicaSet's.
		return Stalled("Deployment "+ref.Name+" cannot create its pods: "+failure.Message, w.Timing.Stuck).about(ref.Name)
	case progress.Reason == "ProgressDeadlineExceeded":
		return Stalled("Deployment "+ref.Name+" reports "+progress.String(), w.Timing.Report).WithAdvice(status.Advice)
	case !status.IsReady():
		return status
	}
	return WaitingFor(fmt.Sprintf("the rollout of Deployment %s: %d of %d replicas updated, %d available, %d in all",
		ref.Name, updated, wanted, count("availableReplicas"), count("replicas")))
}
