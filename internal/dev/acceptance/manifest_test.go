package acceptance

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const manifestWorkflowArguments = `
  name        = "orders"
  labels      = { on = "on", octal = "010", version = "1.10", empty = "" }
  annotations = { note = "two\nlines: #1\n", "y" = "~" }
  profile     = "dev"
  flow        = <<-YAML
    id: orders
    version: 1.10
    start: Greet
    states:
      - name: Greet
        type: inject
        data: {on: yes, octal: "010", date: 2026-01-02, big: 9007199254740993, small: 1e-7, no: false, zero: 0, text: "$${ .a }", "<<": "="}
        end: true
  YAML
  pod_template = {
    replicas  = 0
    container = { env = [{ name = "N", value = "1e3" }, { name = "EMPTY", value = "" }], resources = { limits = { cpu = 1 } } }
  }
  persistence {}
  source {
    event_type = "null"
    uri        = "http://broker"
  }
`

const manifestProfileArguments = `
  name               = "eu1"
  display_name       = "true"
  cluster_manager    = "terraform"
  kubernetes_version = "1.30"
  properties         = { zone = "010" }
  condition {
    type   = "ControlPlaneHealthy"
    status = "True"
  }
  access_provider {
    name       = "eks"
    server     = "https://eu1.example.com"
    extensions = { "client.authentication.k8s.io/exec" = jsonencode({ clusterName = "off" }) }
  }
`

// manifestBlock is a manifest data source, and an output of the kind's name with its YAML.
func manifestBlock(k *kind.Kind, arguments string) string {
	return fmt.Sprintf("data \"kubecr_%[1]s_manifest\" \"this\" {\n%[2]s\n}\noutput %[3]q { value = nonsensitive(data.kubecr_%[1]s_manifest.this.yaml) }\n", k.TypeName, arguments, k.Name)
}

func resourceBlockOf(k *kind.Kind, arguments string) string {
	return fmt.Sprintf("resource \"kubecr_%s\" \"this\" {\n%s\n}\n", k.TypeName, arguments)
}

// authoredContent returns an object without what the server and the writer keep for themselves.
func authoredContent(o object) map[string]any {
	live := o.read()
	annotations := tree.At[map[string]any](live, "metadata", "annotations")
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return strings.HasPrefix(key, cluster.AnnotationPrefix) })
	delete(annotations, "kubectl.kubernetes.io/last-applied-configuration")
	if len(annotations) == 0 {
		annotations = map[string]any{}
	}
	for _, condition := range tree.At[[]any](live, "status", "conditions") {
		delete(tree.At[map[string]any](condition), "lastTransitionTime")
	}
	live["metadata"] = map[string]any{"labels": tree.Get(live, "metadata", "labels"), "annotations": annotations}
	return live
}

func TestAManifestMakesWhatTheResourceMakes(t *testing.T) {
	t.Parallel()
	applied, created := shared.Namespace(t), shared.Namespace(t)
	in := func(namespace string) string { return fmt.Sprintf("namespace = %q", namespace) }

	// No provider block, and no KUBE_* variable.
	w := newWorkspace(t, manifestBlock(sonataflow.Kind, in(applied)+manifestWorkflowArguments)+manifestBlock(clusterprofile.Kind, in(applied)+manifestProfileArguments))
	rendered := w.appliedOutputs()
	contains(t, w.plansNothing(), "the manifest has a status", "--subresource=status")
	profile := tree.At[string](rendered, "ClusterProfile")
	kubectlOn(t, shared, tree.At[string](rendered, "SonataFlow")+"---\n"+profile, "apply")
	kubectlOn(t, shared, profile, "apply", "--server-side", "--subresource=status")

	w.configure(providerBlock(shared.Kubeconfig) +
		resourceBlockOf(sonataflow.Kind, in(created)+manifestWorkflowArguments) + resourceBlockOf(clusterprofile.Kind, in(created)+manifestProfileArguments))
	w.apply()
	for name, k := range map[string]*kind.Kind{"orders": sonataflow.Kind, "eu1": clusterprofile.Kind} {
		equalJSON(t, authoredContent(objectIn(t, shared, k, applied, name)), toJSON(t, authoredContent(objectIn(t, shared, k, created, name))))
	}
	orders := objectIn(t, shared, sonataflow.Kind, applied, "orders")
	equalJSON(t, orders.get("metadata", "labels"), `{"on": "on", "octal": "010", "version": "1.10", "empty": ""}`)
	equalJSON(t, orders.get("metadata", "annotations", "sonataflow.org/version"), `"1.10"`)
	equalJSON(t, tree.Get(tree.At[[]any](orders.get("spec", "flow", "states"))[0], "data"),
		`{"on": "yes", "octal": "010", "date": "2026-01-02", "big": 9007199254740993, "small": 1e-7, "no": false, "zero": 0, "text": "${ .a }", "<<": "="}`)
}

func TestAManifestIsCheckedAsTheResourceIs(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, manifestBlock(sonataflow.Kind, `
  name         = "orders"
  flow         = { start = "Gret", states = [{ name = "Greet", type = "inject", data = { a = 1 }, end = true }] }
  pod_template = { replcas = 2 }`)+
		manifestBlock(syncerservice.Kind, `name = "other"`)+
		manifestBlock(clusterprofile.Kind, "name = \"eu1\"\ncluster_manager = \"\""))
	contains(t, w.fails("validate"), `Did you mean "Greet"?`, "pod_template.replcas", `must be "syncer-service"`, "cluster_manager must not be empty")

	w.configure(`resource "terraform_data" "later" { input = "replcas" }` + "\n" + manifestBlock(sonataflow.Kind, `
  name         = "orders"
  flow         = `+greeting("hello")+`
  pod_template = { (terraform_data.later.output) = 2 }`))
	contains(t, w.fails("apply", "-auto-approve"), "Creation complete", "pod_template.replcas")
}
