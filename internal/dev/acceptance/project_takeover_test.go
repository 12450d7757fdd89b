package acceptance

import (
	"fmt"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func TestAnImportGivesNoRightToOverwrite(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	p.createByHand("ConfigMap", "orders-props", "data", map[string]any{"application.properties": "db.url=precious"})
	p.createByHand("ConfigMap", "shared-orders-apis", "data", map[string]any{"stock.yaml": "theirs"})
	existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+", resources: {configMaps: [{configMap: {name: shared-orders-apis}, workflowPath: specs}]}}")
	defer staysUnwritten(p.configMap("shared-orders-apis"))()
	w := p.projectWorkspace("")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	output := w.fails("apply", "-auto-approve")
	contains(t, output, "cannot create the ConfigMap orders-props: it already exists")
	equalJSON(t, p.configMap("orders-props").get("data"), `{"application.properties": "db.url=precious"}`)

	p.followAdvice(output)
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	w.destroy()
	p.hasCompanions("shared-orders-apis")
}

func TestARefusedTakeoverIsRefusedAgainUntilItIsHandedOver(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	const theirs = "07-orders-resources-specs"
	p.createByHand("ConfigMap", theirs, "data", map[string]any{"stock.yaml": "precious"})
	existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+", resources: {configMaps: [{configMap: {name: "+theirs+"}, workflowPath: specs}]}}")
	w := p.projectWorkspace("")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	const refusal = "cannot create the ConfigMap " + theirs + ": it already exists"
	contains(t, w.fails("apply", "-auto-approve"), refusal)
	output := w.fails("apply", "-auto-approve")
	contains(t, output, refusal)

	p.followAdvice(output)
	w.apply()
	contains(t, toJSON(t, p.configMap(theirs).get("data")), "operationId: reserve")
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	w.plansNothing()
	w.destroy()
	p.hasCompanions()
}

func TestAnImportInACheckoutWithoutItsSecretsTakesNoneAway(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	p.createByHand("Secret", "orders-secrets", "stringData", map[string]any{"stock.token": fileSecret})
	existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+
		", podTemplate: {container: {env: [{name: STOCK_TOKEN, valueFrom: {secretKeyRef: {name: orders-secrets, key: stock.token}}}]}}}")
	unwritten := p.projectStaysUnwritten("orders")
	w := p.projectWorkspace("")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	w.remove("orders/secret.properties")
	contains(t, w.fails("apply", "-auto-approve"), "project_dir has lost its secret.properties, with the secrets STOCK_TOKEN")
	unwritten()

	w.configure(p.projectConfig(fmt.Sprintf(`secrets_wo = { "stock.token" = %q }`, fileSecret)))
	w.apply()
	contains(t, toJSON(t, p.workflow("orders").get("spec", "podTemplate")), "STOCK_TOKEN")
	w.plansNothing()
}

func TestAnImportTakesNoConfigMapWithBinaryFiles(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	p.createByHand("ConfigMap", "orders-props", "binaryData", map[string]any{"keystore": "AAEC"})
	existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+"}")
	defer staysUnwritten(p.configMap("orders-props"))()
	w := p.projectWorkspace("")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	contains(t, w.fails("apply", "-auto-approve"), "cannot create the ConfigMap orders-props: it already exists")
}

func TestAProjectThatIsImportedAgainLeavesNoOrphan(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	w.apply()
	w.remove("terraform.tfstate")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	w.remove("orders/subflows/packing.sw.yaml")
	w.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	w.apply()
	w.plansNothing()
	w.destroy()
	p.hasCompanions()
}

func TestAnImportedProjectLosesNothingThatThePlanDidNotShow(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(body string) string {
		return providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", greeting("hello"), body)
	}
	w := newWorkspace(t, config(`properties = { precious = "1" }`+"\n"+`secrets_wo = { precious = "2" }`))
	w.apply()
	w.remove("terraform.tfstate")
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	w.configure(config(`properties = { other = "3" }` + "\n" + `secrets_wo = { other = "4" }`))
	unwritten := p.projectStaysUnwritten("orders")
	contains(t, w.fails("apply", "-auto-approve"), "cannot create the ConfigMap orders-props: it already exists", "cannot create the Secret orders-secrets")
	unwritten()

	w.configure(config(`properties = { precious = "1" }` + "\n" + `secrets_wo = { other = "4" }`))
	w.fails("apply", "-auto-approve")
	output := w.fails("apply", "-auto-approve")
	equalJSON(t, p.secretValues("orders-secrets"), `{"precious": "2"}`)
	p.followAdvice(output)
	w.apply()
	equalJSON(t, p.secretValues("orders-secrets"), `{"other": "4"}`)
	w.plansNothing()
}
