package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const editedWorkflow = `description: Takes orders
start: Greet
states:
  # The only state.
  - name: Greet
    type: inject
    data:
      message: hello
    end: true
`

func TestAnEditOnTheClusterIsShownAndReverted(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const (
		text     = `file("flow.yaml")`
		states   = `{"spec": {"flow": {"states": [{"name": "Greet", "type": "inject", "data": {"message": %q}, "end": true}]}}}`
		database = "persistence {\n postgresql {\n secret_ref { name = \"db\" }\n jdbc_url = \"jdbc:a\"\n}\n}"
	)
	edits := map[string]struct{ flow, body, patch, shown string }{
		"text":       {text, "", fmt.Sprintf(states, "edited"), "- message: edited + message: hello"},
		"object":     {"yamldecode(" + text + ")", "", fmt.Sprintf(states, "altered"), `message = "altered" -> "hello"`},
		"added":      {text, "", `{"spec": {"flow": {"keepActive": true}}}`, "- keepActive: true"},
		"header":     {text, "", `{"metadata": {"annotations": {"sonataflow.org/description": "Edited"}}}`, "- description: Edited + description: Takes orders"},
		"no-header":  {text, "", `{"metadata": {"annotations": {"sonataflow.org/description": null}}}`, "EOT + description: Takes orders"},
		"profile":    {text, `profile = "preview"`, `{"metadata": {"annotations": {"sonataflow.org/profile": "dev"}}}`, `profile = "dev" -> "preview"`},
		"label":      {text, `labels = { team = "shop" }`, `{"metadata": {"labels": null}}`, `+ "team" = "shop"`},
		"annotation": {text, `annotations = { a = "b" }`, `{"metadata": {"annotations": {"a": "c"}}}`, `"a" = "c" -> "b"`},
		"scalar":     {text, `pod_template = { replicas = 2 }`, `{"spec": {"podTemplate": {"replicas": 3}}}`, "replicas = 3 -> 2"},
		"list": {
			text, `pod_template = { container = { env = [{ name = "A" }] } }`,
			`{"spec": {"podTemplate": {"container": {"env": [{"name": "A"}, {"name": "DEBUG"}]}}}}`, `- name = "DEBUG"`,
		},
		"moved": {
			text, `pod_template = { container = { env = [{ name = "PASSWORD", value = sensitive(join("", ["s3", "cr3t"])) }] } }`,
			`{"spec": {"podTemplate": {"container": {"env": [{"name": "FIRST"}, {"name": "PASSWORD", "value": "s3cr3t"}]}}}}`, `"FIRST"`,
		},
		"after-null": {
			text, `pod_template = { hostname = "a", container = { env = [null, { name = "PASSWORD", value = sensitive(join("", ["s3", "cr3t"])) }] } }`,
			`{"spec": {"podTemplate": {"hostname": "b"}}}`, `hostname = "b" -> "a"`,
		},
		"keyed": {
			text, `pod_template = { container = { ports = [{ containerPort = 80 }] } }`,
			`{"spec": {"podTemplate": {"container": {"ports": [{"containerPort": 81}]}}}}`, "containerPort = 81 -> 80",
		},
		"probe": {
			text, `pod_template = { container = { livenessProbe = { httpGet = { port = 80 } } } }`,
			`{"spec": {"podTemplate": {"container": {"livenessProbe": {"httpGet": null, "exec": {"command": ["true"]}}}}}}`, "- exec = {",
		},
		"database": {text, database, `{"spec": {"persistence": {"postgresql": {"jdbcUrl": null, "serviceRef": {"name": "other"}}}}}`, `+ jdbc_url = "jdbc:a" - service_ref {`},
		"off":      {text, "persistence {}", `{"spec": {"persistence": null}}`, "+ persistence {}"},
		"blocks": {
			text, "resources {\n config_map { name = \"specs\" }\n}",
			`{"spec": {"resources": {"configMaps": [{"configMap": {"name": "specs"}, "workflowPath": "x"}]}}}`, `- workflow_path = "x" -> null`,
		},
	}
	w := newWorkspace(t, providerBlock(shared.Kubeconfig))
	for name, edit := range edits {
		w.write(name+".tf", workflowBlock(namespace, name, edit.flow, edit.body))
	}
	w.write("flow.yaml", editedWorkflow)
	w.apply()

	content := func(name string) string {
		live := objectIn(t, shared, sonataflow.Kind, namespace, name).read()
		return toJSON(t, []any{live["spec"], tree.Get(live, "metadata", "labels"), tree.Get(kind.WithoutBookkeeping(live), "metadata", "annotations")})
	}
	before := map[string]string{}
	for name, edit := range edits {
		before[name] = content(name)
		objectIn(t, shared, sonataflow.Kind, namespace, name).patch("kubectl-edit", edit.patch)
	}
	output := w.apply()
	contains(t, output, fmt.Sprintf("0 added, %d changed, 0 destroyed", len(edits)), `takes pod_template.replicas from "kubectl-edit"`)
	lacks(t, output, "s3cr3t")
	for name, edit := range edits {
		contains(t, output, edit.shown)
		if after := content(name); after != before[name] {
			t.Errorf("%s is %s, want %s", name, after, before[name])
		}
	}
	w.plansNothing()
}

func revertsSyncerService(t *testing.T, c *testcluster.Cluster) {
	w := newWorkspace(t, providerBlock(c.Kubeconfig)+`
		resource "kubecr_syncer_service" "this" {
		  target_namespace = "pipelines"
		  options {
		    deployments = { syncer = { spec = { replicas = 2 } } }
		    webhook_configuration_option {
		      name           = "ours"
		      failure_policy = "Fail"
		    }
		  }
		}`)
	w.apply()
	syncer := objectIn(t, c, syncerservice.Kind, "", "syncer-service")
	const content = `{"targetNamespace": "pipelines", "options": {
		"deployments": {"syncer": {"spec": {"replicas": %d, "paused": true}}},
		"webhookConfigurationOptions": {"ours": {"failurePolicy": %q}, "theirs": {"timeoutSeconds": 1}}}}`
	syncer.patch("kubectl-edit", `{"spec": `+fmt.Sprintf(content, 3, "Ignore")+`}`)
	contains(t, w.apply(), "replicas = 3 -> 2", `failure_policy = "Ignore" -> "Fail"`)
	equalJSON(t, syncer.get("spec"), fmt.Sprintf(content, 2, "Fail"))
	w.destroy()
}

func TestIgnoreChangesLeavesAnEdit(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	ignored := map[string]string{"replicas": "[pod_template.replicas]", "flow": "[flow]", "label": `[labels["team"]]`, "all": "all"}
	config := func(image string) string {
		blocks := []string{providerBlock(shared.Kubeconfig)}
		for name, list := range ignored {
			blocks = append(blocks, workflowBlock(namespace, name, greeting("hello"), fmt.Sprintf(`
				labels       = { team = "shop" }
				pod_template = { replicas = 1, container = { image = %q } }
				lifecycle { ignore_changes = %s }`, image, list)))
		}
		return strings.Join(blocks, "")
	}
	w := newWorkspace(t, config("orders:1"))
	w.apply()
	for name := range ignored {
		objectIn(t, shared, sonataflow.Kind, namespace, name).patch("kubectl-edit",
			`{"metadata": {"labels": {"team": "till"}}, "spec": {"podTemplate": {"replicas": 5}, "flow": {"keepActive": true}}}`)
	}
	w.configure(config("orders:2"))
	w.apply()
	for name, want := range map[string]string{
		"replicas": `["orders:2", 5, null, "shop"]`, "flow": `["orders:2", 1, true, "shop"]`,
		"label": `["orders:2", 1, null, "till"]`, "all": `["orders:1", 5, true, "till"]`,
	} {
		o := objectIn(t, shared, sonataflow.Kind, namespace, name)
		equalJSON(t, []any{
			o.get("spec", "podTemplate", "container", "image"), o.get("spec", "podTemplate", "replicas"),
			o.get("spec", "flow", "keepActive"), o.get("metadata", "labels", "team"),
		}, want)
	}
	w.plansNothing()
}

const appliedManifest = `
apiVersion: sonataflow.org/v1alpha08
kind: SonataFlow
metadata:
  name: %s
  labels: {team: shop, tier: "1"}
  annotations: {sonataflow.org/description: Takes orders, sonataflow.org/profile: preview}
spec:
  ` + existingFlow + `
  podTemplate:
    hostname: orders
    container: {ports: [{containerPort: 80}], resources: {limits: {memory: 1Gi}}}
  sink: {uri: "http://broker"}
---`

func TestWhatIsRemovedAfterAnImportLeavesAndOthersFieldsStay(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	names := []string{"by-block", "by-command", "wiped"}
	config := func(body string) string {
		blocks := []string{providerBlock(shared.Kubeconfig)}
		for _, name := range names {
			blocks = append(blocks, workflowBlock(namespace, name, `file("flow.yaml")`, body))
		}
		return strings.Join(blocks, "")
	}
	var manifests strings.Builder
	var objects []object
	for _, name := range names {
		fmt.Fprintf(&manifests, appliedManifest, name)
		objects = append(objects, objectIn(t, shared, sonataflow.Kind, namespace, name))
	}
	kubectlOn(t, shared, manifests.String(), "apply", "--namespace", namespace)
	for _, o := range objects {
		o.patch("controller", `{"metadata": {"labels": {"shard": "7"}, "finalizers": ["example.com/hold"]}}`)
		o.patch("autoscaler", `{"spec": {"replicas": 4}}`, "scale")
	}

	w := newWorkspace(t, config(`
		labels       = { team = "shop", tier = "1" }
		profile      = "preview"
		pod_template = { hostname = "orders", container = { ports = [{ containerPort = 80 }], resources = { limits = { memory = "1Gi" } } } }
		sink { uri = "http://broker" }`)+
		importBlockFor(sonataflow.Kind, "by-block", namespace+"/by-block")+importBlockFor(sonataflow.Kind, "wiped", namespace+"/wiped"))
	w.write("flow.yaml", editedWorkflow)
	unwritten := staysUnwritten(objects...)
	w.must("import", "kubecr_sonataflow.by-command", namespace+"/by-command")
	contains(t, w.apply(), "2 imported, 0 added, 0 changed, 0 destroyed")
	unwritten()

	forgetManagers(objects[2])
	w.write("flow.yaml", strings.TrimPrefix(editedWorkflow, "description: Takes orders\n"))
	w.configure(config(`labels = { team = "shop" }`))
	lacks(t, w.apply(), "shard", "replicas")
	for _, o := range objects {
		hasAttributes(t, o.get("metadata"), `{labels: {team: shop, shard: "7"}, finalizers: [example.com/hold]}`)
		hasAttributes(t, o.get("metadata", "annotations"), `{sonataflow.org/description: null, sonataflow.org/profile: null}`)
		hasAttributes(t, o.get("spec"), "podTemplate: {replicas: 4}\nsink: null\n"+existingFlow)
	}
	w.plansNothing()
}

func TestAVeryLongFlowIsNotComparedLineByLine(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	long := editedWorkflow + strings.Repeat("#\n", 10_000)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+workflowBlock(namespace, "long", `file("flow.yaml")`, ""))
	w.write("flow.yaml", long)
	w.apply()
	w.plansNothing()

	w.write("flow.yaml", strings.Replace(long, "hello", "edited", 1))
	contains(t, w.apply(), "jsonencode(", "message: edited", "1 changed")

	live := objectIn(t, shared, sonataflow.Kind, namespace, "long")
	live.patch("someone", `{"spec": {"flow": {"keepActive": true}}}`)
	contains(t, w.apply(), "jsonencode(", "keepActive", "1 changed")
	equalJSON(t, live.get("spec", "flow", "keepActive"), "null")
}
