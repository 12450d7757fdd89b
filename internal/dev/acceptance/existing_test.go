package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Objects that exist before the provider sees them.

const existingFlow = `flow: {start: Greet, states: [{name: Greet, type: inject, data: {message: hello}, end: true}]}`

func fromYAML(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// existing creates an object from YAML as Helm would. A controller then writes its status, if it has one.
func existing(t *testing.T, c *testcluster.Cluster, k *kind.Kind, namespace, name, content string) object {
	t.Helper()
	manifest := &unstructured.Unstructured{Object: fromYAML(t, content)}
	manifest.SetGroupVersionKind(k.Resource.GroupVersion().WithKind(k.Name))
	manifest.SetName(name)
	manifest.SetNamespace(namespace)
	o := objectIn(t, c, k, namespace, name)
	if _, err := o.client.Create(t.Context(), manifest, metav1.CreateOptions{FieldManager: "helm"}); err != nil {
		t.Fatal(err)
	}
	if status := manifest.Object["status"]; status != nil {
		o.patch("controller", toJSON(t, map[string]any{"status": status}), "status")
	}
	return o
}

// kubectlOn runs kubectl with manifests as its input.
func kubectlOn(t *testing.T, c *testcluster.Cluster, manifests string, args ...string) {
	t.Helper()
	kubectl(t, c, manifests, append(args, "-f-")...)
}

func kubectl(t *testing.T, c *testcluster.Cluster, input string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "kubectl", append(args, "--kubeconfig", c.Kubeconfig, "--cache-dir=")...)
	command.Stdin = strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, output)
	}
}

// staysUnwritten returns a check that nothing has written to the objects since this call.
func staysUnwritten(objects ...object) func() {
	versions := make([]any, len(objects))
	for i, o := range objects {
		versions[i] = o.get("metadata", "resourceVersion")
	}
	return func() {
		for i, o := range objects {
			if o.t.Helper(); o.get("metadata", "resourceVersion") != versions[i] {
				o.t.Errorf("%s was written to", o.name)
			}
		}
	}
}

func importBlockFor(k *kind.Kind, label, id string) string {
	return fmt.Sprintf("import {\n  to = kubecr_%s.%s\n  id = %q\n}\n", k.TypeName, label, id)
}

// appliedOutputs applies, and returns the value of each output.
func (w *workspace) appliedOutputs() map[string]any {
	w.t.Helper()
	w.apply()
	values := map[string]any{}
	for name, output := range fromYAML(w.t, w.contentOf("terraform.tfstate"))["outputs"].(map[string]any) {
		values[name] = tree.Get(output, "value")
	}
	return values
}

func (w *workspace) contentOf(name string) string {
	w.t.Helper()
	return textOfFile(w.t, w.dir, name)
}

func textOfFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// hasAttributes fails the test unless got has each attribute in want, which is YAML. It may have more.
func hasAttributes(t *testing.T, got any, want string) {
	t.Helper()
	for name, value := range fromYAML(t, want) {
		if !tree.Equal(tree.Get(got, name), value) {
			t.Errorf("%s is %s, want %s", name, toJSON(t, tree.Get(got, name)), toJSON(t, value))
		}
	}
}
