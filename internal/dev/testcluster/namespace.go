package testcluster

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
)

// Namespace creates a namespace that lasts as long as the test, and returns its name.
func (c *Cluster) Namespace(t testing.TB) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "kubecr-test-"}}
	namespace, err := c.Typed.CoreV1().Namespaces().Create(t.Context(), namespace, metav1.CreateOptions{})
	must(t, err)
	cleanUp(t, func(ctx context.Context) error { return c.removeNamespace(ctx, namespace.Name) })
	return namespace.Name
}

// removeNamespace deletes the custom objects itself, because our clusters have no controller that would.
func (c *Cluster) removeNamespace(ctx context.Context, name string) error {
	var errs []error
	for _, crd := range c.crds {
		if crd.namespaced() {
			errs = append(errs, ignoreNotFound(purge(ctx, c.Dynamic.Resource(crd.resource()).Namespace(name))))
		}
	}
	errs = append(errs, ignoreNotFound(c.Typed.CoreV1().Namespaces().Delete(ctx, name, metav1.DeleteOptions{})))
	return errors.Join(errs...)
}

// purge deletes all objects, even those that a test left with a finalizer.
func purge(ctx context.Context, objects dynamic.ResourceInterface) error {
	if err := objects.DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}); err != nil {
		return err
	}
	left, err := objects.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, object := range left.Items {
		_, err := objects.Patch(ctx, object.GetName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
		if ignoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// cleanUp runs remove after the test, by when the test's own context has ended.
func cleanUp(t testing.TB, remove func(context.Context) error) {
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
		defer cancel()
		if err := remove(ctx); err != nil {
			t.Errorf("cleaning up: %v", err)
		}
	})
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
