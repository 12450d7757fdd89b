package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func queryBlock(k *kind.Kind, body, config string) string {
	return fmt.Sprintf("list \"kubecr_%s\" \"found\" {\n  provider = kubecr\n%s\n  config {\n%s\n  }\n}\n", k.TypeName, body, config)
}

func skipWithoutIdentity(t *testing.T) {
	t.Helper()
	if isOpenTofu() {
		t.Skip("OpenTofu 1.11 has neither resource identity nor list resources")
	}
}

func TestAQueryBringsInAWholeNamespace(t *testing.T) {
	t.Parallel()
	skipWithoutIdentity(t)
	namespace := shared.Namespace(t)
	objects := []object{
		existing(t, shared, sonataflow.Kind, namespace, "orders", awkwardWorkflow),
		existing(t, shared, sonataflow.Kind, namespace, "refunds", awkwardWorkflow),
		existing(t, shared, sonataflow.Kind, namespace, "keyword", `spec: {flow: {states: [{name: A, type: inject, data: {for: me, to: you}, end: true}]}}`),
		existing(t, shared, clusterprofile.Kind, namespace, "eu1", "spec: {clusterManager: {name: fleet}}\nstatus: {properties: [{name: by-controller, value: x}]}"),
	}
	writeFlowBack(objects[1])
	objects[0].patch("mesh", `{"metadata": {"annotations": {"by-controller": "x"}}}`)
	existing(t, shared, sonataflow.Kind, namespace, "leaving", "metadata: {finalizers: [example.com/hold]}\nspec: {"+existingFlow+"}").delete()
	existing(t, shared, sonataflow.Kind, shared.Namespace(t), "elsewhere", "spec: {"+existingFlow+"}")
	existing(t, shared, clusterprofile.Kind, namespace, "foreign", "spec: {clusterManager: {name: ocm}}")
	unwritten := staysUnwritten(objects...)

	inNamespace := fmt.Sprintf("namespace = %q\n", namespace)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig))
	w.write("all.tfquery.hcl", queryBlock(sonataflow.Kind, "", `label_selector = "a b"`))
	contains(t, w.fails("query"), "label_selector is not a label selector")

	w.write("all.tfquery.hcl", queryBlock(sonataflow.Kind, "limit = 1", inNamespace+`label_selector = "empty"`))
	if output := w.must("query"); strings.Count(output, namespace+"/") != 1 || !strings.Contains(output, namespace+"/orders") {
		t.Errorf("want orders alone:\n%s", output)
	}

	w.write("all.tfquery.hcl", queryBlock(sonataflow.Kind, "", inNamespace)+queryBlock(clusterprofile.Kind, "", inNamespace+`cluster_manager = "fleet"`))
	w.must("query", "-generate-config-out="+generatedFile)
	generated := w.appliesGenerated(len(objects))
	unwritten()
	contains(t, generated, "identity = {")
	lacks(t, generated, "leaving", "elsewhere", "foreign", "by-controller", "actionMode")
}

func TestImportByIdentity(t *testing.T) {
	t.Parallel()
	skipWithoutIdentity(t)
	namespace := shared.Namespace(t)
	unwritten := staysUnwritten(
		existing(t, shared, sonataflow.Kind, namespace, "orders", "spec: {"+existingFlow+"}"),
		existing(t, shared, clusterprofile.Kind, namespace, "eu1", "spec: {clusterManager: {name: terraform}}"),
	)
	config := func(workflow string) string {
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "orders", greeting("hello"), "") + profileBlock(namespace, "eu1", "") + fmt.Sprintf(`
import {
  to       = kubecr_sonataflow.orders
  identity = { namespace = %[1]q, name = %[2]q }
}
import {
  to       = kubecr_cluster_profile.eu1
  identity = { namespace = %[1]q, name = "eu1" }
}`, namespace, workflow)
	}
	w := newWorkspace(t, config("a/b"))
	contains(t, w.fails("plan"), "name is not valid")
	w.configure(config("absent"))
	contains(t, w.fails("plan"), "Cannot import non-existent remote object")
	w.configure(config("orders"))
	contains(t, w.apply(), "2 imported, 0 added, 0 changed, 0 destroyed")
	unwritten()
}
