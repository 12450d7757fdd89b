package kind

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const managerLabel = "x-k8s.io/cluster-manager"

// ClusterProfile is one cluster in a multi-cluster inventory.
var ClusterProfile = &Kind{
	Name:         "ClusterProfile",
	Resource:     schema.GroupVersionResource{Group: "multicluster.x-k8s.io", Version: "v1alpha1", Resource: "clusterprofiles"},
	TypeName:     "cluster_profile",
	ListTypeName: "cluster_profiles",
	Doc:          "a ClusterProfile, one cluster in a multi-cluster inventory",
	Operator:     "the ClusterProfile CRD from kubernetes-sigs/cluster-inventory-api",
	Fields: []Field{
		nameField, namespaceField, labelsField, annotationsField,
		{Name: "display_name", At: at("spec", "displayName"), Doc: "The cluster's name for people."},
		{
			Name: "cluster_manager", At: at("spec", "clusterManager", "name"), Role: Required, Replaces: true,
			Doc:     "What manages the cluster. The label `x-k8s.io/cluster-manager` has the same value.",
			Managed: "Do not use the name of a running manager: Open Cluster Management deletes profiles that carry its name and that it did not create.",
		},
		{Name: "kubernetes_version", At: at("status", "version", "kubernetes"), Doc: "The cluster's Kubernetes version.", Managed: "Written to the status."},
		{
			Name: "properties", Type: StringMap, At: at("status", "properties"), EntryKey: "value",
			Doc: "Facts to select the cluster by, such as its region.", Managed: "Written to the status, beside other writers' properties.",
		},
		{Name: "condition", Type: Blocks, At: at("status", "conditions"), Doc: "A condition of the cluster.", Managed: "Written to the status, beside other writers' conditions. Its `lastTransitionTime` moves only when `status` does.", Fields: []Field{
			{Name: "type", Role: Required, Doc: "The condition's type. Consumers such as multicluster-runtime need `ControlPlaneHealthy`."},
			{Name: "status", Role: Required, Doc: "`True`, `False` or `Unknown`."},
			{Name: "reason", Default: "Configured", Doc: "Why, in one CamelCase word.", Managed: "`Configured` if unset."},
			{Name: "message", Default: "", Doc: "Why, for people."},
		}},
		{Name: "access_provider", Type: Blocks, At: at("status", "accessProviders"), Doc: "One way to reach the cluster.", Managed: "Written to the status, beside other writers' providers. The content of its extensions, and a `proxy_url` with credentials, are not repeated in `status`.", Fields: []Field{
			{Name: "name", Role: Required, Doc: "The name by which consumers pick their credentials plugin."},
			{Name: "server", At: at("cluster", "server"), Doc: "The URL of the cluster's API server.", Managed: "Required with any of the other settings."},
			{Name: "certificate_authority_data", At: at("cluster", "certificate-authority-data"), Doc: "The certificates to trust, as base64 of PEM, as in a kubeconfig."},
			{Name: "certificate_authority", At: at("cluster", "certificate-authority"), Doc: "The path at which consumers find the certificates to trust."},
			{Name: "tls_server_name", At: at("cluster", "tls-server-name"), Doc: "The name to expect in the server's certificate."},
			{Name: "insecure_skip_tls_verify", Type: Bool, At: at("cluster", "insecure-skip-tls-verify"), Doc: "Whether consumers accept any certificate."},
			{Name: "proxy_url", At: at("cluster", "proxy-url"), Doc: "A proxy through which to reach the server."},
			{Name: "disable_compression", Type: Bool, At: at("cluster", "disable-compression"), Doc: "Whether consumers ask for uncompressed responses."},
			{
				Name: "extensions", Type: JSONMap, At: at("cluster", "extensions"), EntryKey: "extension",
				Doc: "JSON objects by name. Credentials plugins read `client.authentication.k8s.io/exec`.",
			},
		}},
	},
	Linked:   [][]string{{"labels", "cluster_manager"}},
	Authored: "clusterManager",
	Lookups: []Output{
		{
			Field: Field{Name: "ready", Type: Bool, Role: Computed, Doc: "Whether the condition `ControlPlaneHealthy` is true, and the profile is not being deleted."},
			Of: func(live Object) any {
				return ConditionOf(live, "ControlPlaneHealthy").IsTrue() && cluster.DeletedAt(live) == ""
			},
		},
		accessOutput,
	},
	Filters: []Filter{
		{Field{Name: "cluster_manager", Doc: "Keep only this manager's profiles."}, "cluster_manager"},
		{Field{Name: "healthy", Type: Bool, Doc: "Keep only the profiles whose `ready` has this value."}, "ready"},
		{Field{Name: "properties", Type: StringMap, Doc: "Keep only the profiles that have all of these properties."}, "properties"},
	},

	compose:  composeManagerLabel,
	check:    checkManagerLabel,
	refresh:  refreshManagerLabel,
	describe: describeManagerLabel,
	stamp:    stampConditions,

	withoutOwnSecrets: withoutOwnAccessSecrets,
}

func composeManagerLabel(args Arguments, object Object) (Object, []Finding) {
	if tree.Get(args, "labels", managerLabel) != nil {
		return object, nil
	}
	return tree.With(object, args["cluster_manager"], "metadata", "labels", managerLabel), nil
}

func checkManagerLabel(args Arguments, _ Object) []Finding {
	var root tree.Path
	manager, label := args["cluster_manager"], tree.Get(args, "labels", managerLabel)
	if manager == "" {
		return []Finding{finding(root.Key("cluster_manager"), "must not be empty")}
	}
	if label != nil && label != manager && tree.IsKnown([]any{label, manager}) {
		return []Finding{finding(root.Key("labels").Key(managerLabel), "must equal cluster_manager. Leave it out")}
	}
	return checkText(root.Key("cluster_manager"), manager, validation.IsValidLabelValue)
}

// Only labels can show that the implied label has drifted; a missing one shows as empty.
// An imported profile that never had it gets it with its next update.
func refreshManagerLabel(prior Arguments, seen, live Object, drift Arguments) {
	label := tree.Get(seen, "metadata", "labels", managerLabel)
	if label == prior["cluster_manager"] || label == nil && cluster.MarkOf(live) == "" {
		return
	}
	drift["labels"] = tree.With(tree.At[Object](seen, "metadata", "labels"), tree.At[string](label), managerLabel)
}

func describeManagerLabel(args Arguments) {
	if tree.Get(args, "labels", managerLabel) == args["cluster_manager"] {
		dropEntry(args, "labels", managerLabel)
	}
}

func stampConditions(target, live Object, now time.Time) Object {
	conditions := slices.Clone(tree.At[[]any](target, "status", "conditions"))
	if len(conditions) == 0 {
		return target
	}
	for i, entry := range conditions {
		condition, ok := entry.(Object)
		was := ConditionOf(live, tree.At[string](entry, "type"))
		if ok && (condition["lastTransitionTime"] == nil || was.Status != condition["status"]) {
			conditions[i] = tree.With(condition, now.UTC().Format(time.RFC3339), "lastTransitionTime")
		}
	}
	return tree.With(target, conditions, "status", "conditions")
}
