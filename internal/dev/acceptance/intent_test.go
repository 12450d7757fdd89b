package acceptance

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// An apply writes what its plan showed, all of it and nothing else.

func TestASavedPlanWritesOnlyWhatItShowed(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := func(team string) string {
		body := fmt.Sprintf("labels = { team = %q }\npod_template = { replicas = 1 }\n", team)
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "plain", greeting("hello"), body) +
			workflowBlock(namespace, "ignoring", greeting("hello"), body+"lifecycle { ignore_changes = [pod_template, flow] }")
	}
	w := newWorkspace(t, config("shop"))
	w.apply()
	w.configure(config("till"))
	w.must("plan", "-out=plan")
	objects := []object{objectIn(t, shared, sonataflow.Kind, namespace, "plain"), objectIn(t, shared, sonataflow.Kind, namespace, "ignoring")}
	for _, o := range objects {
		o.patch("kubectl-edit", `{"spec": {"podTemplate": {"replicas": 5}, "flow": {"keepActive": true}}}`)
	}
	lacks(t, w.must("apply", "plan"), "Warning")
	for _, o := range objects {
		equalJSON(t, []any{o.get("metadata", "labels", "team"), o.get("spec", "podTemplate", "replicas"), o.get("spec", "flow", "keepActive")}, `["till", 5, true]`)
	}
}

func TestIgnoreChangesKeepsAListThatAnotherWriterShifted(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := func(image string) string {
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "orders", greeting("hello"), fmt.Sprintf(`
			pod_template = { initContainers = [{ name = "a", image = %q, env = [{ name = "A", value = "a" }] }] }
			lifecycle { ignore_changes = [pod_template.initContainers[0].env] }`, image))
	}
	w := newWorkspace(t, config("v1"))
	w.apply()
	const containers = `[{"name": "a", "image": %q, "env": [{"name": "FIRST", "value": "a"}, {"name": "A", "value": "a"}]}]`
	orders := objectIn(t, shared, sonataflow.Kind, namespace, "orders")
	orders.patch("injector", `{"spec": {"podTemplate": {"initContainers": `+fmt.Sprintf(containers, "v1")+`}}}`)
	w.configure(config("v2"))
	w.apply()
	equalJSON(t, orders.get("spec", "podTemplate", "initContainers"), fmt.Sprintf(containers, "v2"))
	w.plansNothing()
}

func TestARollbackRemovesWhatAKilledApplyWrote(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(body string) string {
		return providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", greeting("hello"), body)
	}
	const first = `pod_template = { nodeSelector = { ours = "1" }, container = { ports = [{ containerPort = 80 }] }, priority = %d }`
	w := newWorkspace(t, config(fmt.Sprintf(first, 1)))
	w.timing = unhurried() // A provider of its own would outlive the CLI.
	w.apply()
	// The server has one owner for a nodeSelector, so our next write of it is credited with this key.
	orders := p.workflow("orders")
	orders.patch("scheduler", `{"spec": {"podTemplate": {"nodeSelector": {"ours": "0", "theirs": "1"}, "hostname": "theirs"}}}`)
	w.configure(config(fmt.Sprintf(first, 2)))
	w.apply()
	w.plansNothing()
	before := authoredContent(orders)

	w.configure(config(`labels = { trial = "yes" }
		profile = "dev"
		pod_template = { nodeSelector = { ours = "1", trial = "yes" }, priority = 2, replicas = 3,
		  container = { ports = [{ containerPort = 80 }, { containerPort = 81 }], env = [{ name = "TRIAL" }] } }
		persistence {}`))
	p.signalAt(w, os.Kill, "apply", heldCall{"orders", "PATCH sonataflows", true})
	equalJSON(t, orders.get("spec", "podTemplate", "replicas"), "3")

	w.configure(config(fmt.Sprintf(first, 2)))
	contains(t, w.apply(), `- "trial" = "yes"`, `- profile = "dev"`, "- replicas = 3", "- persistence {")
	equalJSON(t, authoredContent(orders), tree.JSON(before))
	w.plansNothing()
}

func TestAnEmptyListClearsAnotherWritersEntries(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := func(pods string) string {
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "orders", greeting("hello"), "pod_template = { hostname = \"a\""+pods+" }")
	}
	w := newWorkspace(t, config(""))
	w.apply()
	orders := objectIn(t, shared, sonataflow.Kind, namespace, "orders")
	orders.patch("scheduler", `{"spec": {"podTemplate": {"tolerations": [{"key": "theirs"}]}}}`)
	w.configure(config(", tolerations = []"))
	contains(t, w.apply(), "+ tolerations = []", `takes pod_template.tolerations from "scheduler"`)
	equalJSON(t, orders.get("spec", "podTemplate", "tolerations"), "[]")
	w.plansNothing()
}

func TestAnImportDoesNotRestoreZerosThatTheOperatorDropped(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	orders := existing(t, shared, sonataflow.Kind, namespace, "orders", `spec: {`+existingFlow+`, podTemplate: {container: {env: [{name: A, value: ""}]}}}`)
	orders.writeBack()
	defer staysUnwritten(orders)()
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+importBlockFor(sonataflow.Kind, "orders", namespace+"/orders")+
		workflowBlock(namespace, "orders", greeting("hello"), `pod_template = { hostNetwork = false, container = { env = [{ name = "A", value = "" }] } }`))
	w.apply()
	w.plansNothing()
}

// revertsAFlowKeyOfANewerCRD changes the cluster's CRD.
func revertsAFlowKeyOfANewerCRD(t *testing.T, c *testcluster.Cluster) {
	namespace := c.Namespace(t)
	config := func(team string) string {
		return providerBlock(c.Kubeconfig) + workflowBlock(namespace, "orders", greeting("hello"), fmt.Sprintf("labels = { team = %q }", team))
	}
	w := newWorkspace(t, config("shop"))
	w.apply()
	w.configure(config("till"))
	w.must("plan", "-out=plan")

	_, err := c.Dynamic.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}).
		Patch(t.Context(), "sonataflows.sonataflow.org", types.JSONPatchType, []byte(`[{"op": "add", "value": {"type": "string"},
			"path": "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/flow/properties/novelty"}]`), metav1.PatchOptions{})
	noError(t, err)
	orders := objectIn(t, c, sonataflow.Kind, namespace, "orders")
	eventually(t, "the new CRD", func() bool {
		return orders.tryEdit("kubectl-edit", func(live map[string]any) map[string]any { return tree.With(live, "new", "spec", "flow", "novelty") }) == nil
	})

	w.must("apply", "plan")
	equalJSON(t, orders.get("spec", "flow", "novelty"), `"new"`)
	contains(t, w.apply(), "- novelty: new")
	equalJSON(t, orders.get("spec", "flow", "novelty"), "null")
	w.plansNothing()
}

const mirrorWebhook = `
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
- name: mirror.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: %[2]q, caBundle: %[3]s}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  rules: [{apiGroups: [sonataflow.org], apiVersions: ["*"], resources: [sonataflows], operations: [CREATE, UPDATE]}]
`

func TestAnApplyNamesTheFieldThatAWebhookChanges(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t)
	namespace := shared.Namespace(t)
	webhook := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if json.NewDecoder(r.Body).Decode(&review) == nil {
			review.Response = &admissionv1.AdmissionResponse{
				UID: review.Request.UID, Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch),
				Patch: []byte(`[{"op": "add", "path": "/spec/podTemplate", "value": {"hostname": "theirs", "container": {"image": "mirror/orders"}}}]`),
			}
			_ = json.NewEncoder(w).Encode(review) // The server reports a broken answer.
		}
	}))
	defer webhook.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw})
	probe := existing(t, shared, sonataflow.Kind, namespace, "probe", "spec: {"+existingFlow+"}")
	kubectlOn(t, shared, fmt.Sprintf(mirrorWebhook, namespace, webhook.URL, base64.StdEncoding.EncodeToString(certificate)), "create")
	eventually(t, "the webhook", func() bool {
		probe.patch("test", "{}")
		return probe.get("spec", "podTemplate") != nil
	})

	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+workflowBlock(namespace, "orders", greeting("hello"), `pod_template = { container = { image = "orders" } }`))
	for range 2 {
		contains(t, w.apply(), "/orders: the cluster changed pod_template.container.image as it stored the object", "ignore_changes")
	}
}
