package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/serverlessworkflow/sdk-go/v2/model"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const generatedFile = "generated.tf"

// awkwardWorkflow has what Terraform's generator or HCL's syntax could change.
const awkwardWorkflow = `
metadata:
  labels: {empty: "", app.kubernetes.io/name: orders}
  annotations: {sonataflow.org/profile: preview, json: '{"b": 1,  "a": 2}', lines: "a\n  b\n", meta.helm.sh/release-name: shop}
spec:
  flow:
    start: Log
    functions: [{name: log, operation: "specs/log.yaml#log"}]
    events: [{name: placed, type: order.placed, source: ""}]
    states:
    - name: Log
      type: operation
      actions: [{functionRef: {refName: log, arguments: {text: '${ "a\n" + .b }', nothing: null}}}]
      transition: Fill
    - name: Fill
      type: inject
      data:
        empty: ""
        nothing: null
        list: [null, 1, "", {}, []]
        templates: ["$${a}", "%{ if }", "%%{", "$", "\\${a}"]
        numbers: [0.1, -1, 9007199254740993, 1.0e-7]
        "${key}": {"null": 1, "true": 2, "a.b": 3, "0": 4, "": 5}
        json: '{"b": 1,  "a": 2}'
      end: true
  podTemplate:
    container:
      env: [{name: EMPTY, value: ""}]
      ports: [{containerPort: 8080}]
      resources: {limits: {cpu: 1, memory: 1024Mi}}
  persistence: {}
  resources: {configMaps: [{configMap: {name: specs}, workflowPath: ""}]}
  sink: {uri: "", ref: {apiVersion: v1, kind: Service, name: broker, namespace: ""}}
`

// writeFlowBack plays the operator as it adds its finalizer: it writes the flow back through sdk-go's types.
func writeFlowBack(o object) {
	o.t.Helper()
	var flow struct {
		Start     *model.Start     `json:"start,omitempty"`
		States    []model.State    `json:"states"`
		Events    []model.Event    `json:"events,omitempty"`
		Functions []model.Function `json:"functions,omitempty"`
	}
	if err := json.Unmarshal([]byte(toJSON(o.t, o.get("spec", "flow"))), &flow); err != nil {
		o.t.Fatal(err)
	}
	o.patch("manager", `{"metadata": {"finalizers": ["sonataflow.org/trigger"]}, "spec": {"flow": `+toJSON(o.t, flow)+`}}`)
}

func forgetManagers(o object) {
	o.t.Helper()
	o.patch("manager", `{"metadata": {"managedFields": [{}]}}`)
}

// importsUnchanged generates configuration for the import blocks, which must then plan no change.
func (w *workspace) importsUnchanged(count int) (generated string) {
	w.t.Helper()
	w.must("plan", "-generate-config-out="+generatedFile)
	return w.appliesGenerated(count)
}

func (w *workspace) appliesGenerated(count int) (generated string) {
	w.t.Helper()
	contains(w.t, w.apply(), fmt.Sprintf("%d imported, 0 added, 0 changed, 0 destroyed", count))
	w.plansNothing()
	return strings.Join(strings.Fields(w.contentOf(generatedFile)), " ")
}

func TestGeneratedConfigurationIsPlainAndPlansNothing(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := providerBlock(shared.Kubeconfig)
	var objects []object
	add := func(k *kind.Kind, name, content string) object {
		config += importBlockFor(k, name, namespace+"/"+name)
		objects = append(objects, existing(t, shared, k, namespace, name, content))
		return objects[len(objects)-1]
	}
	written := add(sonataflow.Kind, "written", awkwardWorkflow)
	written.patch("mesh", `{"metadata": {"labels": {"by-controller": "x"}, "annotations": {"by-controller": "x"}}}`)
	written.patch("hpa", `{"spec": {"replicas": 5}}`, "scale")
	writeFlowBack(add(sonataflow.Kind, "respelled", awkwardWorkflow))
	wiped := add(sonataflow.Kind, "wiped", awkwardWorkflow)
	writeFlowBack(wiped)
	forgetManagers(wiped)
	add(sonataflow.Kind, "keyword", `spec: {flow: {states: [{name: A, type: inject, data: {for: me, to: you}, end: true}]}}`)
	add(clusterprofile.Kind, "bare", `spec: {displayName: "", clusterManager: {name: fleet}}`)
	add(clusterprofile.Kind, "full", `
metadata: {labels: {x-k8s.io/cluster-manager: fleet}}
spec: {displayName: "${EU} 1", clusterManager: {name: fleet}}
status: {properties: [{name: by-controller, value: x}]}`).patch("helm", `{"status": {
	"version": {"kubernetes": "1.34"},
	"conditions": [{"type": "Joined", "status": "True", "reason": "Joined", "message": "", "lastTransitionTime": "2026-01-02T03:04:05Z"}],
	"accessProviders": [{"name": "eks", "cluster": {"server": "https://eu1.example.com", "proxy-url": "", "extensions": [{"name": "exec", "extension": {"a": "<b>"}}]}}]}}`, "status")
	unwritten := staysUnwritten(objects...)

	w := newWorkspace(t, config)
	generated := w.importsUnchanged(len(objects))
	unwritten()
	contains(t, generated, `profile = "preview"`, `start = "Log"`, `transition = "Fill"`, `nothing = null`, `value = ""`, `kubernetes_version = "1.34"`, "access_provider {")
	lacks(t, generated, "by-controller", "replicas", "meta.helm.sh", "sonataflow.org/", "x-k8s.io/cluster-manager",
		"protocol", `"rest"`, "dataOnly", "actionMode", "useResults", "stateName", "2026-01-02", "status {")

	// Terraform allows no empty plan for an argument that only the configuration has.
	explicit := strings.NewReplacer("db_migration_strategy  = null", `db_migration_strategy = "service"`, "workflow_path = null", `workflow_path = ""`)
	w.write(generatedFile, explicit.Replace(w.contentOf(generatedFile)))
	contains(t, w.apply(), `+ db_migration_strategy = "service"`, "0 added, 3 changed")
	unwritten()

	// What the import took is ours to remove, whatever managedFields says, and the rest is not.
	w.write(generatedFile, withoutLines(w.contentOf(generatedFile), "app.kubernetes.io/name", "memory"))
	contains(t, w.apply(), "0 added, 3 changed, 0 destroyed")
	equalJSON(t, wiped.get("metadata", "labels"), `{"empty": ""}`)
	equalJSON(t, wiped.get("spec", "podTemplate", "container", "resources"), `{"limits": {"cpu": 1}}`)
	equalJSON(t, written.get("metadata", "labels"), `{"empty": "", "by-controller": "x"}`)
	equalJSON(t, written.get("spec", "podTemplate", "replicas"), `5`)
}

func withoutLines(text string, marks ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(line, mark) }) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func TestGeneratedConfigurationPlansNothingForPublicManifests(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, testcluster.UpstreamCRDs(t)...)
	dir, namespace := os.Getenv(testcluster.SharedDirVariable), "default"
	config, manifests := providerBlock(c.Kubeconfig), ""
	var objects []object
	for row := range strings.Lines(textOfFile(t, dir, "corpus", "index.tsv")) {
		columns := strings.Split(row, "\t")
		if !strings.HasPrefix(columns[0], "manifests/") || columns[1] != "accept" {
			continue
		}
		manifest := tree.With(fromYAML(t, textOfFile(t, dir, "corpus", columns[0])), namespace, "metadata", "namespace")
		if schema, ok := tree.Get(manifest, "spec", "flow", "dataInputSchema").(string); ok { // The CRD refuses the short form.
			manifest = tree.With(manifest, map[string]any{"schema": schema, "failOnValidationErrors": true}, "spec", "flow", "dataInputSchema")
		}
		for _, history := range []string{"applied", "respelled"} {
			name := fmt.Sprintf("%s%d", history, len(objects))
			manifests += "---\n" + toJSON(t, tree.With(manifest, name, "metadata", "name")) + "\n"
			config += importBlockFor(sonataflow.Kind, name, namespace+"/"+name)
			objects = append(objects, objectIn(t, c, sonataflow.Kind, namespace, name))
		}
	}
	kubectlOn(t, c, manifests, "apply")
	for i := 1; i < len(objects); i += 2 {
		if writeFlowBack(objects[i]); i%4 == 1 {
			forgetManagers(objects[i])
		}
	}
	unwritten := staysUnwritten(objects...)
	generated := newWorkspace(t, config).importsUnchanged(len(objects))
	unwritten()
	contains(t, generated, "pod_template = {", "secret_ref {", "config_map {")
	lacks(t, generated, "last-applied-configuration", "dataOnly", "actionMode", `invoke = "sync"`, `kind = "consumed"`)
}

func TestALargeWorkflowIsImportedAsTextAndStillGenerated(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const flow = `{ states = [for i in range(200) : {
		name = "S${i}", type = "inject", data = { note = "$${ .a } <${i}> of a long and tiring chain", rate = 0.1 }
		transition = i < 199 ? "S${i + 1}" : null, end = i < 199 ? null : true
	}] }`
	newWorkspace(t, providerBlock(shared.Kubeconfig)+workflowBlock(namespace, "chain", flow, "")).apply()
	defer staysUnwritten(objectIn(t, shared, sonataflow.Kind, namespace, "chain"))()

	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+fmt.Sprintf("import {\n  to = kubecr_sonataflow.chain\n  id = \"%s/chain\"\n}\n", namespace))
	w.must("plan", "-generate-config-out=generated.tf")
	contains(t, w.apply(), "1 imported, 0 added, 0 changed")
	w.plansNothing()
	generated, err := os.ReadFile(filepath.Join(w.dir, "generated.tf"))
	noError(t, err)
	contains(t, string(generated), "jsonencode({")
}

// The manifests are what `kn workflow gen-manifest` made of the workflow files.
func TestAnImportOfWhatKnDeployedPlansNothingWithItsFile(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, testcluster.UpstreamCRDs(t)...)
	corpus := filepath.Join(os.Getenv(testcluster.SharedDirVariable), "corpus")
	w := newWorkspace(t, "")
	config, manifests := providerBlock(c.Kubeconfig), ""
	var objects []object
	for manifestFile, workflowFile := range map[string]string{
		"03-sonataflow_test-object-type-uiprops": "test-object-type-uiprops.sw.yaml", "04-sonataflow_backstage-token": "backstage-token.sw.yaml",
		"04-sonataflow_custom-auth-create-branch": "custom-auth-create-branch.sw.yaml", "04-sonataflow_failswitch": "fail-switch.sw.yaml",
		"05-sonataflow_gl-pr": "gl-pr.sw.yaml",
		"04-sonataflow_m2k":   "m2k.sw.yml", "04-sonataflow_create-ocp-project": "create-ocp-project.sw.yaml", "04-sonataflow_modify-vm-resources": "modify-vm-resources.sw.yaml",
	} {
		original := fromYAML(t, textOfFile(t, corpus, "manifests", "rhdh__"+manifestFile+".yaml"))
		name := tree.At[string](original, "metadata", "name")
		manifest := tree.With(original, map[string]any{"name": name, "annotations": tree.Get(original, "metadata", "annotations")}, "metadata")
		manifest["spec"] = map[string]any{"flow": tree.Get(original, "spec", "flow"), "podTemplate": map[string]any{"container": map[string]any{"image": "v1"}}}
		manifests += "---\n" + tree.JSON(manifest) + "\n"
		w.write(workflowFile, textOfFile(t, corpus, "workflows", "rhdh__"+workflowFile))
		config += importBlockFor(sonataflow.Kind, name, "default/"+name) +
			workflowBlock("default", name, fmt.Sprintf("file(%q)", workflowFile), "profile = \"gitops\"\npod_template = { container = { image = \"v1\" } }")
		objects = append(objects, objectIn(t, c, sonataflow.Kind, "default", name))
	}
	kubectlOn(t, c, manifests, "apply")
	defer staysUnwritten(objects...)()
	w.configure(config)
	contains(t, w.apply(), fmt.Sprintf("%d imported, 0 added, 0 changed", len(objects)))
	w.plansNothing()
}

func TestAnImportedWorkflowGetsItsNameWithItsNextEdit(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	orders := existing(t, shared, sonataflow.Kind, namespace, "orders",
		"metadata: {annotations: {sonataflow.org/description: '', sonataflow.org/expressionLang: jq}}\nspec: {"+existingFlow+"}")
	config := func(message, body string) string {
		return providerBlock(shared.Kubeconfig) + importBlockFor(sonataflow.Kind, "orders", namespace+"/orders") +
			workflowBlock(namespace, "orders", `"id: orders\nname: Orders\n${`+greeting(message)+`}"`, body)
	}
	w := newWorkspace(t, config("hello", ""))
	contains(t, w.apply(), "1 imported, 0 added, 0 changed")
	w.configure(config("hello", `labels = { team = "shop" }`))
	w.apply()
	w.plansNothing()

	w.configure(config("goodbye", ""))
	w.apply()
	equalJSON(t, tree.Get(kind.WithoutBookkeeping(orders.read()), "metadata", "annotations"), `{"sonataflow.org/name": "Orders"}`)
	orders.patch("kubectl-edit", `{"metadata": {"annotations": null}}`)
	contains(t, w.plansChanges(), "+ name: Orders")
}
