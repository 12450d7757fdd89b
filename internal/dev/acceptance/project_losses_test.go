package acceptance

import (
	"fmt"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func (p *proxied) setByHand(kind, name, field, key, value string) {
	p.t.Helper()
	kubectl(p.t, p.cluster, "", "patch", "--namespace", p.namespace, kind, name, "--patch", fmt.Sprintf(`{%q: {%q: %q}}`, field, key, value))
}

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

func TestAnEditKeepsOthersValues(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	w.write("orders/secret.properties", "ours=1\ntheirs=\n")
	w.apply()
	p.setByHand("secret", "orders-secrets", "stringData", "theirs", "filled in")
	p.setByHand("configmap", subflowsMap, "data", "note", "theirs")
	p.setByHand("configmap", schemasMap, "binaryData", "logo", "AAEC")

	w.write("orders/secret.properties", "")
	w.remove("orders/subflows/packing.sw.yaml")
	w.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	w.remove("orders/schemas/order.json")
	w.replaceIn("orders/orders.sw.yaml", "dataInputSchema: schemas/order.json\n", "")
	w.apply()
	equalJSON(t, p.configMap(schemasMap).get("binaryData"), `{"logo": "AAEC"}`)
	equalJSON(t, p.secretValues("orders-secrets"), `{"theirs": "filled in"}`)
	equalJSON(t, p.configMap(subflowsMap).get("data"), `{"note": "theirs"}`)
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

func TestACheckoutWithoutItsSecretsDeletesNone(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { extra = "1" }`)
	unwritten := staysUnwritten(p.core("secrets", "orders-secrets"))
	w.remove("orders/secret.properties")
	contains(t, w.fails("apply", "-auto-approve"), "project_dir has lost its secret.properties, so this plan would delete the secrets stock.token")
	w.write("orders/secret.properties", "stock.token=\n")
	lacks(t, w.apply(), "deletes")
	w.write("orders/secret.properties", ordersProject["secret.properties"])
	w.apply()

	t.Log("the file may go once its secrets come from elsewhere")
	w.remove("orders/secret.properties")
	w.replaceIn("main.tf", `extra = "1"`, fmt.Sprintf(`extra = "1", "stock.token" = %q`, fileSecret))
	lacks(t, w.apply(), "deletes")
	unwritten()

	w.replaceIn("main.tf", `extra = "1", `, "")
	contains(t, w.apply(), "this plan deletes the secrets extra")
	equalJSON(t, p.secretValues("orders-secrets"), fmt.Sprintf(`{"stock.token": %q}`, fileSecret))
}

func TestASavedPlanKnowsTheNamesOfTheSecrets(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject("")
	defer p.projectStaysUnwritten("orders")()
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.must("plan", "-out=plan")
	w.write("orders/secret.properties", "another=1\n")
	contains(t, w.fails("apply", "plan"), `project_files["secret.properties"]`)
}

func TestAnIgnoredSecretIsNotWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { extra = "first" }` + "\nlifecycle { ignore_changes = [secrets_wo] }")
	defer staysUnwritten(p.core("secrets", "orders-secrets"))()
	w.replaceIn("main.tf", `"first"`, `"second"`)
	contains(t, w.apply(), "ignore_changes hides the secrets extra from each plan", "secrets_wo_version = 1")
	w.replaceIn("main.tf", "lifecycle { ignore_changes = [secrets_wo] }", "")
	w.replaceIn("main.tf", `"second"`, `"first"`)
	w.plansNothing()
}

func TestAProjectsIgnoredChangesAreNotWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`properties = { x = "first" }` + "\nlifecycle { ignore_changes = [flow, properties] }")
	w.replaceIn("main.tf", `"first"`, `"second"`)
	w.replaceIn("orders/orders.sw.yaml", "accepted", "reserved")
	w.plansNothing()

	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.apply()
	contains(t, tree.At[string](p.configMap(specsMap).get("data", "stock.yaml")), "Held")
	contains(t, toJSON(t, p.configMap("orders-props").get("data")), "x=first")
	contains(t, toJSON(t, p.workflow("orders").get("spec", "flow")), "accepted")
	w.plansNothing()
}

func TestIgnoringAllChangesHoldsBackTheWholeProject(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { extra = "first" }` + "\nlifecycle { ignore_changes = all }")
	unwritten := p.projectStaysUnwritten("orders")
	w.plansNothing()
	w.replaceIn("main.tf", `"first"`, `"second"`)
	w.replaceIn("orders/orders.sw.yaml", "accepted", "reserved")
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.replaceIn("orders/application.properties", "//stock", "//store")
	w.replaceIn("orders/secret.properties", fileSecret, "rotated")
	w.plansNothing()
	w.apply()
	unwritten()

	t.Log("a replacement takes the project as it is now")
	w.must("apply", "-auto-approve", "-replace=kubecr_sonataflow.orders")
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	equalJSON(t, p.secretValues("orders-secrets"), `{"extra": "second", "stock.token": "rotated"}`)
	w.plansNothing()

	t.Log("and so does an update, once changes count again")
	w.replaceIn("orders/specs/stock.yaml", "Held", "Kept")
	w.replaceIn("main.tf", "ignore_changes = all", "")
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)
}
