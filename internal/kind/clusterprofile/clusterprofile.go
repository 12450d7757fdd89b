// Package clusterprofile describes a ClusterProfile: one cluster in a multi-cluster inventory.
package clusterprofile

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Kind describes the ClusterProfile resource.
var Kind = &kind.Kind{
	Name:     "ClusterProfile",
	Resource: schema.GroupVersionResource{Group: "multicluster.x-k8s.io", Version: "v1alpha1", Resource: "clusterprofiles"},
	// v1alpha1 comes first, because a write through v1alpha2 drops other writers' credentialProviders.
	NextVersion:  "v1alpha2",
	TypeName:     "cluster_profile",
	ListTypeName: "cluster_profiles",
	Doc:          "a ClusterProfile, one cluster in a multi-cluster inventory",
	Operator:     "the ClusterProfile CRD from kubernetes-sigs/cluster-inventory-api",
	Fields: []kind.Field{
		kind.NameField, kind.NamespaceField, kind.LabelsField, kind.AnnotationsField,
		{Name: "display_name", At: kind.At("spec", "displayName"), Doc: "The cluster's name for people."},
		{
			Name: "cluster_manager", At: kind.At("spec", "clusterManager", "name"), Role: kind.Required, Replaces: true,
			Doc:     "What manages the cluster. The label `x-k8s.io/cluster-manager` has the same value.",
			Managed: "Do not use the name of a running manager: Open Cluster Management deletes profiles that carry its name and that it did not create.",
		},
		{Name: "kubernetes_version", At: kind.At("status", "version", "kubernetes"), Doc: "The cluster's Kubernetes version.", Managed: "Written to the status."},
		{
			Name: "properties", Type: kind.StringMap, At: kind.At("status", "properties"), EntryKey: "value",
			Doc: "Facts to select the cluster by, such as its region.", Managed: "Written to the status, beside other writers' properties.",
		},
		{Name: "condition", Type: kind.Blocks, At: kind.At("status", "conditions"), Doc: "A condition of the cluster.", Managed: "Written to the status, beside other writers' conditions. Its `lastTransitionTime` moves only when `status` does.", Fields: []kind.Field{
			{Name: "type", Role: kind.Required, Doc: "The condition's type. Consumers such as multicluster-runtime need `ControlPlaneHealthy`."},
			{Name: "status", Role: kind.Required, Doc: "`True`, `False` or `Unknown`."},
			{Name: "reason", Default: "Configured", Doc: "Why, in one CamelCase word.", Managed: "`Configured` if unset."},
			{Name: "message", Default: "", Doc: "Why, for people."},
		}},
		{Name: "access_provider", Type: kind.Blocks, At: kind.At("status", "accessProviders"), Doc: "One way to reach the cluster.", Managed: "Written to the status, beside other writers' providers.", Fields: []kind.Field{
			{Name: "name", Role: kind.Required, Doc: "The name by which consumers pick their credentials plugin."},
			{Name: "server", At: kind.At("cluster", "server"), Doc: "The URL of the cluster's API server, with its scheme.", Managed: "Required with any of the other settings, and always in v1alpha2."},
			{Name: "certificate_authority_data", At: kind.At("cluster", "certificate-authority-data"), Doc: "The certificates to trust, as base64 of PEM, as in a kubeconfig."},
			{Name: "certificate_authority", At: kind.At("cluster", "certificate-authority"), Doc: "The path at which consumers find the certificates to trust. Only v1alpha1 has it."},
			{Name: "tls_server_name", At: kind.At("cluster", "tls-server-name"), Doc: "The name to expect in the server's certificate."},
			{Name: "insecure_skip_tls_verify", Type: kind.Bool, At: kind.At("cluster", "insecure-skip-tls-verify"), Doc: "Whether consumers accept any certificate."},
			{Name: "proxy_url", At: kind.At("cluster", "proxy-url"), Doc: "The `http`, `https` or `socks5` URL of a proxy through which to reach the server."},
			{Name: "disable_compression", Type: kind.Bool, At: kind.At("cluster", "disable-compression"), Doc: "Whether consumers ask for uncompressed responses."},
			{
				Name: "extensions", Type: kind.JSONMap, At: kind.At("cluster", "extensions"), EntryKey: "extension",
				Doc: "JSON values by name. Credentials plugins read `client.authentication.k8s.io/exec`.",
			},
		}},
	},
	MainKey: "clusterManager",
	Lookups: []kind.Output{
		{
			Field: kind.Field{Name: "ready", Type: kind.Bool, Role: kind.Computed, Doc: "Whether the condition `ControlPlaneHealthy` is true, and the profile is not being deleted."},
			Of: func(live kind.Object) any {
				return cluster.ConditionOf(live, healthyCondition).IsTrue() && cluster.DeletedAt(live) == ""
			},
		},
		accessOutput,
	},
	Filters: []kind.Filter{
		{Field: kind.Field{Name: "cluster_manager", Doc: "Keep only this manager's profiles."}, Of: "cluster_manager"},
		{Field: kind.Field{Name: "healthy", Type: kind.Bool, Doc: "Keep only the profiles whose `ready` has this value."}, Of: "ready"},
		{Field: kind.Field{Name: "properties", Type: kind.StringMap, Doc: "Keep only the profiles that have all of these properties."}, Of: "properties"},
	},
	FindingNames: []string{nearStandardName, unusableAccess, extensionNotAnObject, refusedByNextVersion},
	Rules: kind.Rules{
		Complete:         addManagerLabel,
		Check:            check,
		CheckNextVersion: checkV1alpha2,
		Drift:            managerLabelDrift,
		Simplify:         dropManagerLabel,
		Stamp:            stamp,
	},
}

// stamp adds what no argument gives: the manager label of an imported profile, and the conditions' times.
func stamp(target, live kind.Object, now time.Time) kind.Object {
	if live != nil && neverHadManagerLabel(live) {
		target = tree.With(target, tree.Get(live, "spec", "clusterManager", "name"), "metadata", "labels", managerLabel)
	}
	return stampConditions(target, live, now)
}

// stampConditions sets the lastTransitionTime of each condition that is new or has another status.
func stampConditions(target, live kind.Object, now time.Time) kind.Object {
	conditions := slices.Clone(tree.At[[]any](target, "status", "conditions"))
	if len(conditions) == 0 {
		return target
	}
	for i, entry := range conditions {
		condition, ok := entry.(kind.Object)
		was := cluster.ConditionOf(live, tree.At[string](entry, "type"))
		if ok && (condition["lastTransitionTime"] == nil || was.Status != condition["status"]) {
			conditions[i] = tree.With(condition, now.UTC().Format(time.RFC3339), "lastTransitionTime")
		}
	}
	return tree.With(target, conditions, "status", "conditions")
}
