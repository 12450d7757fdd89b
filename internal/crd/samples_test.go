package crd

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var (
	workflowSpec  = Load(schema.GroupVersionKind{Group: "sonataflow.org", Version: "v1alpha08", Kind: "SonataFlow"}, "spec")
	podTemplate   = workflowSpec.Properties["podTemplate"]
	container     = podTemplate.Properties["container"]
	syncerSpec    = Load(schema.GroupVersionKind{Group: "operator.tekton.dev", Version: "v1alpha1", Kind: "SyncerService"}, "spec")
	profileStatus = Load(schema.GroupVersionKind{Group: "multicluster.x-k8s.io", Version: "v1alpha1", Kind: "ClusterProfile"}, "status")
)

// parse reads YAML, in which the string "?" stands for an unknown value.
func parse(t *testing.T, text string) any {
	t.Helper()
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return tree.MapLeaves(value, func(leaf any) any {
		if leaf == "?" {
			return tree.Unknown{}
		}
		return leaf
	})
}

func samePath(path tree.Path) tree.Path { return path }

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if wanted := parse(t, want); !tree.Equal(got, wanted) {
		t.Errorf("got  %s\nwant %s", tree.JSON(got), tree.JSON(wanted))
	}
}
