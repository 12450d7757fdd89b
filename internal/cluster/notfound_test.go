package cluster_test

import (
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

func TestOnlyTheAPIServerSaysThatAnObjectIsGone(t *testing.T) {
	plain404 := faultproxy.Respond(http.StatusNotFound, "text/plain", "404 page not found")
	objects := func(r faultproxy.Request) bool { return strings.Contains(r.Path, "/namespaces/") }
	for name, test := range map[string]struct {
		when  faultproxy.Predicate
		fault faultproxy.Fault
	}{
		"not another Go server":                {faultproxy.Any, plain404},
		"not a web page":                       {faultproxy.Any, faultproxy.Respond(http.StatusNotFound, "text/html", "<h1>Not Found</h1>")},
		"not another API":                      {faultproxy.Any, faultproxy.Respond(http.StatusNotFound, "application/json", `{"message": "Not Found"}`)},
		"not a gateway that hides some paths":  {objects, plain404},
		"not a gateway that lacks the cluster": {faultproxy.Any, faultproxy.Refuse(apierrors.NewNotFound(schema.GroupResource{Resource: "clusters"}, "eu1"))},
		"not a login page":                     {faultproxy.Any, faultproxy.Respond(http.StatusOK, "text/html", "<h1>Log in</h1>")},
		"not a 200 with something else":        {faultproxy.Any, faultproxy.Respond(http.StatusOK, "application/json", `{"apiVersion": "v1", "kind": "Status", "status": "Failure"}`)},
		"not a 403":                            {faultproxy.Any, denied},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBed(t, impatient)
			uid := cluster.UID(b.seed("eu1"))
			b.proxy.Inject(test.when, test.fault)
			if _, err := b.client.Recent(t.Context(), b.ref("eu1")); err == nil || cluster.IsGone(err) {
				t.Errorf("a read gives %v", err)
			}
			if gone, err := b.client.Delete(t.Context(), b.ref("eu1"), uid); gone || err == nil {
				t.Errorf("a delete gives %t, %v", gone, err)
			}
		})
	}
}

func TestA404NamesWhatIsMissing(t *testing.T) {
	b := newBed(t, impatient)
	for name, test := range map[string]struct {
		resource schema.GroupVersionResource
		want     error
	}{
		"the object":                   {profiles, cluster.ErrNotFound},
		"the CRD and its group":        {schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "widgets"}, cluster.ErrNoCRD},
		"the CRD in a group of others": {profiles.GroupVersion().WithResource("widgets"), cluster.ErrNoCRD},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := b.client.Get(t.Context(), cluster.Ref{Resource: test.resource, Namespace: b.namespace, Name: "eu1"})
			wantError(t, err, test.want)
		})
	}
	t.Run("the namespace", func(t *testing.T) {
		_, err := b.client.Create(t.Context(), cluster.Ref{Resource: profiles, Namespace: "nowhere", Name: "eu1"}, profile("eu1"), "mark")
		wantError(t, err, cluster.ErrNoNamespace)
	})
	t.Run("the version, whose objects are not gone", func(t *testing.T) {
		ref := b.ref("eu1")
		ref.Resource.Version = "v0"
		if _, err := b.client.Get(t.Context(), ref); err == nil || cluster.IsGone(err) || !strings.Contains(err.Error(), "only as [v1alpha1]") {
			t.Errorf("got %v", err)
		}
	})
}
