package engine

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const progressing = "Progressing"

var deployments = schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}

// workload returns the Deployment that the object with a UID owns, or nil if there is none
// that we may read. It fails only if the cluster did not say.
func (e *Engine) workload(ctx context.Context, r *report, uid string) (kind.Object, error) {
	if r.kind.Waiting.Pods == nil {
		return nil, nil
	}
	deployment, err := e.Client.Get(ctx, cluster.Ref{Resource: deployments, Namespace: r.ref.Namespace, Name: r.ref.Name})
	if cluster.IsTransient(err) || apierrors.IsUnauthorized(err) {
		return nil, err
	}
	owners := tree.At[[]any](deployment, "metadata", "ownerReferences")
	if !slices.ContainsFunc(owners, func(owner any) bool { return tree.Get(owner, "uid") == uid }) {
		return nil, nil
	}
	return deployment, nil
}

// rolloutOf applies the rules of `kubectl rollout status`.
func rolloutOf(deployment kind.Object) verdict {
	if !kind.Observed(deployment, cluster.Generation(deployment)) {
		return verdict{reason: "the Deployment's rollout to begin"}
	}
	if condition := cluster.ConditionOf(deployment, progressing); condition.Reason == "ProgressDeadlineExceeded" {
		return verdict{failed, "its Deployment reports " + condition.String()}
	}
	count := func(key string) int64 { return tree.At[int64](deployment, "status", key) }
	wanted, updated := tree.At[int64](deployment, "spec", "replicas"), count("updatedReplicas")
	if updated < wanted || count("replicas") > updated || count("availableReplicas") < updated {
		return verdict{reason: fmt.Sprintf("the Deployment's rollout: %d of %d replicas updated, %d available, %d in all",
			updated, wanted, count("availableReplicas"), count("replicas"))}
	}
	return verdict{outcome: running}
}

func runsImage(deployment kind.Object, image string) bool {
	containers := tree.At[[]any](deployment, "spec", "template", "spec", "containers")
	return slices.ContainsFunc(containers, func(container any) bool { return tree.Get(container, "image") == image })
}
