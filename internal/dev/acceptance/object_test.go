package acceptance

import (
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// object is a test's own hand on an object, with which it plays kubectl and the operators.
type object struct {
	t              *testing.T
	cluster        *testcluster.Cluster
	client         dynamic.ResourceInterface
	resource, name string
}

func objectIn(t *testing.T, c *testcluster.Cluster, k *kind.Kind, namespace, name string) object {
	return object{t: t, cluster: c, client: c.Dynamic.Resource(k.Resource).Namespace(namespace), resource: k.Resource.Resource, name: name}
}

// read returns nil if there is no such object.
func (o object) read() map[string]any {
	o.t.Helper()
	live, err := o.client.Get(o.t.Context(), o.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		o.t.Fatal(err)
	}
	return live.Object
}

func (o object) get(keys ...string) any {
	o.t.Helper()
	return tree.Get(o.read(), keys...)
}

// patch sends a JSON merge patch as a field manager.
func (o object) patch(manager, patch string, subresource ...string) {
	o.t.Helper()
	if _, err := o.client.Patch(o.t.Context(), o.name, types.MergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: manager}, subresource...); err != nil {
		o.t.Fatal(err)
	}
}

// tryEdit replaces the object, and then its status, with what change makes of it.
func (o object) tryEdit(manager string, change func(live map[string]any) map[string]any) error {
	edited := &unstructured.Unstructured{Object: change(o.read())}
	updated, err := o.client.Update(o.t.Context(), edited, metav1.UpdateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
	if err == nil && edited.Object["status"] != nil {
		edited.SetResourceVersion(updated.GetResourceVersion())
		_, err = o.client.UpdateStatus(o.t.Context(), edited, metav1.UpdateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationStrict})
	}
	return err
}

func (o object) edit(manager string, change func(live map[string]any) map[string]any) {
	o.t.Helper()
	noError(o.t, o.tryEdit(manager, change))
}

func (o object) delete() {
	o.t.Helper()
	if err := o.client.Delete(o.t.Context(), o.name, metav1.DeleteOptions{}); err != nil {
		o.t.Fatal(err)
	}
}

// greeting is a workflow of one state, as an HCL expression, that injects a message.
func greeting(message string) string {
	return fmt.Sprintf(`yamlencode({ start = "Greet", states = [{ name = "Greet", type = "inject", data = { message = %q }, end = true }] })`, message)
}

// workflowBlock is the resource kubecr_sonataflow.<name>, with more arguments in body.
func workflowBlock(namespace, name, flow, body string) string {
	return fmt.Sprintf("resource \"kubecr_sonataflow\" %[2]q {\n  namespace = %[1]q\n  name = %[2]q\n  flow = %[3]s\n%[4]s\n}\n", namespace, name, flow, body)
}

// profileBlock is the resource kubecr_cluster_profile.<name>, with more arguments in body.
func profileBlock(namespace, name, body string) string {
	return fmt.Sprintf("resource \"kubecr_cluster_profile\" %[2]q {\n  namespace = %[1]q\n  name = %[2]q\n  cluster_manager = \"terraform\"\n%[3]s\n}\n", namespace, name, body)
}
