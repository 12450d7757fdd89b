package acceptance

import (
	"encoding/json"
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	sensitiveValue    = "s3cr3t"
	sensitiveVariable = `variable "secret" {
  default   = "` + sensitiveValue + `"
  sensitive = true
}
`
)

// authenticated is a workflow object with the given properties in its second auth definition.
func authenticated(properties string) string {
	return fmt.Sprintf(`{
		auth   = [{ name = "first", scheme = "bearer", properties = { token = "open" } }, { name = "second", scheme = "bearer", properties = %[1]s }]
		states = [{ name = "Greet", type = "inject", data = %[1]s, end = true }]
	}`, properties)
}

func TestASensitiveValueStaysHiddenWhenItsArgumentTakesAnotherForm(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const object, env = "{ token = var.secret }", `pod_template = { container = { env = [%s{ name = "A", value = var.secret }] } }`
	config := func(fromText, fromObject, nulls string) string {
		return providerBlock(shared.Kubeconfig) + sensitiveVariable + workflowBlock(namespace, "text", fromText, "") +
			workflowBlock(namespace, "object", fromObject, "") + workflowBlock(namespace, "nulls", greeting("hello"), fmt.Sprintf(env, nulls))
	}
	w := newWorkspace(t, config("yamlencode("+authenticated(object)+")", authenticated(object), "null, "))
	w.apply()
	defer staysUnwritten(objectIn(t, shared, sonataflow.Kind, namespace, "text"), objectIn(t, shared, sonataflow.Kind, namespace, "nulls"))()

	w.configure(config(authenticated(object), authenticated("tomap("+object+")"), ""))
	lacks(t, w.apply()+w.plansNothing()+w.must("show")+w.must("plan", "-destroy"), sensitiveValue)
}

func TestAnApplyRestoresSensitiveValuesThatAnotherWriterShifted(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const containers = `pod_template = { containers = [
		{ name = "a", image = "a", env = [{ name = "T", value = "open" }] },
		{ name = "b", image = "b", env = [{ name = "T", value = var.secret }] },
	] }`
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+sensitiveVariable+
		workflowBlock(namespace, "orders", authenticated("{ token = var.secret }"), containers)+
		profileBlock(namespace, "eu1", `
			access_provider {
			  name   = "first"
			  server = "https://first"
			}
			access_provider {
			  name       = "second"
			  server     = "https://second"
			  proxy_url  = "http://user:${var.secret}@proxy"
			  extensions = { exec = jsonencode({ key = var.secret }) }
			}`))
	w.apply()
	orders, eu1 := objectIn(t, shared, sonataflow.Kind, namespace, "orders"), objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")
	withoutFirst := func(o object, keys ...string) string {
		text, err := json.Marshal(tree.With(nil, tree.At[[]any](o.get(keys...))[1:], keys...))
		noError(t, err)
		return string(text)
	}
	spec, providers := orders.get("spec"), eu1.get("status", "accessProviders").([]any)
	orders.patch("kubectl-edit", withoutFirst(orders, "spec", "flow", "auth"))
	orders.patch("kubectl-edit", withoutFirst(orders, "spec", "podTemplate", "containers"))
	eu1.patch("kubectl-edit", withoutFirst(eu1, "status", "accessProviders"), "status")

	lacks(t, w.must("plan", "-destroy")+w.apply()+w.plansNothing()+w.must("show"), sensitiveValue)
	if !tree.Equal(orders.get("spec"), spec) || !tree.Equal(eu1.get("status", "accessProviders"), []any{providers[1], providers[0]}) {
		t.Errorf("the apply did not restore the objects:\n%v\n%v", orders.get("spec"), eu1.get("status"))
	}
}

func TestAnImportDoesNotPrintASensitiveValueBesideAnUnknownOne(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	orders := existing(t, shared, sonataflow.Kind, namespace, "orders",
		`spec: {`+existingFlow+`, podTemplate: {container: {image: "orders:1", env: [{name: A, value: `+sensitiveValue+`}]}}}`)
	defer staysUnwritten(orders)()
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+sensitiveVariable+late(1, `"orders:1"`)+importBlockFor(sonataflow.Kind, "orders", namespace+"/orders")+
		workflowBlock(namespace, "orders", greeting("hello"),
			`pod_template = { replicas = null, container = { image = local.late, env = [{ name = "A", value = var.secret }] } }`))
	lacks(t, w.apply()+w.plansNothing()+w.must("show"), sensitiveValue)
}

func TestNoComputedAttributeRepeatsASensitiveValue(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+sensitiveVariable+
		fmt.Sprintf("data \"kubecr_sonataflow_manifest\" \"orders\" {\n name = \"orders\"\n flow = %s\n}\n", authenticated("{ token = var.secret }"))+
		profileBlock(namespace, "eu1", `
			kubernetes_version = var.secret
			properties         = { account = var.secret }
			condition {
			  type    = "Joined"
			  status  = "True"
			  message = var.secret
			}`))
	output := w.apply()
	eu1 := objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")
	eu1.edit("agent", func(live map[string]any) map[string]any {
		return tree.With(live, append(tree.At[[]any](live, "status", "properties"), map[string]any{"name": "load", "value": "low"}), "status", "properties")
	})
	lacks(t, output+w.apply()+w.must("show")+w.must("plan", "-destroy"), sensitiveValue)
	equalJSON(t, tree.Get(w.state()["kubecr_cluster_profile.eu1"], "status", "properties"), `[{"name": "load", "value": "low", "last_observed_time": null}]`)
}

func TestAFailedApplyLeavesSensitiveValuesHidden(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(before string) string {
		return providerBlock(p.kubeconfig) + sensitiveVariable + workflowBlock(p.namespace, "orders", greeting("hello"),
			`pod_template = { container = { env = [`+before+`{ name = "A", value = var.secret }] } }`)
	}
	w := newWorkspace(t, config(""))
	w.apply()
	p.Inject(faultproxy.Request.IsWrite, faultproxy.Refuse(apierrors.NewBadRequest("no")))
	w.configure(config(`{ name = "FIRST" }, `))
	lacks(t, w.fails("apply", "-auto-approve")+w.must("show")+w.fails("destroy", "-auto-approve")+w.must("show"), sensitiveValue)
	p.holdsExactly(w, 1)
}

func hidesAValueInAMapOfConfigMaps(t *testing.T, c *testcluster.Cluster) {
	w := newWorkspace(t, providerBlock(c.Kubeconfig)+sensitiveVariable+`
		resource "kubecr_syncer_service" "this" {
		  target_namespace = "pipelines"
		  options {
		    config_maps = { c = { data = tomap({ token = var.secret, level = "info" }) } }
		  }
		}`)
	w.apply()
	objectIn(t, c, syncerservice.Kind, "", "syncer-service").patch("kubectl-edit", `{"spec": {"options": {"configMaps": {"c": {"data": {"level": "debug"}}}}}}`)
	output := w.must("apply", "-refresh-only", "-auto-approve") + w.must("show") + w.destroy()
	contains(t, output, `"info" -> "debug"`)
	lacks(t, output, sensitiveValue)
}
