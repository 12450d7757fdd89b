package syncerservice

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// overseer is the TektonConfig, whose reconciler deletes any SyncerService unless the cluster is a hub.
var overseer = &kind.Overseer{
	Ref: cluster.Ref{Resource: schema.GroupVersionResource{Group: "operator.tekton.dev", Version: "v1alpha1", Resource: "tektonconfigs"}, Name: "config"},
	Warnings: func(config kind.Object) []finding.Finding {
		scheduler := tree.Get(config, "spec", "scheduler")
		if tree.Get(scheduler, "multi-cluster-disabled") != true && strings.EqualFold(tree.At[string](scheduler, "multi-cluster-role"), "Hub") {
			return nil
		}
		return []finding.Finding{{
			Warning: true, Name: tektonConfig, Summary: "TektonConfig will delete this SyncerService, because the cluster is not a multi-cluster hub",
			Detail: "In the TektonConfig's spec.scheduler, set multi-cluster-disabled to false and multi-cluster-role to Hub. It then creates the SyncerService itself.",
		}}
	},
}

func warnOfTektonConfig(live kind.Object) []finding.Finding {
	for _, owner := range tree.At[[]any](live, "metadata", "ownerReferences") {
		if tree.Get(owner, "kind") == "TektonConfig" && tree.Get(owner, "controller") == true {
			return []finding.Finding{{
				Warning: true, Name: tektonConfig, Summary: "TektonConfig controls this SyncerService and will overwrite its spec",
				Detail: "It also deletes the SyncerService when the cluster is not a multi-cluster hub. " +
					"Make the change in the TektonConfig, and read this object with the data source.",
			}}
		}
	}
	return nil
}
