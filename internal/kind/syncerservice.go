package kind

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const syncerServiceName = "syncer-service"

// SyncerService is Tekton's service that copies secrets from a hub cluster to its spokes.
var SyncerService = &Kind{
	Name:     "SyncerService",
	Resource: schema.GroupVersionResource{Group: "operator.tekton.dev", Version: "v1alpha1", Resource: "syncerservices"},
	OnlyName: syncerServiceName,
	TypeName: "syncer_service",
	Doc:      "the SyncerService of a multi-cluster Tekton hub",
	Operator: "the OpenShift build of the Tekton operator (OpenShift Pipelines)",
	Fields: []Field{
		{
			Name: "name", At: at("metadata", "name"), Role: Implied, Default: syncerServiceName, Replaces: true,
			Doc: "Always `syncer-service`, the only name that the operator accepts.",
		},
		labelsField, annotationsField,
		{Name: "target_namespace", At: at("spec", "targetNamespace"), Doc: "The namespace of Tekton Pipelines, in which to install the service."},
		{Name: "config", Type: Block, At: at("spec", "config"), Doc: "Where the service's pods are scheduled.", Fields: []Field{
			{Name: "node_selector", Type: StringMap, Doc: "Labels that a node must have."},
			{Name: "priority_class_name", Doc: "The pods' PriorityClass."},
			{Name: "toleration", Type: Blocks, At: at("tolerations"), Doc: "A taint that the pods tolerate.", Fields: []Field{
				{Name: "key", Doc: "The taint's key. Without one, and with the operator `Exists`, every taint matches."},
				{Name: "operator", Doc: "`Equal`, the default, or `Exists`."},
				{Name: "value", Doc: "The taint's value, for the operator `Equal`."},
				{Name: "effect", Doc: "`NoSchedule`, `PreferNoSchedule` or `NoExecute`. All of them if unset."},
				{Name: "toleration_seconds", Type: Int, Doc: "How long a pod stays after a `NoExecute` taint appears. For ever if unset."},
			}},
		}},
		{Name: "options", Type: Block, At: at("spec", "options"), Doc: "Changes to the objects that the operator installs.", Fields: []Field{
			{Name: "disabled", Type: Bool, Doc: "Whether the operator ignores these options."},
			{Name: "config_maps", Type: Dynamic, Doc: "Partial ConfigMaps by name, spelled as in Kubernetes."},
			{Name: "deployments", Type: Dynamic, Doc: "Partial Deployments by name, spelled as in Kubernetes."},
			{Name: "horizontal_pod_autoscalers", Type: Dynamic, Doc: "Partial `autoscaling/v2` HorizontalPodAutoscalers by name, spelled as in Kubernetes."},
			{Name: "stateful_sets", Type: Dynamic, Doc: "Partial StatefulSets by name, spelled as in Kubernetes."},
			{Name: "webhook_configuration_option", Type: Blocks, At: at("webhookConfigurationOptions"), ByName: true, Doc: "Settings for one admission webhook.", Fields: []Field{
				{Name: "name", Role: Required, Doc: "The webhook's name."},
				{Name: "failure_policy", Doc: "What happens to a request when the webhook fails: `Ignore` or `Fail`."},
				{Name: "side_effects", Doc: "`None`, `NoneOnDryRun`, `Unknown` or `Some`."},
				{Name: "timeout_seconds", Type: Int, Doc: "How long the API server waits for the webhook."},
			}},
		}},
		{Name: "network_policy", Type: Block, At: at("spec", "networkPolicy"), Doc: "The NetworkPolicies that the operator creates.", Fields: []Field{
			{Name: "disabled", Type: Bool, Doc: "Whether the operator creates none."},
			{Name: "policies", Type: Dynamic, Doc: "NetworkPolicy specs by name, spelled as in Kubernetes."},
		}},
	},
	Authored:     "targetNamespace",
	Outputs:      []Output{syncerServiceWaiting.output("Whether the operator reports the current version as ready.")},
	Waiting:      syncerServiceWaiting,
	LiveWarnings: warnOfTektonConfig,

	check: func(args Arguments, _ Object) []Finding {
		var root tree.Path
		findings := checkLabels(root.Key("config").Key("node_selector"), tree.Get(args, "config", "node_selector"))
		if namespace := args["target_namespace"]; namespace != "" {
			findings = append(findings, checkText(root.Key("target_namespace"), namespace, validation.IsDNS1123Label)...)
		}
		return findings
	},
}

var syncerServiceWaiting = &Waiting{Phase: func(live Object) (Phase, Condition) {
	ready := ConditionOf(live, "Ready")
	// The operator gives the reason Error to its ordinary steps too, so only the message tells.
	underWay := slices.ContainsFunc([]string{"not ready", "waiting", "pending", "reconcile again"}, func(words string) bool {
		return strings.Contains(strings.ToLower(ready.Message), words)
	})
	switch {
	case ready.IsTrue():
		return Ready, ready
	case ready.Status == "False" && ready.Reason == "Error" && !underWay:
		return Failed, ready
	}
	return Progressing, ready
}}

func warnOfTektonConfig(live Object) []Finding {
	for _, owner := range tree.At[[]any](live, "metadata", "ownerReferences") {
		if tree.Get(owner, "kind") == "TektonConfig" && tree.Get(owner, "controller") == true {
			return []Finding{{
				Warning: true, Summary: "TektonConfig controls this SyncerService and will overwrite its spec",
				Detail: "It also deletes the SyncerService when the cluster is not a multi-cluster hub. " +
					"Make the change in the TektonConfig, and read this object with the data source.",
			}}
		}
	}
	return nil
}
