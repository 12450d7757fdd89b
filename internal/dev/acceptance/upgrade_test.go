package acceptance

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
)

// Each folder has an example of that release, with the state and the objects that its apply left. They are never edited.
var firstRelease = os.DirFS("testdata/release-0")

func TestAnUpgradeChangesNoObject(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	examples, err := fs.ReadDir(firstRelease, ".")
	if err != nil || len(examples) != 4 {
		t.Fatalf("found %v (%v)", examples, err)
	}
	for _, example := range examples {
		name := example.Name()
		t.Run(name, func(t *testing.T) {
			kubectlOn(t, c, "kind: Namespace\napiVersion: v1\nmetadata: {name: "+name+"}", "create")
			w := copiedWorkspace(t, firstRelease, name)
			state := w.contentOf("state.json")
			if isOpenTofu() {
				state = strings.ReplaceAll(state, registries[0], registries[1])
			}
			var objects []object
			for line := range strings.Lines(w.contentOf("objects.jsonl")) {
				o, formerUID := restore(t, c, fromYAML(t, line))
				state = strings.ReplaceAll(state, formerUID, o.get("metadata", "uid").(string))
				objects = append(objects, o)
			}
			w.write("terraform.tfstate", state)
			w.aimAt(c, name)

			unwritten := staysUnwritten(objects...)
			contains(t, w.apply(), "0 added, 0 changed, 0 destroyed")
			w.plansNothing()
			unwritten()
			w.destroy()
		})
	}
}

// restore creates a saved object again, with its status and its managedFields.
func restore(t *testing.T, c *testcluster.Cluster, content map[string]any) (restored object, formerUID string) {
	t.Helper()
	saved := &unstructured.Unstructured{Object: content}
	formerUID = string(saved.GetUID())
	saved.SetUID("")
	saved.SetResourceVersion("")
	resource, _ := meta.UnsafeGuessKindToResource(saved.GroupVersionKind())
	restored = object{t: t, client: c.Dynamic.Resource(resource).Namespace(saved.GetNamespace()), name: saved.GetName()}
	created, err := restored.client.Create(t.Context(), saved, metav1.CreateOptions{})
	noError(t, err)
	if created.Object["status"] = content["status"]; content["status"] != nil {
		_, err = restored.client.UpdateStatus(t.Context(), created, metav1.UpdateOptions{FieldManager: "terraform-provider-kubecr"})
		noError(t, err)
	}
	return restored, formerUID
}
