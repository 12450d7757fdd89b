package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func (p *proxied) setByHand(kind, name, field, key, value string) {
	p.t.Helper()
	kubectl(p.t, p.cluster, "", "patch", "--namespace", p.namespace, kind, name, "--patch", fmt.Sprintf(`{%q: {%q: %q}}`, field, key, value))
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
	w := p.projectWorkspace(`secrets_wo = { extra = var.token, unset = null }` + "\n" + `labels = { a = terraform_data.late.id }`)
	w.write("variables.tf", ephemeralToken)
	w.write("late.tf", `resource "terraform_data" "late" {}`)
	const token = "-var=token=only-in-the-secret"
	w.must("apply", "-auto-approve", token)
	unwritten := p.projectStaysUnwritten("orders")
	plan := func() { w.must("plan", "-out=plan", "-replace="+ordersAddress, "-replace=terraform_data.late", token) }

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

func TestAReplacementThatCannotTellWhereItsSecretsComeFromDeletesNothing(t *testing.T) {
	t.Parallel()
	for name, arguments := range map[string]string{
		"an unknown folder": `project_dir = terraform_data.late.output.dir` + "\n" + `secrets_wo = { "stock.token" = "new" }`,
		"unknown secrets":   `project_dir = "orders"` + "\nsecrets_wo = terraform_data.late.output.secrets",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProxied(t, shared)
			w := p.deployedProject("")
			unwritten := p.projectStaysUnwritten("orders")
			w.remove("orders/secret.properties")
			w.write("late.tf", `resource "terraform_data" "late" { input = { dir = "orders", secrets = { "stock.token" = "new" } } }`)
			w.replaceIn("main.tf", `project_dir = "orders"`, arguments)
			w.must("taint", ordersAddress)
			contains(t, w.fails("apply", "-auto-approve"), "project_dir has lost its secret.properties", "with -target")
			unwritten()

			w.must("apply", "-auto-approve", "-target=terraform_data.late")
			w.apply()
			equalJSON(t, p.secretValues("orders-secrets"), `{"stock.token": "new"}`)
		})
	}
}

func TestAReplacementThatCreatesFirstKeepsTheSecretOfAMissingFile(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject("lifecycle { create_before_destroy = true }")
	w.replaceIn("main.tf", `name = "orders"`, `name = "shop"`)
	lacks(t, w.apply(), "stays")

	w.remove("orders/secret.properties")
	w.replaceIn("main.tf", `name = "shop"`, `name = "store"`)
	w.must("taint", ordersAddress)
	contains(t, w.apply(), "the Secret shop-secrets stays, with what may have no other copy: stock.token")
	w.destroy()
	p.hasCompanions("shop-secrets")
	equalJSON(t, p.secretValues("shop-secrets"), fmt.Sprintf(`{"stock.token": %q}`, fileSecret))
}

func TestAWorkflowWithASecretOfItsOwnGetsAFolder(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, providerBlock(p.kubeconfig)+workflowBlock(p.namespace, "orders", greeting("hello"),
		`pod_template = { container = { env = [{ name = "A", valueFrom = { secretKeyRef = { name = "orders-secrets", key = "a" } } }] } }`))
	w.apply()
	w.writeProject()
	w.remove("orders/secret.properties")
	w.configure(p.projectConfig(`pod_template = { container = { envFrom = [{ secretRef = { name = "orders-secrets" } }] } }`))
	lacks(t, w.apply(), "secret.properties")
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
