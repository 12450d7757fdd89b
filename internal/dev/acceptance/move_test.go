package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// withPeers returns a workspace in which hashicorp/kubernetes, alekc/kubectl and this provider reach a cluster.
func withPeers(t *testing.T, c *testcluster.Cluster) *workspace {
	t.Helper()
	w := newWorkspace(t, "")
	w.write("versions.tf", strings.Replace(requirement, "kubecr =", `kubernetes = { source = "hashicorp/kubernetes" }
    kubectl = { source = "alekc/kubectl" }
    kubecr =`, 1))
	w.write("providers.tf", providerBlock(c.Kubeconfig)+fmt.Sprintf(`
provider "kubernetes" { config_path = %[1]q }
provider "kubectl" { config_path = %[1]q }`, c.Kubeconfig))
	w.must("init")
	return w
}

// peerBlock is a kubernetes_manifest or a kubectl_manifest for a manifest, which is an HCL expression.
func peerBlock(peer, label, manifest, body string) string {
	argument := "manifest = " + manifest
	if peer == "kubectl_manifest" {
		argument = "yaml_body = yamlencode(" + manifest + ")"
	}
	return fmt.Sprintf("resource %q %q {\n  %s\n%s\n}\n", peer, label, argument, body)
}

func movedBlock(peer string, k *kind.Kind, label string) string {
	return fmt.Sprintf("moved {\n  from = %s.%[3]s\n  to = kubecr_%[2]s.%[3]s\n}\n", peer, k.TypeName, label)
}

func manifestExpression(k *kind.Kind, metadata, spec string) string {
	return fmt.Sprintf(`{ apiVersion = %q, kind = %q, metadata = { %s }, spec = { %s } }`, k.Resource.GroupVersion(), k.Name, metadata, spec)
}

func TestMovingFromAnotherProvider(t *testing.T) {
	t.Parallel()
	// kubernetes_manifest drops the data from this flow.
	const injecting = `{ start = "Greet", states = [{ name = "Greet", type = "inject", data = { message = "hello" }, end = true }] }`
	namespace := shared.Namespace(t)
	metadata := func(name string) string {
		return fmt.Sprintf(`namespace = %q, name = %q, labels = { team = "shop", tier = "1" }`, namespace, name)
	}
	workflow := func(name, flow string) string {
		return manifestExpression(sonataflow.Kind, metadata(name)+`, annotations = { "sonataflow.org/profile" = "gitops" }`,
			`flow = `+flow+`, podTemplate = { container = { image = "v1", env = [{ name = "A", value = "1" }] } }`)
	}
	profile := func(name string) string {
		return manifestExpression(clusterprofile.Kind, metadata(name), `displayName = "EU", clusterManager = { name = "terraform" }`)
	}
	w := withPeers(t, shared)
	w.configure(peerBlock("kubernetes_manifest", "gutted", workflow("gutted", injecting), "") +
		peerBlock("kubernetes_manifest", "eu1", strings.Replace(profile("eu1"), `"1"`, "1", 1), "") +
		peerBlock("kubectl_manifest", "client", workflow("client", injecting), "") +
		peerBlock("kubectl_manifest", "server", workflow("server", injecting), "server_side_apply = true") +
		peerBlock("kubectl_manifest", "eu2", strings.Replace(profile("eu2"), namespace, "overridden", 1), fmt.Sprintf("override_namespace = %q", namespace)))
	w.apply()
	workflows := []object{objectIn(t, shared, sonataflow.Kind, namespace, "client"), objectIn(t, shared, sonataflow.Kind, namespace, "server")}
	profiles := []object{objectIn(t, shared, clusterprofile.Kind, namespace, "eu1"), objectIn(t, shared, clusterprofile.Kind, namespace, "eu2")}
	gutted := objectIn(t, shared, sonataflow.Kind, namespace, "gutted")
	writeFlowBack(workflows[1])
	forgetManagers(workflows[1])
	workflows[0].patch("hpa", `{"spec": {"replicas": 5}}`, "scale")
	unwritten, uid := staysUnwritten(append(workflows, profiles...)...), gutted.get("metadata", "uid")

	w.configure(movedBlock("kubernetes_manifest", sonataflow.Kind, "eu1") + workflowBlock(namespace, "eu1", injecting, "") +
		movedBlock("kubectl_manifest", clusterprofile.Kind, "client") + profileBlock(namespace, "client", ""))
	contains(t, w.fails("plan"),
		"eu1: cannot move a ClusterProfile (multicluster.x-k8s.io/v1alpha1) to kubecr_sonataflow",
		"client: cannot move a SonataFlow (sonataflow.org/v1alpha08) to kubecr_cluster_profile")

	moved := func(labels, container, display string) string {
		labels = "labels = { " + labels + " }\n"
		body := labels + "profile = \"gitops\"\npod_template = { container = { " + container + " } }"
		return movedBlock("kubernetes_manifest", sonataflow.Kind, "gutted") + workflowBlock(namespace, "gutted", "jsonencode("+injecting+")", body) +
			movedBlock("kubectl_manifest", sonataflow.Kind, "client") + workflowBlock(namespace, "client", "yamlencode("+injecting+")", body) +
			movedBlock("kubectl_manifest", sonataflow.Kind, "server") + workflowBlock(namespace, "server", greeting("hello"), body) +
			movedBlock("kubernetes_manifest", clusterprofile.Kind, "eu1") + profileBlock(namespace, "eu1", labels+display) +
			movedBlock("kubectl_manifest", clusterprofile.Kind, "eu2") + profileBlock(namespace, "eu2", labels+display)
	}
	w.configure(moved(`team = "shop", tier = "1"`, `image = "v1", env = [{ name = "A", value = "1" }]`, `display_name = "EU"`))
	contains(t, w.apply(), "kubecr_sonataflow.gutted will be updated in-place", `+ message = "hello"`, "0 added, 1 changed, 0 destroyed")
	unwritten()
	equalJSON(t, tree.Get(tree.At[[]any](gutted.get("spec", "flow", "states"))[0], "data"), `{"message": "hello"}`)
	equalJSON(t, gutted.get("metadata", "uid"), toJSON(t, uid))

	// The peers can go now, and what their configuration set is ours to remove.
	w.write("versions.tf", requirement)
	w.write("providers.tf", providerBlock(shared.Kubeconfig))
	w.plansNothing()
	w.configure(moved(`team = "shop"`, `image = "v1"`, ""))
	w.apply()
	for _, o := range append(workflows, gutted) {
		equalJSON(t, o.get("metadata", "labels"), `{"team": "shop"}`)
		equalJSON(t, o.get("spec", "podTemplate", "container"), `{"image": "v1"}`)
	}
	equalJSON(t, workflows[0].get("spec", "podTemplate", "replicas"), "5")
	for _, o := range profiles {
		equalJSON(t, o.get("spec"), `{"clusterManager": {"name": "terraform"}}`)
		equalJSON(t, o.get("metadata", "labels"), `{"team": "shop", "x-k8s.io/cluster-manager": "terraform"}`)
	}
}

func TestMovingAKubernetesManifestThatWasOnlyImported(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	orders := existing(t, shared, sonataflow.Kind, namespace, "orders", "metadata: {labels: {team: shop}, annotations: {sonataflow.org/version: '1.10'}}\nspec: {"+existingFlow+"}")
	unwritten := staysUnwritten(orders)
	w := withPeers(t, shared)
	w.configure(peerBlock("kubernetes_manifest", "orders", "{}", ""))
	w.must("import", "kubernetes_manifest.orders", "apiVersion=sonataflow.org/v1alpha08,kind=SonataFlow,namespace="+namespace+",name=orders")
	w.write("orders.sw.yaml", "id: orders\nversion: 1.10\nstates: [{name: Greet, type: inject, data: {message: hello}, end: true}]")
	w.configure(movedBlock("kubernetes_manifest", sonataflow.Kind, "orders") + workflowBlock(namespace, "orders", `file("orders.sw.yaml")`, `labels = { team = "shop" }`))
	contains(t, w.apply(), "0 added, 0 changed, 0 destroyed")
	unwritten()
}
