package acceptance

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/serverlessworkflow/sdk-go/v2/model"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// operatorSpec is shaped as the operator's Go type is: its structs are written even when
// empty, and its zero values are not.
type operatorSpec struct {
	Flow        *model.Workflow `json:"flow"`
	Resources   struct{}        `json:"resources"`
	PodTemplate struct {
		Container struct {
			Image     string                      `json:"image,omitempty"`
			Env       []corev1.EnvVar             `json:"env,omitempty"`
			Stdin     bool                        `json:"stdin,omitempty"`
			Resources corev1.ResourceRequirements `json:"resources"`
		} `json:"container"`
		HostNetwork        bool   `json:"hostNetwork,omitempty"`
		PriorityClassName  string `json:"priorityClassName,omitempty"`
		ServiceAccountName string `json:"serviceAccountName,omitempty"`
		Replicas           *int32 `json:"replicas,omitempty"`
	} `json:"podTemplate"`
}

// writeBack adds a finalizer as the operator does, by storing the whole object from its own types.
func (o object) writeBack() {
	o.t.Helper()
	live := o.read()
	var spec operatorSpec
	var respelled map[string]any
	for _, step := range [][2]any{{live["spec"], &spec}, {&spec, &respelled}} {
		text, err := json.Marshal(step[0])
		noError(o.t, err)
		noError(o.t, json.Unmarshal(text, step[1]))
	}
	if tree.Get(live, "metadata", "annotations", "sonataflow.org/profile") == nil {
		live = tree.With(live, "preview", "metadata", "annotations", "sonataflow.org/profile")
	}
	written := &unstructured.Unstructured{Object: tree.With(live, respelled, "spec")}
	written.SetFinalizers([]string{operatorFinalizer})
	_, err := o.client.Update(o.t.Context(), written, metav1.UpdateOptions{FieldManager: operatorManager})
	noError(o.t, err)
}

const shortFormFlow = `version: "1.0"
specVersion: "0.8"
start: Wait
events:
  - {name: placed, type: order.placed, source: shop}
functions:
  - {name: log, type: custom, operation: "rest:post:/log"}
states:
  - name: Wait
    type: event
    onEvents:
      - eventRefs: [placed]
        actions: [{functionRef: log}]
    transition: Decide
  - name: Decide
    type: switch
    dataConditions:
      - {condition: "${ .total > 100 }", transition: Review}
    defaultCondition: {end: true}
  - name: Review
    type: inject
    data: {reviewer: finance, share: 0.5}
    end: true
`

func TestTheOperatorsRespellingIsNoDrift(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(pod string) string {
		body := `pod_template = { ` + pod + `hostNetwork = false, priorityClassName = "", container = { stdin = false,
  env = [{ name = "EMPTY", value = "" }], resources = { limits = { memory = "1024Mi", cpu = "0.5" } } } }`
		return providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", `file("orders.yaml")`, body) +
			workflowBlock(p.namespace, "as-object", `yamldecode(file("orders.yaml"))`, "")
	}
	w := newWorkspace(t, config(`serviceAccountName = "orders", `))
	w.write("orders.yaml", shortFormFlow)
	w.apply()
	orders := p.workflow("orders")
	for range 2 {
		orders.writeBack()
		p.workflow("as-object").writeBack()
		equalJSON(t, orders.get("spec", "flow", "start"), `{"stateName": "Wait"}`)
		equalJSON(t, orders.get("spec", "podTemplate", "container"), `{"env": [{"name": "EMPTY"}], "resources": {"limits": {"cpu": "500m", "memory": "1Gi"}}}`)
		lacks(t, w.plansNothing(), "takes flow", "takes pod_template")
	}

	w.write("orders.yaml", strings.Replace(shortFormFlow, "finance", "legal", 1))
	w.configure(config(""))
	lacks(t, w.apply(), "this plan takes")
	contains(t, fmt.Sprint(orders.get("spec", "flow", "states")), "reviewer:legal")
	equalJSON(t, []any{orders.get("spec", "podTemplate", "serviceAccountName"), orders.get("metadata", "finalizers")}, `[null, ["`+operatorFinalizer+`"]]`)
	orders.writeBack()
	w.plansNothing()

	orders.patch("kubectl-edit", `{"spec": {"flow": {"start": {"stateName": "Decide"}}}}`)
	contains(t, w.plansChanges(), "kubecr_sonataflow.orders will be updated", "Decide", `from "kubectl-edit"`)
}

func TestOwnershipDoesNotDependOnManagedFields(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(body string) string {
		return providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", greeting("hello"), body)
	}
	w := newWorkspace(t, config(`labels = { team = "shop", tier = "gold" }
pod_template = { serviceAccountName = "orders", container = { image = "v1" } }
sink { uri = "http://broker" }`))
	w.apply()
	orders := p.workflow("orders")
	orders.patch("autoscaler", `{"metadata": {"labels": {"theirs": "yes"}}, "spec": {"podTemplate": {"replicas": 5}}}`)
	orders.patch("image-updater", `{"spec": {"podTemplate": {"container": {"image": "v9"}}}}`)
	output := w.plansChanges()
	contains(t, output, `/orders: this plan takes pod_template.container.image from "image-updater"`)
	lacks(t, output, "autoscaler")

	orders.patch(operatorManager, `{"metadata": {"managedFields": [{}]}}`)
	equalJSON(t, orders.get("metadata", "managedFields"), `null`)
	w.configure(config(`labels = { team = "shop" }` + "\n" + `pod_template = { container = { image = "v1" } }`))
	w.apply()
	equalJSON(t, []any{orders.get("metadata", "labels"), orders.get("spec", "podTemplate"), orders.get("spec", "sink")},
		`[{"team": "shop", "theirs": "yes"}, {"replicas": 5, "container": {"image": "v1"}}, null]`)
}
