package clusterprofile

import (
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// managerLabel must repeat spec.clusterManager.name, so the provider sets it from cluster_manager.
const managerLabel = "x-k8s.io/cluster-manager"

func addManagerLabel(args kind.Arguments, object kind.Object) (kind.Object, []finding.Finding) {
	if tree.Get(args, "labels", managerLabel) != nil {
		return object, nil
	}
	return tree.With(object, args["cluster_manager"], "metadata", "labels", managerLabel), nil
}

func checkManagerLabel(args kind.Arguments) []finding.Finding {
	manager, label := args["cluster_manager"], tree.Get(args, "labels", managerLabel)
	if manager == "" {
		return []finding.Finding{finding.ErrorAt(tree.PathOf("cluster_manager"), "must not be empty")}
	}
	if label != nil && label != manager && tree.IsKnown([]any{label, manager}) {
		return []finding.Finding{finding.ErrorAt(tree.PathOf("labels", managerLabel), "must equal cluster_manager. Leave it out")}
	}
	return kind.CheckText(tree.PathOf("cluster_manager"), manager, validation.IsValidLabelValue)
}

// managerLabelDrift shows a changed manager label in labels, and a removed one there as empty.
// An imported profile that never had it gets it with its next update.
func managerLabelDrift(prior kind.Arguments, seen, live kind.Object, drift kind.Arguments) {
	label := tree.Get(seen, "metadata", "labels", managerLabel)
	if label == prior["cluster_manager"] || neverHadManagerLabel(live) && tree.Get(prior, "labels", managerLabel) == nil {
		return
	}
	drift["labels"] = tree.With(tree.At[kind.Object](seen, "metadata", "labels"), tree.At[string](label), managerLabel)
}

func neverHadManagerLabel(live kind.Object) bool {
	return tree.Get(live, "metadata", "labels", managerLabel) == nil && cluster.CreateID(live) == ""
}

func dropManagerLabel(args kind.Arguments) {
	if tree.Get(args, "labels", managerLabel) == args["cluster_manager"] {
		kind.DropEntry(args, "labels", managerLabel)
	}
}
