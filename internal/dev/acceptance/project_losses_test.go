package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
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
	unwritten := p.projectStaysUnwritten("orders")
	const lost = "project_dir has lost its secret.properties, with the secrets stock.token"
	w.remove("orders/secret.properties")
	contains(t, w.plansChanges(), lost+", so only a destroy will succeed")
	contains(t, w.fails("apply", "-auto-approve"), "Error: "+p.namespace+"/orders: "+lost)
	w.must("taint", ordersAddress)
	contains(t, w.fails("apply", "-auto-approve"), lost)
	w.must("untaint", ordersAddress)
	w.must("plan", "-destroy")
	unwritten()

	t.Log("the file may go once its secrets come from elsewhere")
	w.replaceIn("main.tf", `extra = "1"`, fmt.Sprintf(`extra = "1", "stock.token" = %q`, fileSecret))
	lacks(t, w.apply(), "Warning")
	unwritten()
	w.replaceIn("main.tf", `extra = "1", `, "")
	contains(t, w.apply(), `"extra, stock.token" -> "stock.token"`)
	equalJSON(t, p.secretValues("orders-secrets"), fmt.Sprintf(`{"stock.token": %q}`, fileSecret))

	w.write("orders/secret.properties", "again=1\n")
	w.apply()
	w.remove("orders/secret.properties")
	w.destroy()
	p.hasCompanions()
}

func TestAReplacementGoesByTheNewFoldersSecrets(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject("")
	unwritten := p.projectStaysUnwritten("orders")
	const lost = "project_dir has lost its secret.properties, with the secrets stock.token"
	w.remove("orders/secret.properties")
	noError(t, os.Rename(filepath.Join(w.dir, "orders"), filepath.Join(w.dir, "shop")))
	w.write("orders/secret.properties", "stock.token=left-behind")
	w.replaceIn("main.tf", `project_dir = "orders"`, `project_dir = "shop"`)
	contains(t, w.fails("apply", "-auto-approve", "-replace="+ordersAddress), "Error: "+p.namespace+"/orders: "+lost)

	t.Log("under a new name, nothing is created either")
	w.replaceIn("main.tf", `name = "orders"`, `name = "shop"`+"\nlifecycle { create_before_destroy = true }")
	contains(t, w.fails("plan"), "Error: orders: "+lost)
	w.replaceIn("main.tf", "lifecycle { create_before_destroy = true }", "")
	w.must("taint", ordersAddress)
	contains(t, w.fails("apply", "-auto-approve", "-refresh=false"), lost)
	unwritten()

	w.replaceIn("main.tf", `name = "shop"`, `name = "orders"`+"\n"+`secrets_wo = { "stock.token" = "supplied" }`)
	w.apply()
	equalJSON(t, p.secretValues("orders-secrets"), `{"stock.token": "supplied"}`)
	w.plansNothing()
}

func TestASavedReplacementDeletesNothingUnlessItsFolderIsAsPlanned(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace(`secrets_wo = { extra = var.token, unset = null }` + "\n" + `pod_template = { replicas = 2 }`)
	w.write("variables.tf", ephemeralToken)
	const token = "-var=token=only-in-the-secret"
	w.must("apply", "-auto-approve", token)
	unwritten := p.projectStaysUnwritten("orders")
	plan := func() { w.must("plan", "-out=plan", "-replace="+ordersAddress, token) }

	plan()
	w.replaceIn("orders/application.properties", "//stock", "//store")
	contains(t, w.fails("apply", token, "plan"), "project_dir has changed since the plan was made")
	plan()
	w.remove("orders/secret.properties")
	contains(t, w.fails("apply", token, "plan"), "project_dir has lost its secret.properties")
	unwritten()

	w.write("orders/secret.properties", "stock.token=again")
	plan()
	w.must("apply", token, "plan")
	equalJSON(t, p.secretValues("orders-secrets"), `{"extra": "only-in-the-secret", "stock.token": "again"}`)
}

func TestAReplacementKeepsTheSecretsOfAFolderThatItsPlanCouldNotSee(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]struct{ old, new string }{
		"an unknown folder":          {`project_dir = "orders"`, "project_dir = terraform_data.late.output"},
		"an unknown argument":        {`name = "orders"`, `name = "orders"` + "\nlabels = { a = terraform_data.late.output }"},
		"a create before the delete": {`name = "orders"`, `name = "shop"` + "\nlifecycle { create_before_destroy = true }"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProxied(t, shared)
			w := p.deployedProject("")
			defer p.projectStaysUnwritten("orders")()
			w.remove("orders/secret.properties")
			w.write("late.tf", `resource "terraform_data" "late" { input = "orders" }`)
			w.replaceIn("main.tf", edit.old, edit.new)
			w.must("taint", ordersAddress)
			contains(t, w.fails("apply", "-auto-approve"), "project_dir has lost its secret.properties")
		})
	}
}

func TestASavedPlanHoldsTheNamesOfTheSecrets(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace(`secrets_wo = { (var.token) = "1" }`)
	w.write("variables.tf", ephemeralToken)
	w.must("apply", "-auto-approve", "-var=token=first")
	defer p.projectStaysUnwritten("orders")()
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.must("plan", "-out=plan", "-var=token=first")
	contains(t, w.fails("apply", "-var=token=second", "plan"), `project_files["secrets_wo"]`)
	w.must("plan", "-out=plan", "-var=token=first")
	w.write("orders/secret.properties", "another=1\n")
	contains(t, w.fails("apply", "-var=token=first", "plan"), `project_files["secret.properties"]`)
}

func TestSecretsThatAreUnknownAtFirst(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	const late = `resource "terraform_data" "late" { input = { some = { a = "1" }, none = null } }` + "\n"
	w := newWorkspace(t, providerBlock(p.kubeconfig)+late+
		workflowBlock(p.namespace, "whole", greeting("hello"), "secrets_wo = terraform_data.late.output.some")+
		workflowBlock(p.namespace, "absent", greeting("hello"), "secrets_wo = terraform_data.late.output.none")+
		projectBlock(p.namespace, "orders", "orders", "secrets_wo = { a = terraform_data.late.output.none }"))
	w.writeProject()
	w.apply()
	equalJSON(t, p.secretValues("whole-secrets"), `{"a": "1"}`)
	w.plansNothing()
}

func TestAnIgnoredSecretIsNotWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { "stock.token" = "first" }` + "\nlifecycle { ignore_changes = [secrets_wo] }")
	defer p.projectStaysUnwritten("orders")()
	w.replaceIn("main.tf", `"first"`, `"second"`)
	contains(t, w.fails("apply", "-auto-approve"), "secrets_wo cannot be in ignore_changes", "secrets_wo_version = 1")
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
