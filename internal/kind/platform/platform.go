// Package platform describes a SonataFlowPlatform: how a namespace's workflows are built, and the services that they share.
package platform

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/pod"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Kind describes the SonataFlowPlatform resource.
var Kind = &kind.Kind{
	Name:         "SonataFlowPlatform",
	Resource:     schema.GroupVersionResource{Group: "sonataflow.org", Version: "v1alpha08", Resource: "sonataflowplatforms"},
	TypeName:     "sonataflow_platform",
	ListTypeName: "sonataflow_platforms",
	Doc:          "a SonataFlowPlatform, which gives a namespace's workflows their builds and shared services",
	Operator:     "the SonataFlow operator (OpenShift Serverless Logic)",
	Fields: []kind.Field{
		kind.NameField, kind.NamespaceField, kind.LabelsField, kind.AnnotationsField,
		{
			Name: "build", Type: kind.Dynamic, At: kind.At("spec", "build"),
			Doc: "How `preview` workflows are built, written as in Kubernetes: `config` (`registry`, `baseImage`, `timeout`, `strategyOptions`) " +
				"and `template` (`resources`, `arguments`, `buildArgs`, `envs`, `timeout`).",
		},
		{Name: "dev_mode", Type: kind.Dynamic, At: kind.At("spec", "devMode"), Doc: "Settings for `dev` workflows, written as in Kubernetes: `baseImage`."},
		{Name: "eventing", Type: kind.Dynamic, At: kind.At("spec", "eventing"), Doc: "The Knative `broker` of workflows and services that name none, written as in Kubernetes."},
		{Name: "monitoring", Type: kind.Dynamic, At: kind.At("spec", "monitoring"), Doc: "Whether workflows get a Prometheus ServiceMonitor, written as in Kubernetes: `enabled`."},
		{Name: "persistence", Type: kind.Dynamic, At: kind.At("spec", "persistence"), Doc: "The `postgresql` database of workflows and services that name none, written as in Kubernetes."},
		{
			Name: "properties", Type: kind.Dynamic, At: kind.At("spec", "properties"),
			Doc: "Properties for every workflow, written as in Kubernetes: `flow` is a list of `name` with `value` or `valueFrom`.",
		},
		{
			Name: "services", Type: kind.Dynamic, At: kind.At("spec", "services"),
			Doc: "The `jobService`, which runs timers, and the `dataIndex`, written as in Kubernetes. " +
				"Each takes `enabled`, `persistence`, `podTemplate` and `source`, and `jobService` also `sink`.",
		},
	},
	MainKey: "build",
	Outputs: []kind.Output{waiting.Output("Whether the operator reports the current version as succeeded.")},
	Waiting: waiting,
	OneActive: &kind.OneActive{
		DefaultName: "sonataflow-platform",
		IsExempt:    IsSecondary,
		IsActive:    func(live kind.Object) bool { return !IsSecondary(live) && !isDuplicate(live) },
	},
	FindingNames: []string{unusableBuild, replicasIgnored, invalidServiceName, unusedBroker, propertyGarbled, propertiesUnmounted, buildsOutdated, pod.Invalid, kind.Overwritten},
	Rules: kind.Rules{
		Guard: guardBroker, Check: check, ChangeWarnings: changeWarnings, Overruled: overruled, WithoutOperatorDefaults: withoutDefaults,
	},
}

// IsSecondary reports whether a platform of either kind asks to stand beside the active one.
func IsSecondary(object kind.Object) bool {
	return tree.Get(object, "metadata", "annotations", "sonataflow.org/secondary.platform") == "true"
}

func isDuplicate(live kind.Object) bool {
	return cluster.ConditionOf(live, "Succeed").Reason == "Duplicated"
}
