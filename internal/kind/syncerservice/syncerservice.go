// Package syncerservice describes Tekton's SyncerService, which copies secrets from a hub cluster to its spokes.
package syncerservice

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const onlyName = "syncer-service"

// Kind describes the SyncerService resource.
var Kind = &kind.Kind{
	Name:          "SyncerService",
	Resource:      schema.GroupVersionResource{Group: "operator.tekton.dev", Version: "v1alpha1", Resource: "syncerservices"},
	ClusterScoped: true,
	OnlyName:      onlyName,
	TypeName:      "syncer_service",
	Doc:           "the SyncerService of a multi-cluster Tekton hub",
	Operator:      "the OpenShift build of the Tekton operator (OpenShift Pipelines)",
	Fields: []kind.Field{
		{
			Name: "name", At: kind.At("metadata", "name"), Role: kind.Defaulted, Default: onlyName, Replaces: true,
			Doc: "Always `syncer-service`, the only name that the operator accepts.",
		},
		kind.LabelsField, kind.AnnotationsField,
		{Name: "target_namespace", At: kind.At("spec", "targetNamespace"), Doc: "The namespace of Tekton Pipelines, in which to install the service.", Managed: "Required."},
		{Name: "config", Type: kind.Block, At: kind.At("spec", "config"), Doc: "Where the service's pods are scheduled.", Fields: []kind.Field{
			{Name: "node_selector", Type: kind.StringMap, Doc: "Labels that a node must have."},
			{Name: "priority_class_name", Doc: "The pods' PriorityClass."},
			{Name: "toleration", Type: kind.Blocks, At: kind.At("tolerations"), Doc: "A taint that the pods tolerate.", Fields: []kind.Field{
				{Name: "key", Doc: "The taint's key. Without one, and with the operator `Exists`, every taint matches."},
				{Name: "operator", Doc: "`Equal`, the default, or `Exists`."},
				{Name: "value", Doc: "The taint's value, for the operator `Equal`."},
				{Name: "effect", Doc: "`NoSchedule`, `PreferNoSchedule` or `NoExecute`. All of them if unset."},
				{Name: "toleration_seconds", Type: kind.Int, Doc: "How long a pod stays after a `NoExecute` taint appears. For ever if unset."},
			}},
		}},
		{Name: "options", Type: kind.Block, At: kind.At("spec", "options"), Doc: "Changes to the objects that the operator installs.", Fields: []kind.Field{
			{Name: "disabled", Type: kind.Bool, Doc: "Whether the operator ignores these options."},
			{Name: "config_maps", Type: kind.Dynamic, Doc: "Partial ConfigMaps by name, written as in Kubernetes."},
			{Name: "deployments", Type: kind.Dynamic, Doc: "Partial Deployments by name, written as in Kubernetes."},
			{Name: "horizontal_pod_autoscalers", Type: kind.Dynamic, Doc: "Partial `autoscaling/v2` HorizontalPodAutoscalers by name, written as in Kubernetes."},
			{Name: "stateful_sets", Type: kind.Dynamic, Doc: "Partial StatefulSets by name, written as in Kubernetes."},
			{Name: "webhook_configuration_option", Type: kind.Blocks, At: kind.At("webhookConfigurationOptions"), ByName: true, Doc: "Settings for one admission webhook.", Fields: []kind.Field{
				{Name: "name", Role: kind.Required, Doc: "The webhook's name."},
				{Name: "failure_policy", Doc: "What happens to a request when the webhook fails: `Ignore` or `Fail`."},
				{Name: "side_effects", Doc: "`None`, `NoneOnDryRun`, `Unknown` or `Some`."},
				{Name: "timeout_seconds", Type: kind.Int, Doc: "How long the API server waits for the webhook."},
			}},
		}},
		{Name: "network_policy", Type: kind.Block, At: kind.At("spec", "networkPolicy"), Doc: "The NetworkPolicies that the operator creates.", Fields: []kind.Field{
			{Name: "disabled", Type: kind.Bool, Doc: "Whether the operator creates none."},
			{Name: "policies", Type: kind.Dynamic, Doc: "NetworkPolicy specs by name, written as in Kubernetes."},
		}},
	},
	MainKey:      "targetNamespace",
	Outputs:      []kind.Output{waiting.Output("Whether the operator reports the current version as ready.")},
	Waiting:      waiting,
	FindingNames: []string{missingTargetNamespace, tektonConfig},
	Rules:        kind.Rules{Check: check, Overseer: overseer, LiveWarnings: warnOfTektonConfig},
}

// The names of the findings.
const (
	missingTargetNamespace = "missing-target-namespace"
	tektonConfig           = "tekton-config"
)

func check(args kind.Arguments, object kind.Object) []finding.Finding {
	findings := kind.CheckLabels(tree.PathOf("config", "node_selector"), tree.Get(args, "config", "node_selector"))
	if at, namespace := tree.PathOf("target_namespace"), args["target_namespace"]; namespace == nil || namespace == "" {
		findings = append(findings, finding.ErrorAt(at, "is required: the operator has no default, and installs nothing without it").
			WithDetail(`Set it to the namespace of Tekton Pipelines, which on OpenShift is "openshift-pipelines".`).Named(missingTargetNamespace))
	} else {
		findings = append(findings, kind.CheckText(at, namespace, validation.IsDNS1123Label)...)
	}
	if len(tree.At[kind.Object](object, "spec", "options")) > 0 {
		findings = append(findings, finding.WarningAt(tree.PathOf("options"), "are emptied by TektonConfig, wherever the cluster has one").
			WithDetail("On a multi-cluster hub TektonConfig overwrites the SyncerService's spec, always with no options. On any other cluster it deletes the SyncerService. "+
				"If the cluster has no TektonConfig, ignore this finding.").Named(tektonConfig))
	}
	return findings
}
