package acceptance

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	markedSecret   = "s3cr3t"
	markedVariable = `variable "secret" {
  default   = "` + markedSecret + `"
  sensitive = true
}
`
)

// authenticated is a workflow object with the given properties in its second auth definition.
func authenticated(properties string) string {
	return fmt.Sprintf(`{
		auth   = [{ name = "first", scheme = "bearer", properties = { token = "open" } }, { name = "second", scheme = "bearer", properties = %s }]
		states = [{ name = "Greet", type = "inject", data = { a = 1 }, end = true }]
	}`, properties)
}

func TestASecretKeepsItsMarkThroughARespelling(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const object, env = "{ token = var.secret }", `pod_template = { container = { env = [%s{ name = "A", value = var.secret }] } }`
	config := func(fromText, fromObject, nulls string) string {
		return providerBlock(shared.Kubeconfig) + markedVariable + workflowBlock(namespace, "text", fromText, "") +
			workflowBlock(namespace, "object", fromObject, "") + workflowBlock(namespace, "nulls", greeting("hello"), fmt.Sprintf(env, nulls))
	}
	w := newWorkspace(t, config("yamlencode("+authenticated(object)+")", authenticated(object), "null, "))
	w.apply()
	defer staysUnwritten(objectIn(t, shared, sonataflow.Kind, namespace, "text"), objectIn(t, shared, sonataflow.Kind, namespace, "nulls"))()

	w.configure(config(authenticated(object), authenticated("tomap("+object+")"), ""))
	lacks(t, w.apply()+w.plansNothing()+w.must("show")+w.must("plan", "-destroy"), markedSecret)
}

func TestASecretKeepsItsMarkWhenAnotherWriterShiftsIt(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const containers = `pod_template = { containers = [
		{ name = "a", env = [{ name = "T", value = "open" }] },
		{ name = "b", env = [{ name = "T", value = var.secret }] },
	] }`
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+markedVariable+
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

	lacks(t, w.must("plan", "-destroy")+w.apply()+w.plansNothing()+w.must("show"), markedSecret)
	if !tree.Equal(orders.get("spec"), spec) || !tree.Equal(eu1.get("status", "accessProviders"), []any{providers[1], providers[0]}) {
		t.Errorf("the apply did not restore the objects:\n%v\n%v", orders.get("spec"), eu1.get("status"))
	}
}
