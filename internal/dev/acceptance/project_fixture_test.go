package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	specsMap    = "02-orders-resources-specs"
	schemasMap  = "01-orders-resources-schemas"
	subflowsMap = "03-orders-resources-subflows"
	nestedMap   = "04-orders-resources-specs-shared"
	fileSecret  = "s3cr3t-from-the-file"
)

// ordersProject has one of each thing that a folder can hold.
var ordersProject = map[string]string{
	"orders.sw.yaml": `id: orders
version: "1.0"
# A comment-of-the-workflow.
dataInputSchema: schemas/order.json
functions: functions.yaml
start: Reserve
states:
  - name: Reserve
    type: operation
    actions:
      - functionRef: {refName: reserve, arguments: {item: .item}}
      - subFlowRef: packing
    transition: Done
  - {name: Done, type: inject, data: {status: accepted}, end: true}
`,
	"functions.yaml":         "functions:\n  - {name: reserve, operation: 'specs/stock.yaml#reserve'}\n",
	"application.properties": "quarkus.rest-client.stock_yaml.url=http://stock\n",
	"secret.properties":      "stock.token=" + fileSecret + "\n",
	"schemas/order.json":     `{"type": "object", "title": "body-of-a-file"}` + "\n",
	"specs/stock.yaml": `openapi: 3.0.3
info: {title: body-of-a-file, version: "1"}
paths:
  /reservations:
    post:
      operationId: reserve
      requestBody: {content: {application/json: {schema: {$ref: "shared/item.yaml"}}}}
      responses: {"200": {description: Reserved}}
`,
	"specs/shared/item.yaml":   "type: object\nproperties: {item: {type: string}}\n",
	"subflows/packing.sw.yaml": "id: packing\nstart: Pack\nstates: [{name: Pack, type: inject, data: {packed: true}, end: true}]\n",
	"README.md":                "Not deployed.\n",
}

// writeProject puts ordersProject into the workspace's folder orders.
func (w *workspace) writeProject() {
	w.t.Helper()
	for path, content := range ordersProject {
		w.write("orders/"+path, content)
	}
}

// replaceIn edits a file of the workspace.
func (w *workspace) replaceIn(path, old, replacement string) {
	w.t.Helper()
	content := w.contentOf(path)
	if !strings.Contains(content, old) {
		w.t.Fatalf("%s lacks %q", path, old)
	}
	w.write(path, strings.Replace(content, old, replacement, 1))
}

// projectBlock is the resource kubecr_sonataflow.<name> for a folder, with more arguments in body.
func projectBlock(namespace, name, dir, body string) string {
	return fmt.Sprintf("resource \"kubecr_sonataflow\" %[2]q {\n  namespace = %[1]q\n  name = %[2]q\n  project_dir = %[3]q\n%[4]s\n}\n", namespace, name, dir, body)
}

func (p *proxied) core(resource, name string) object {
	return object{t: p.t, name: name, client: p.cluster.Dynamic.Resource(schema.GroupVersionResource{Version: "v1", Resource: resource}).Namespace(p.namespace)}
}

func (p *proxied) configMap(name string) object {
	return p.core("configmaps", name)
}

// secretValues returns the decoded data of a Secret.
func (p *proxied) secretValues(name string) map[string]any {
	p.t.Helper()
	secret, err := p.cluster.Typed.CoreV1().Secrets(p.namespace).Get(p.t.Context(), name, metav1.GetOptions{})
	noError(p.t, err)
	values := map[string]any{}
	for key, value := range secret.Data {
		values[key] = string(value)
	}
	return values
}

// companions returns the namespace's ConfigMaps and Secrets by name, but for Kubernetes' own and the test users' tokens.
func (p *proxied) companions() map[string]object {
	p.t.Helper()
	found := map[string]object{}
	for _, resource := range []string{"configmaps", "secrets"} {
		list, err := p.core(resource, "").client.List(p.t.Context(), metav1.ListOptions{})
		noError(p.t, err)
		for _, item := range list.Items {
			found[item.GetName()] = p.core(resource, item.GetName())
		}
	}
	maps.DeleteFunc(found, func(name string, _ object) bool {
		return name == "kube-root-ca.crt" || strings.HasPrefix(name, "user-")
	})
	return found
}

// hasCompanions fails the test unless the namespace has just these ConfigMaps and Secrets.
func (p *proxied) hasCompanions(names ...string) {
	p.t.Helper()
	if got := slices.Sorted(maps.Keys(p.companions())); !slices.Equal(got, slices.Sorted(slices.Values(names))) {
		p.t.Errorf("the namespace has %v, want %v", got, names)
	}
}

// projectStaysUnwritten is staysUnwritten for a workflow and all of the namespace's ConfigMaps and Secrets.
func (p *proxied) projectStaysUnwritten(name string) func() {
	return staysUnwritten(append(slices.Collect(maps.Values(p.companions())), p.workflow(name))...)
}

// holdsProject fails the test unless the ConfigMaps that a workflow refers to have just the files that a folder should deploy.
func (p *proxied) holdsProject(w *workspace, name, dir string, paths ...string) {
	p.t.Helper()
	got, want := map[string]any{}, map[string]any{}
	for _, item := range tree.At[[]any](p.workflow(name).get("spec", "resources", "configMaps")) {
		for key, text := range tree.At[map[string]any](p.configMap(tree.At[string](item, "configMap", "name")).get("data")) {
			got[tree.At[string](item, "workflowPath")+"/"+key] = text
		}
	}
	for _, path := range paths {
		want[path] = w.contentOf(dir + "/" + path)
	}
	equalJSON(p.t, got, tree.JSON(want))
}

var (
	ordersFiles      = []string{"schemas/order.json", "specs/stock.yaml", "specs/shared/item.yaml", "subflows/packing.sw.yaml"}
	ordersCompanions = []string{"orders-props", "orders-secrets", specsMap, schemasMap, subflowsMap, nestedMap}
)

// deployedProject returns a workspace whose folder "orders" has been applied, with no operator.
func (p *proxied) deployedProject(body string) *workspace {
	p.t.Helper()
	w := p.projectWorkspace(body)
	w.apply()
	return w
}

func (p *proxied) projectWorkspace(body string) *workspace {
	p.t.Helper()
	w := newWorkspace(p.t, p.projectConfig(body))
	w.writeProject()
	return w
}

func (p *proxied) projectConfig(body string) string {
	return providerBlock(p.kubeconfig) + projectBlock(p.namespace, "orders", "orders", body)
}

// serveProjectsHere serves the provider from this process, whose working directory is not the workspace's.
func (w *workspace) serveProjectsHere() {
	w.t.Helper()
	w.timing = unhurried()
	w.configure(strings.ReplaceAll(w.contentOf("main.tf"), `project_dir = "orders"`, `project_dir = abspath("orders")`))
}
