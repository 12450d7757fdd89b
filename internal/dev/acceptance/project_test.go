package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestAProjectsLifeCycle(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace(`properties = { "quarkus.rest-client.stock_yaml.url" = "http://other" }`)
	output := w.apply() + w.plansNothing()
	contains(t, output, `"specs/stock.yaml"`)
	lacks(t, output, "Warning", "Reserve")
	lacks(t, output+w.contentOf("terraform.tfstate"), "body-of-a-file", "comment-of-the-workflow", fileSecret)

	orders := p.workflow("orders")
	p.hasCompanions(ordersCompanions...)
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	contains(t, tree.At[string](p.configMap("orders-props").get("data", "application.properties")), "stock_yaml.url=http://other")
	equalJSON(t, p.configMap(specsMap).get("metadata", "labels"), `{"app": "orders", "sonataflow.org/workflow-app": "orders"}`)
	equalJSON(t, p.secretValues("orders-secrets"), `{"stock.token": "`+fileSecret+`"}`)
	equalJSON(t, orders.get("spec", "podTemplate"), `{"container": {"env": [{"name": "STOCK_TOKEN", "valueFrom": {"secretKeyRef": {"name": "orders-secrets", "key": "stock.token"}}}]}}`)
	equalJSON(t, orders.get("spec", "flow", "functions"), `[{"name": "reserve", "operation": "specs/stock.yaml#reserve", "type": "rest"}]`)

	// The same folder elsewhere, as Windows checks it out.
	unwritten := p.projectStaysUnwritten("orders")
	for path, content := range ordersProject {
		w.write("elsewhere/"+path, "\ufeff"+strings.ReplaceAll(content, "\n", "\r\n"))
	}
	w.replaceIn("main.tf", `project_dir = "orders"`, `project_dir = "elsewhere"`)
	lacks(t, w.apply(), "stock.yaml")
	w.replaceIn("elsewhere/orders.sw.yaml", "transition: Done", "transition: {nextState: Done} # In other words.")
	w.plansNothing()
	unwritten()

	// One edit writes one ConfigMap.
	w.replaceIn("main.tf", `"elsewhere"`, `"orders"`)
	unwritten = staysUnwritten(p.configMap(schemasMap), p.configMap("orders-props"), p.core("secrets", "orders-secrets"))
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.write("orders/specs/more.yaml", "openapi: 3.0.3\n")
	contains(t, w.apply(), `~ "specs/stock.yaml"`, `+ "specs/more.yaml"`)
	p.holdsProject(w, "orders", "orders", append(ordersFiles, "specs/more.yaml")...)
	unwritten()

	// What leaves the folder leaves the cluster.
	w.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	for _, path := range []string{"specs/more.yaml", "subflows/packing.sw.yaml"} {
		w.remove("orders/" + path)
	}
	w.write("orders/secret.properties", "")
	w.apply()
	w.plansNothing()
	p.hasCompanions("orders-props", specsMap, schemasMap, nestedMap)
	p.holdsProject(w, "orders", "orders", ordersFiles[:3]...)
	equalJSON(t, orders.get("spec", "podTemplate"), "null")

	w.configure(providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", greeting("hello"), ""))
	w.apply()
	w.plansNothing()
	p.hasCompanions()
	equalJSON(t, orders.get("spec", "resources"), "null")

	w.configure(p.projectConfig(""))
	w.apply()
	w.destroy()
	p.hasCompanions()
}

func TestAOneTokenEditOfALongWorkflowIsAShortPlan(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	var flow strings.Builder
	flow.WriteString("id: orders\nstart: S0\nstates:\n")
	for i := range 50 {
		fmt.Fprintf(&flow, "  - name: S%d\n    type: inject\n    data:\n      note: word%[1]d\n    stateDataFilter: {output: .}\n    transition: S%d\n", i, i+1)
	}
	flow.WriteString("  - {name: S50, type: inject, data: {a: b}, end: true}\n")
	w := newWorkspace(t, p.projectConfig(""))
	w.write("orders/orders.sw.yaml", flow.String())
	lines := func(code int, args ...string) string {
		t.Helper()
		output, raw := w.expect(code, args...)
		if count := strings.Count(string(raw), "\n"); count > 80 {
			t.Errorf("%v prints %d lines:\n%s", args, count, raw)
		}
		return output
	}
	lines(0, "apply", "-auto-approve")
	w.replaceIn("orders/orders.sw.yaml", "word25", "edited")
	contains(t, lines(2, "plan", "-detailed-exitcode"), `note = "word25" -> "edited"`, `name = "S25"`, `~ "orders.sw.yaml"`)
}

func TestFlowStandsInForAFoldersWorkflow(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`flow = sensitive(replace(file("orders/orders.sw.yaml"), "accepted", "templated"))`)
	orders := p.workflow("orders")
	contains(t, tree.JSON(orders.get("spec", "flow")), "templated", "specs/stock.yaml#reserve")
	lacks(t, w.plansNothing()+w.must("show"), "templated")

	w.replaceIn("orders/functions.yaml", "name: reserve,", "name: reserve, metadata: {team: shop},")
	contains(t, w.apply(), `team = "shop"`)
	contains(t, tree.JSON(orders.get("spec", "flow", "functions")), `"team":"shop"`)
	orders.patch("kubectl-edit", `{"spec": {"flow": {"functions": null}}}`)
	w.apply()
	contains(t, tree.JSON(orders.get("spec", "flow", "functions")), `"team":"shop"`)
	w.plansNothing()
}

func TestDriftInAProjectIsNamedAndReverted(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`pod_template = { container = { env = [{ name = "OWN", value = "1" }] } }`)
	orders := p.workflow("orders")
	spec := orders.get("spec")
	p.configMap(specsMap).patch("kubectl-edit", `{"data": {"stock.yaml": "edited", "theirs.yaml": "stays"}}`)
	p.configMap(schemasMap).delete()
	p.configMap("orders-props").patch("kubectl-edit", `{"data": null}`)
	orders.patch("kubectl-edit", `{"spec": {"resources": null, "flow": {"keepActive": true}, "podTemplate": {"container": {"env": [{"name": "OWN", "value": "1"}]}}}}`)
	contains(t, w.apply(), `"specs/stock.yaml" = "(changed on the cluster)"`, `"schemas/order.json" = "(not on the cluster)"`,
		`"application.properties" = "(not on the cluster)"`, `"orders-secrets" = "(not in use on the cluster)"`, "- keepActive = true")
	w.plansNothing()
	equalJSON(t, orders.get("spec"), tree.JSON(spec))
	w.write("orders/specs/theirs.yaml", "stays")
	p.holdsProject(w, "orders", "orders", append(ordersFiles, "specs/theirs.yaml")...)
	w.remove("orders/specs/theirs.yaml")

	w.must("taint", "kubecr_sonataflow.orders")
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)

	// Its files do not outlive a workflow that somebody else deletes.
	orders.delete()
	contains(t, w.apply(), "1 added, 0 changed, 1 destroyed")
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	orders.delete()
	w.destroy()
	p.hasCompanions()
}

func TestASavedPlanAppliesOnlyTheFolderThatItSaw(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	refused := func(path, old, replacement string) {
		t.Helper()
		w.must("plan", "-out=plan")
		w.replaceIn("orders/"+path, old, replacement)
		p.Forget()
		contains(t, w.fails("apply", "plan"), path)
		for _, request := range p.Requests() {
			if request.IsWrite() {
				t.Errorf("it sent %v", request)
			}
		}
	}
	refused("orders.sw.yaml", "accepted", "taken")
	w.apply()
	w.replaceIn("orders/schemas/order.json", "object", "array")
	refused("specs/stock.yaml", "Reserved", "Held")

	w.must("plan", "-out=plan")
	p.configMap(subflowsMap).patch("kubectl-edit", `{"data": {"packing.sw.yaml": "edited since"}}`)
	w.must("apply", "plan")
	equalJSON(t, p.configMap(subflowsMap).get("data"), `{"packing.sw.yaml": "edited since"}`)
}

func TestValidateChecksAcrossAProjectsFiles(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, projectBlock("default", "orders", "orders", "")+projectBlock("default", "missing", "nowhere", "")+
		`resource "kubecr_sonataflow" "neither" { name = "neither" }`)
	w.writeProject()
	w.replaceIn("orders/functions.yaml", "#reserve", "#reserv")
	w.replaceIn("orders/orders.sw.yaml", "transition: Done", "transition: Dome")
	w.replaceIn("orders/subflows/packing.sw.yaml", "start: Pack", "start: Pak")
	contains(t, w.fails("validate"), "orders: functions.yaml line 2", `Did you mean "reserve"?`, `orders: orders.sw.yaml line 13, state "Reserve"`,
		"orders: subflows/packing.sw.yaml line 2", `missing: project_dir "nowhere"`, "neither: flow or project_dir is required")
}

func TestAProjectWithValuesThatAreUnknownAtPlan(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(round int) string {
		return providerBlock(p.kubeconfig) + late(round, `{ dir = "orders", url = "http://late", token = "late", image = "orders:1" }`) +
			projectBlock(p.namespace, "folder", "${local.late.dir}", "") +
			projectBlock(p.namespace, "values", "orders", `
				properties   = { "quarkus.rest-client.stock_yaml.url" = local.late.url }
				secrets_wo   = { token = local.late.token }
				pod_template = { container = { image = local.late.image } }`) +
			projectBlock(p.namespace, "both", "${local.late.dir}", `flow = file("orders/orders.sw.yaml")`)
	}
	w := newWorkspace(t, config(1))
	w.writeProject()
	w.apply()
	for _, name := range []string{"folder", "values", "both"} {
		p.holdsProject(w, name, "orders", ordersFiles...)
	}
	defer p.projectStaysUnwritten("values")()
	w.configure(config(2))
	w.apply()
	w.plansNothing()
}

func TestAFileEditInGitOpsWarnsWithoutANewImage(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`pod_template = { container = { image = "orders:1" } }`)
	const warning = "nothing will roll out"
	w.replaceIn("orders/application.properties", "stock\n", "other\n")
	w.write("orders/renamed.sw.yaml", w.contentOf("orders/orders.sw.yaml"))
	w.remove("orders/orders.sw.yaml")
	lacks(t, w.plansChanges(), warning)
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	contains(t, w.plansChanges(), warning)
	w.replaceIn("main.tf", "orders:1", "orders:2")
	lacks(t, w.plansChanges(), warning)
}

func TestAPlanDoesNotWarnOfWhoWroteAProjectsReferences(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject("")
	orders := p.workflow("orders")
	references := slices.Clone(tree.At[[]any](orders.get("spec", "resources", "configMaps")))
	slices.Reverse(references)
	orders.patch(operatorManager, `{"spec": {"resources": {"configMaps": `+tree.JSON(references)+`}}}`)
	w.remove("orders/subflows/packing.sw.yaml")
	w.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	lacks(t, w.plansChanges(), "this plan takes")
}

func TestAProjectsManifestHasAllButTheSecret(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, manifestBlock(sonataflow.Kind, fmt.Sprintf("name = \"orders\"\nnamespace = %q\nproject_dir = \"orders\"\nproperties = { a = \"b\" }", p.namespace)))
	w.writeProject()
	manifests := tree.At[string](w.appliedOutputs(), "SonataFlow")
	contains(t, manifests, "# This needs the Secret orders-secrets, with the keys stock.token.", "a=b")
	lacks(t, manifests+w.contentOf("terraform.tfstate"), fileSecret)
	kubectlOn(t, shared, manifests, "apply")
	p.hasCompanions("orders-props", specsMap, schemasMap, subflowsMap, nestedMap)
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	equalJSON(t, tree.Get(tree.At[[]any](p.workflow("orders").get("spec", "podTemplate", "container", "env"))[0], "name"), `"STOCK_TOKEN"`)
}

func TestThePublicProjectsApplyAndLeaveNothing(t *testing.T) {
	t.Parallel()
	dir := os.Getenv(testcluster.SharedDirVariable)
	if dir == "" {
		t.Skip(testcluster.SharedDirVariable + " is not set")
	}
	p := newProxied(t, shared)
	config, count := providerBlock(p.kubeconfig), 0
	for _, row := range strings.Split(strings.TrimSpace(textOfFile(t, dir, "projects", "index.tsv")), "\n")[1:] {
		columns, body := strings.Split(row, "\t"), ""
		if hasAlias := columns[2] != ""; hasAlias {
			body = "profile = \"gitops\"\npod_template = { container = { image = \"v1\" } }"
		}
		config, count = config+projectBlock(p.namespace, columns[0], filepath.Join(dir, "projects", columns[0]), body), count+1
	}
	w := newWorkspace(t, config)
	_, plan := w.expect(0, "apply", "-auto-approve")
	p.holdsExactly(w, count)
	t.Logf("%d projects: the apply printed %d lines", count, strings.Count(string(plan), "\n"))
	for _, resource := range tree.At[[]any](fromYAML(t, w.contentOf("terraform.tfstate")), "resources") {
		if size := len(tree.JSON(resource)); size > 30_000 {
			t.Errorf("the state of %v has %d bytes", tree.Get(resource, "name"), size)
		}
	}
	p.Forget()
	w.plansNothing()
	if requests := p.Requests(); slices.ContainsFunc(requests, faultproxy.Request.IsDryRun) {
		t.Errorf("an empty plan sent %v", requests)
	}
	w.destroy()
	p.holdsExactly(w, 0)
	p.hasCompanions()
}
