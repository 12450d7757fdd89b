// Package clusterplatform describes a SonataFlowClusterPlatform, which shares one platform's services with every namespace.
package clusterplatform

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Kind describes the SonataFlowClusterPlatform resource.
var Kind = &kind.Kind{
	Name:          "SonataFlowClusterPlatform",
	Resource:      platform.Kind.Resource.GroupVersion().WithResource("sonataflowclusterplatforms"),
	ClusterScoped: true,
	TypeName:      "sonataflow_cluster_platform",
	ListTypeName:  "sonataflow_cluster_platforms",
	Doc:           "a SonataFlowClusterPlatform, which shares one platform's services with every namespace",
	Operator:      platform.Kind.Operator,
	Fields: []kind.Field{
		kind.NameField, kind.LabelsField, kind.AnnotationsField,
		{
			Name: "capabilities", Type: kind.Dynamic, At: kind.At("spec", "capabilities"),
			Doc: "What is shared, written as in Kubernetes.", Managed: "The operator's default is `{ workflows = [\"services\"] }`.",
		},
		{Name: "platform_ref", Type: kind.Block, At: kind.At("spec", "platformRef"), Doc: "The platform whose services are shared.", Managed: "Required.", Fields: []kind.Field{
			{Name: "name", Doc: "The platform's name.", Managed: "Required."},
			{Name: "namespace", Doc: "The platform's namespace.", Managed: "Required."},
		}},
	},
	MainKey: "platformRef",
	Outputs: []kind.Output{waiting.Output("Whether the operator reports the current version as succeeded.")},
	Waiting: waiting,
	OneActive: &kind.OneActive{
		IsExempt: platform.IsSecondary,
		IsActive: func(live kind.Object) bool {
			return !platform.IsSecondary(live) && cluster.ConditionOf(live, "Succeed").IsTrue()
		},
	},
	Rules: kind.Rules{Check: check},
}

var waiting = &kind.Waiting{Report: platform.Report, Follow: follow, MayUndo: true}

func follow(w *readiness.Wait) readiness.Check {
	return func(live kind.Object) readiness.Status {
		if status := platform.Active(w, live); !status.IsReady() {
			return status
		}
		switch ready, fault := platform.Report(live); {
		case ready, !cluster.IsObserved(live):
			return w.Observed()
		case fault.Reason == "PlatformNotFound":
			return readiness.Stalled("the platform in platform_ref does not exist", w.Timing.Stuck).
				WithAdvice("Create it first. If this configuration does, refer to that resource in platform_ref.")
		}
		return readiness.Stalled("the platform in platform_ref is not ready", w.Timing.Heal)
	}
}

func check(args kind.Arguments, _ kind.Object) []finding.Finding {
	return slices.Concat(
		kind.CheckText(tree.PathOf("platform_ref", "name"), tree.Get(args, "platform_ref", "name"), validation.IsDNS1123Subdomain),
		kind.CheckText(tree.PathOf("platform_ref", "namespace"), tree.Get(args, "platform_ref", "namespace"), validation.IsDNS1123Label))
}
