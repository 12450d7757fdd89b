package acceptance

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// unhurried polls often and has no limit that a busy machine could reach.
func unhurried() *engine.Timing {
	const long = 2 * time.Minute
	return &engine.Timing{
		Timing: cluster.Timing{Attempt: long, Patience: long, Poll: 100 * time.Millisecond},
		Wait:   readiness.Timing{Operator: long, Stuck: long, Heal: long, Report: long, Settle: 500 * time.Millisecond},
	}
}

// proxied is a namespace that the provider reaches through a proxy.
type proxied struct {
	*faultproxy.Proxy
	t          *testing.T
	cluster    *testcluster.Cluster
	namespace  string
	kubeconfig string
	// unfinished holds a check for each script.
	unfinished []func()
}

func newProxied(t *testing.T, c *testcluster.Cluster) *proxied {
	proxy := faultproxy.New(t, c.Config)
	return &proxied{Proxy: proxy, t: t, cluster: c, namespace: c.Namespace(t), kubeconfig: testcluster.TempKubeconfig(t, proxy.Config())}
}

// provider leaves wait_for_ready at its default.
func (p *proxied) provider() string {
	return "provider \"kubecr\" {\n  config_path = \"" + p.kubeconfig + "\"\n}\n"
}

// actAs makes the provider's kubeconfig hold a user's token.
func (p *proxied) actAs(token *testcluster.Token) {
	config := p.Config()
	config.BearerToken = token.Config.BearerToken
	noError(p.t, testcluster.WriteKubeconfig(p.kubeconfig, config))
}

func (p *proxied) workflow(name string) object {
	return objectIn(p.t, p.cluster, sonataflow.Kind, p.namespace, name)
}

func (p *proxied) profile(name string) object {
	return objectIn(p.t, p.cluster, clusterprofile.Kind, p.namespace, name)
}

// callOf returns the name of the object that a request reads or writes, and the request as
// "PATCH clusterprofiles/status". Both are empty for lists, watches and dry runs.
func callOf(r faultproxy.Request) (name, call string) {
	path := strings.Split(r.Path, "/")
	if path[1] == "api" {
		path = slices.Insert(path, 2, "") // The core group has no name.
	}
	if len(path) < 5 || r.IsDryRun() {
		return "", ""
	}
	if path = path[4:]; path[0] == "namespaces" {
		path = path[2:]
	}
	call = r.Method + " " + path[0]
	switch {
	case r.Method == http.MethodPost:
		var body any
		_ = json.Unmarshal(r.Body, &body) // Without a name the request is nobody's.
		return tree.At[string](body, "metadata", "name"), call
	case len(path) == 1:
		return "", ""
	case len(path) == 3:
		call += "/" + path[2]
	}
	return path[1], call
}

// calling picks the requests about one object whose call begins with prefix.
func calling(name, prefix string) faultproxy.Predicate {
	return func(r faultproxy.Request) bool {
		about, call := callOf(r)
		return about == name && strings.HasPrefix(call, prefix)
	}
}

// profiles returns a resource with the same body for each name.
func (p *proxied) profiles(body string, names ...string) string {
	var blocks strings.Builder
	for _, name := range names {
		blocks.WriteString(profileBlock(p.namespace, name, body))
	}
	return blocks.String()
}

// holdsExactly fails the test unless the state and the namespace have the same objects, and so many.
func (p *proxied) holdsExactly(w *workspace, count int) {
	p.t.Helper()
	inState := map[string]string{}
	for address, attributes := range w.state() {
		inState[tree.At[string](attributes, "uid")] = address
	}
	live := p.objects()
	if len(inState) != count || len(live) != count {
		p.t.Errorf("the state has %d objects and the cluster %d, want %d", len(inState), len(live), count)
	}
	for _, object := range live {
		if inState[cluster.UID(object)] == "" {
			p.t.Errorf("%v is not in state", tree.Get(object, "metadata", "name"))
		}
	}
}

// objects returns the namespace's workflows and profiles.
func (p *proxied) objects() []kind.Object {
	p.t.Helper()
	var objects []kind.Object
	for _, o := range []object{p.workflow(""), p.profile("")} {
		list, err := o.client.List(p.t.Context(), metav1.ListOptions{})
		noError(p.t, err)
		for _, item := range list.Items {
			objects = append(objects, item.Object)
		}
	}
	return objects
}

// allAt fails the test unless each object holds a version of versionedWorkflow or versionedProfile.
func (p *proxied) allAt(version string) {
	p.t.Helper()
	for _, object := range p.objects() {
		got := []any{tree.Get(object, "spec", "displayName"), tree.Get(object, "status", "version", "kubernetes")}
		if object["kind"] == sonataflow.Kind.Name {
			got = []any{tree.Get(object, "metadata", "labels", "version"), tree.Get(object, "spec", "podTemplate", "container", "image")}
		}
		if got[0] != version || got[1] != version {
			p.t.Errorf("%v holds %v, want %s", tree.Get(object, "metadata", "name"), got, version)
		}
	}
}

// versionedWorkflow and versionedProfile are arguments that put a version in two sections of an object.
func versionedWorkflow(version string) string {
	return fmt.Sprintf("labels = { version = %q }\npod_template = { container = { image = %[1]q } }\n", version)
}

func versionedProfile(version string) string {
	return fmt.Sprintf("display_name = %q\nkubernetes_version = %[1]q\n", version)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits for what the server does a moment after a write, such as to enforce a new policy.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	if wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, 2*time.Minute, true, func(context.Context) (bool, error) { return happened(), nil }) != nil {
		t.Fatalf("waited in vain for %s", what)
	}
}
