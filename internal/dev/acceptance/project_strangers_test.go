package acceptance

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var printedCommand = regexp.MustCompile(`kubectl ((?:annotate --overwrite|delete) --namespace \S+ \S+ \S+(?: terraform-provider\S+)*)`)

// followAdvice runs each kubectl command in a message.
func (p *proxied) followAdvice(output string) {
	p.t.Helper()
	done := map[string]bool{}
	for _, match := range printedCommand.FindAllStringSubmatch(output, -1) {
		if !done[match[1]] {
			done[match[1]] = true
			kubectl(p.t, p.cluster, "", strings.Fields(match[1])...)
		}
	}
	if len(done) == 0 {
		p.t.Fatalf("there is no command in:\n%s", output)
	}
}

func (p *proxied) createByHand(kind, name, field string, data map[string]any) {
	p.t.Helper()
	kubectlOn(p.t, p.cluster, tree.JSON(map[string]any{"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"name": name}, field: data}), "create", "--namespace", p.namespace)
}

func TestAStrangersConfigMapIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	p.createByHand("ConfigMap", specsMap, "data", map[string]any{"stock.yaml": "theirs"})
	unwritten := staysUnwritten(p.configMap(specsMap))
	w := p.projectWorkspace("")
	output := w.fails("apply", "-auto-approve")
	contains(t, output, "the ConfigMap "+specsMap+" exists and is not this resource's", "cannot create the ConfigMap "+specsMap+": it already exists")
	p.hasCompanions(specsMap)
	p.holdsExactly(w, 0)

	// Nor when a workflow becomes a project, although the operator reads NAME-props for it.
	w.configure(providerBlock(p.kubeconfig) + workflowBlock(p.namespace, "orders", greeting("hello"), ""))
	w.apply()
	p.createByHand("ConfigMap", "orders-props", "data", map[string]any{"application.properties": "edited=by hand"})
	w.configure(p.projectConfig(""))
	output = w.fails("apply", "-auto-approve")
	contains(t, output, "cannot create the ConfigMap orders-props: it already exists")
	equalJSON(t, p.configMap("orders-props").get("data"), `{"application.properties": "edited=by hand"}`)
	unwritten()

	p.followAdvice(output)
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	w.plansNothing()
	w.destroy()
	p.hasCompanions()
}

func TestAProjectLeavesAStrangersWorkflowAlone(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	stranger := existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+"}")
	w := p.projectWorkspace("")
	contains(t, w.fails("apply", "-auto-approve"), "cannot create the SonataFlow: it already exists", "import {")
	p.hasCompanions()

	stranger.delete()
	w.apply()
	stranger.delete()
	existing(t, shared, sonataflow.Kind, p.namespace, "orders", "spec: {"+existingFlow+", resources: {configMaps: [{configMap: {name: "+specsMap+"}, workflowPath: specs}]}}")
	defer staysUnwritten(stranger, p.configMap(specsMap))()
	w.destroy()
	p.hasCompanions("orders-props", specsMap)
}

func TestOfTwoRacingProjectsOneWinsWhole(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	racers := []*workspace{p.projectWorkspace(""), p.projectWorkspace("")}
	racers[1].replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	// Both have found the name free before either writes.
	var arrived sync.WaitGroup
	arrived.Add(len(racers))
	p.Inject(faultproxy.First(len(racers), calling("orders-props", "POST")), faultproxy.Meanwhile(func() { arrived.Done(); arrived.Wait() }, faultproxy.Forward))
	runs := []*run{racers[0].start("apply", "-auto-approve"), racers[1].start("apply", "-auto-approve")}
	var winners []*workspace
	for i, r := range runs {
		if output, code := r.wait(); code == 0 {
			winners = append(winners, racers[i])
		} else {
			contains(t, output, "it already exists", "import {")
		}
	}
	if len(winners) != 1 {
		t.Fatalf("%d creates won", len(winners))
	}
	p.holdsProject(winners[0], "orders", "orders", ordersFiles...)
	winners[0].plansNothing()
}

// deployedByKn creates what `kn workflow deploy` makes of a folder with no nested one, from a checkout with CRLF.
func (p *proxied) deployedByKn(w *workspace) {
	p.t.Helper()
	w.write("orders/secret.properties", "a=first\nb=\n")
	w.replaceIn("orders/specs/stock.yaml", `{$ref: "shared/item.yaml"}`, "{type: object}")
	w.remove("orders/specs/shared/item.yaml")
	file := func(path string) string { return strings.ReplaceAll(w.contentOf("orders/"+path), "\n", "\r\n") }
	p.createByHand("ConfigMap", "orders-props", "data", map[string]any{"application.properties": file("application.properties")})
	p.createByHand("ConfigMap", schemasMap, "data", map[string]any{"order.json": file("schemas/order.json")})
	p.createByHand("ConfigMap", specsMap, "data", map[string]any{"stock.yaml": file("specs/stock.yaml")})
	p.createByHand("ConfigMap", subflowsMap, "data", map[string]any{"packing.sw.yaml": file("subflows/packing.sw.yaml")})
	p.createByHand("Secret", "orders-secrets", "stringData", map[string]any{"a": "first", "b": "filled in by hand"})
	existing(p.t, p.cluster, sonataflow.Kind, p.namespace, "orders", fmt.Sprintf(`
metadata: {annotations: {sonataflow.org/version: "1.0", sonataflow.org/expressionLang: jq, sonataflow.org/profile: preview}}
spec:
  flow:
    dataInputSchema: {schema: schemas/order.json, failOnValidationErrors: true}
    functions: [{name: reserve, operation: "specs/stock.yaml#reserve"}]
    start: {stateName: Reserve}
    states:
    - {name: Reserve, type: operation, transition: Done, actions: [{functionRef: {refName: reserve, arguments: {item: .item}}}, {subFlowRef: packing}]}
    - {name: Done, type: inject, data: {status: accepted}, end: true}
  podTemplate:
    container:
      env:
      - {name: B, valueFrom: {secretKeyRef: {name: orders-secrets, key: b}}}
      - {name: A, valueFrom: {secretKeyRef: {name: orders-secrets, key: a}}}
  resources:
    configMaps:
    - {configMap: {name: %s}, workflowPath: schemas}
    - {configMap: {name: %s}, workflowPath: specs}
    - {configMap: {name: %s}, workflowPath: subflows}`, schemasMap, specsMap, subflowsMap))
}

func TestAProjectThatKnDeployedMovesInWithNoWrite(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace(`profile = "preview"`)
	w.write("import.tf", importBlockFor(sonataflow.Kind, "orders", p.namespace+"/orders"))
	p.deployedByKn(w)
	unwritten := p.projectStaysUnwritten("orders")
	lacks(t, w.apply()+w.plansNothing(), "Warning")
	unwritten()

	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.apply()
	contains(t, tree.At[string](p.configMap(specsMap).get("data", "stock.yaml")), "Held")
	equalJSON(t, p.secretValues("orders-secrets"), `{"a": "first", "b": "filled in by hand"}`)
	w.destroy()
	p.hasCompanions()
}

func TestTheFirstReleasesModuleMovesInAsTheGuideSays(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := copiedWorkspace(t, firstRelease, "workflow-project")
	w.aimAt(shared, p.namespace)
	w.apply()
	shipping := p.workflow("shipping")
	spec := shipping.get("spec")

	guide := textOfFile(t, "../../../templates/guides/migrating.md.tmpl")
	kubectl(t, shared, "", strings.Fields(guideBlock(t, guide, p.namespace, "kubectl annotate"))[1:]...)
	before, _, _ := strings.Cut(w.contentOf("main.tf"), `module "shipping"`)
	w.configure(before + guideBlock(t, guide, p.namespace, "moved {\n  from = module.shipping") + projectBlock(p.namespace, "shipping", "shipping", `
		labels       = { team = "shop" }
		profile      = "preview"
		pod_template = { replicas = 2, container = { resources = { limits = { memory = "1Gi" } }, env = [{ name = "CARRIER_URL", value = "https://carrier.example.com" }] } }
		persistence {
		  postgresql {
		    secret_ref { name = "postgres-credentials" }
		    service_ref {
		      name            = "postgres"
		      database_schema = "shipping"
		    }
		  }
		}`))
	w.must("init")
	unwritten := p.projectStaysUnwritten("shipping")
	contains(t, w.apply(), "0 added, 1 changed, 0 destroyed")
	w.plansNothing()
	unwritten()
	equalJSON(t, shipping.get("spec"), tree.JSON(spec))
	w.destroy()
	p.hasCompanions()
}
