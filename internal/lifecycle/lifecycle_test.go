package lifecycle_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func configMap(data cluster.Object) cluster.Object {
	return cluster.Object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": cluster.Object{"name": "settings"}, "data": data}
}

func TestAnObjectOfTheCoreGroupWithNoSpec(t *testing.T) {
	testcluster.SkipWithoutServer(t)
	c := testcluster.Private(t)
	proxy := faultproxy.New(t, c.Config)
	object := lifecycle.Object{
		Client: cluster.New(cluster.Connection{ConfigPaths: []string{testcluster.TempKubeconfig(t, proxy.Config())}},
			cluster.Options{FieldManager: "test", Timing: cluster.DefaultTiming}),
		Ref:    cluster.Ref{Resource: schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}, Namespace: c.Namespace(t), Name: "settings"},
		Schema: crd.Object(map[string]*crd.Schema{"data": crd.StringMap()}),
	}
	first := configMap(cluster.Object{"kept": "1", "edited": "1", "removed": "1"})
	uid, _, err := object.Create(t.Context(), first)
	if err != nil {
		t.Fatal(err)
	}
	update := func(t *testing.T, prior, want cluster.Object, data string) {
		t.Helper()
		written, err := object.Update(t.Context(), lifecycle.Change{UID: uid, Prior: prior, Want: want})
		if got := tree.JSON(written.After["data"]); err != nil || got != data || written.Altered != nil {
			t.Fatalf("got %s, altered at %v (%v), want %s", got, written.Altered, err, data)
		}
	}

	t.Run("a second create does not adopt it", func(t *testing.T) {
		if other, _, err := object.Create(t.Context(), first); other != "" || !errors.Is(err, cluster.ErrExists) {
			t.Errorf("got %q, %v", other, err)
		}
	})
	t.Run("an update patches our data and leaves another writer's", func(t *testing.T) {
		update(t, nil, configMap(cluster.Object{"theirs": "1"}), `{"edited":"1","kept":"1","removed":"1","theirs":"1"}`)
		update(t, first, configMap(cluster.Object{"kept": "1", "edited": "2"}), `{"edited":"2","kept":"1","theirs":"1"}`)
	})
	t.Run("another server's 404 does not count as a delete", func(t *testing.T) {
		defer proxy.Inject(func(r faultproxy.Request) bool { return strings.Contains(r.Path, "/namespaces/") },
			faultproxy.Respond(http.StatusNotFound, "text/plain", "404 page not found")).Remove()
		if _, err := object.Delete(t.Context(), uid); err == nil || cluster.IsGone(err) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("a delete takes only the object with the UID", func(t *testing.T) {
		if _, err := object.Delete(t.Context(), "another"); !errors.Is(err, cluster.ErrReplaced) {
			t.Errorf("with another UID: %v", err)
		}
		if _, err := object.Delete(t.Context(), uid); err != nil {
			t.Fatal(err)
		}
		if _, err := object.Read(t.Context(), uid); !errors.Is(err, cluster.ErrNotFound) {
			t.Errorf("afterwards: %v", err)
		}
	})
}
