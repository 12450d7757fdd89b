package cluster_test

import (
	"context"
	"errors"
	"log"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var profiles = schema.GroupVersionResource{Group: "multicluster.x-k8s.io", Version: "v1alpha1", Resource: "clusterprofiles"}

var (
	patient = cluster.Timing{Attempt: time.Minute, Patience: time.Minute, Poll: 50 * time.Millisecond}
	// impatient makes the fewest attempts.
	impatient = cluster.Timing{Attempt: time.Minute, Poll: 50 * time.Millisecond}
)

// server is started by the first test that needs it.
var server *testcluster.Cluster

func TestMain(m *testing.M) {
	m.Run()
	if server != nil {
		if err := server.Close(); err != nil {
			log.Fatal(err)
		}
	}
}

// bed is a namespace, with a client that reaches it through a proxy and another that does not.
type bed struct {
	t             *testing.T
	namespace     string
	proxy         *faultproxy.Proxy
	client, other *cluster.Client
}

func newBed(t *testing.T, timing cluster.Timing) *bed {
	t.Helper()
	testcluster.SkipWithoutServer(t)
	if server == nil {
		var err error
		server, err = testcluster.Start(context.WithoutCancel(t.Context()), testcluster.Options{CRDs: definition.Definitions(definition.Newest)})
		wantError(t, err, nil)
	}
	proxy := faultproxy.New(t, server.Config)
	return &bed{t: t, namespace: server.Namespace(t), proxy: proxy, client: clientFor(t, proxy.Config(), timing), other: clientFor(t, server.Config, patient)}
}

func clientFor(t *testing.T, config *rest.Config, timing cluster.Timing) *cluster.Client {
	connection := cluster.Connection{ConfigPaths: []string{testcluster.TempKubeconfig(t, config)}}
	return cluster.New(connection, cluster.Options{FieldManager: "test", Timing: timing})
}

func (b *bed) ref(name string) cluster.Ref {
	return cluster.Ref{Resource: profiles, Namespace: b.namespace, Name: name}
}

func profile(name string) cluster.Object {
	return cluster.Object{
		"apiVersion": profiles.GroupVersion().String(), "kind": "ClusterProfile",
		"metadata": cluster.Object{"name": name},
		"spec":     cluster.Object{"clusterManager": cluster.Object{"name": "test"}},
	}
}

// seed creates an object behind the client's back.
func (b *bed) seed(name string) cluster.Object {
	b.t.Helper()
	created, err := b.other.Create(b.t.Context(), b.ref(name), profile(name), "seed")
	wantError(b.t, err, nil)
	return created
}

// setting is the change that puts value under keys.
func (b *bed) setting(name string, value any, keys ...string) cluster.Change {
	return cluster.Change{Ref: b.ref(name), Target: func(live cluster.Object) cluster.Object { return tree.With(live, value, keys...) }}
}

func (b *bed) rename(client *cluster.Client, name, displayName string) cluster.Object {
	b.t.Helper()
	outcome, err := client.Update(b.t.Context(), b.setting(name, displayName, "spec", "displayName"))
	wantError(b.t, err, nil)
	return outcome.After
}

func (b *bed) wantRequests(want int) {
	b.t.Helper()
	if got := b.proxy.Requests(); len(got) != want {
		b.t.Errorf("got %d requests, want %d: %v", len(got), want, got)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

func wantDisplayName(t *testing.T, object cluster.Object, want string) {
	t.Helper()
	if got := tree.At[string](object, "spec", "displayName"); got != want {
		t.Errorf("got the display name %q, want %q", got, want)
	}
}
