package testcluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

// SharedDirVariable names a folder of third-party test data, which the repository does not hold.
const SharedDirVariable = "KUBECR_SHARED_DIR"

// UpstreamCRDs returns the operators' own CRDs from SharedDirVariable, and skips the test without it.
func UpstreamCRDs(t testing.TB) [][]byte {
	t.Helper()
	dir := os.Getenv(SharedDirVariable)
	if dir == "" {
		t.Skipf("%s is not set", SharedDirVariable)
	}
	files, err := filepath.Glob(filepath.Join(dir, "upstream", "*"))
	must(t, err)
	files = append(files, filepath.Join(dir, "newest", "sonataflowplatform.crd.yaml"), filepath.Join(dir, "newest", "sonataflowclusterplatform.crd.yaml"))

	crds := make([][]byte, len(files))
	for i, file := range files {
		crds[i], err = os.ReadFile(file)
		must(t, err)
	}
	return crds
}

// InstallCRDs creates the CRDs that the cluster lacks, and returns when all of them are served.
func (c *Cluster) InstallCRDs(ctx context.Context, crds ...[]byte) error {
	definitions, err := parseDefinitions(crds)
	if err != nil {
		return err
	}
	return c.installMissing(ctx, definitions)
}

// RemoveCRDs deletes CRDs with all of their objects, and returns when none of them is served.
func (c *Cluster) RemoveCRDs(ctx context.Context, crds ...[]byte) error {
	if !c.Ours() {
		return errNotOurs
	}
	definitions, err := parseDefinitions(crds)
	if err != nil {
		return err
	}
	client, err := apiextensions.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	for _, crd := range definitions {
		if err := client.CustomResourceDefinitions().Delete(ctx, crd.Name, metav1.DeleteOptions{}); err != nil {
			return fmt.Errorf("removing CRD %s: %w", crd.Name, err)
		}
	}
	return c.awaitServed(ctx, definitions, false)
}

func (c *Cluster) installMissing(ctx context.Context, definitions []definition) error {
	client, err := apiextensions.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	for _, crd := range definitions {
		_, err := client.CustomResourceDefinitions().Create(ctx, &crd.CustomResourceDefinition, metav1.CreateOptions{})
		if err != nil && !apierrors.IsAlreadyExists(err) {
			return fmt.Errorf("installing CRD %s: %w", crd.Name, err)
		}
	}
	return c.awaitServed(ctx, definitions, true)
}

// awaitServed waits for the resources and for discovery, which follows a moment later.
func (c *Cluster) awaitServed(ctx context.Context, definitions []definition, want bool) error {
	for _, crd := range definitions {
		resource := crd.resource()
		err := eventually(ctx, fmt.Sprintf("%s is served: %t", crd.Name, want), func(ctx context.Context) (bool, error) {
			_, listErr := c.Dynamic.Resource(resource).List(ctx, metav1.ListOptions{Limit: 1})
			if want {
				return listErr == nil && c.discovers(resource), nil
			}
			return apierrors.IsNotFound(listErr) && !c.discovers(resource), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) discovers(resource schema.GroupVersionResource) bool {
	_, lists, _ := c.Typed.Discovery().ServerGroupsAndResources() // a partial answer will do
	for _, list := range lists {
		for _, served := range list.APIResources {
			if list.GroupVersion == resource.GroupVersion().String() && served.Name == resource.Resource {
				return true
			}
		}
	}
	return false
}

type definition struct {
	apiextensionsv1.CustomResourceDefinition `json:",inline"`
}

func parseDefinitions(crds [][]byte) ([]definition, error) {
	definitions := make([]definition, len(crds))
	for i, crd := range crds {
		if err := yaml.Unmarshal(crd, &definitions[i]); err != nil {
			return nil, fmt.Errorf("reading CRD %d: %w", i+1, err)
		}
	}
	return definitions, nil
}

func (d *definition) resource() schema.GroupVersionResource {
	resource := schema.GroupVersionResource{Group: d.Spec.Group, Resource: d.Spec.Names.Plural}
	for _, version := range d.Spec.Versions {
		if version.Storage {
			resource.Version = version.Name
		}
	}
	return resource
}

func (d *definition) namespaced() bool {
	return d.Spec.Scope == apiextensionsv1.NamespaceScoped
}
