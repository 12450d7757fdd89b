package acceptance

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// listBlock is a data source for many objects, and an output of the same name with its items.
func listBlock(k *kind.Kind, name string, arguments ...string) string {
	return fmt.Sprintf("data \"kubecr_%[1]s\" %[2]q {\n%[3]s\n}\noutput %[2]q { value = data.kubecr_%[1]s.%[2]s.items }\n",
		k.ListTypeName, name, strings.Join(arguments, "\n"))
}

func listedIDs(items any) []string {
	var ids []string
	for _, item := range tree.At[[]any](items) {
		ids = append(ids, tree.At[string](item, "id"))
	}
	return ids
}

func TestADataSourceListsTheObjectsThatMatch(t *testing.T) {
	t.Parallel()
	namespaces := []string{shared.Namespace(t), shared.Namespace(t)}
	slices.Sort(namespaces)
	first, second := namespaces[0], namespaces[1]
	// The label keeps other tests' objects out of a list of all namespaces.
	labelled := fmt.Sprintf("metadata: {labels: {test: %s, team: %%s}}\n", first)
	workflow := func(namespace, name, team, status string) {
		existing(t, shared, sonataflow.Kind, namespace, name, fmt.Sprintf(labelled, team)+"spec: {"+existingFlow+"}\n"+status)
	}
	workflow(second, "a", "shop", "")
	workflow(first, "c", "bank", "")
	workflow(first, "b", "shop", `status: {endpoint: "http://b", conditions: [{type: Running, status: "True"}]}`)
	profile := func(name, manager, healthy, region string) {
		existing(t, shared, clusterprofile.Kind, first, name, fmt.Sprintf(`
spec: {clusterManager: {name: %s}}
status:
  conditions: [{type: ControlPlaneHealthy, status: %q, reason: Probed, message: "", lastTransitionTime: "2026-01-02T03:04:05Z"}]
  properties: [{name: region, value: %s}, {name: tier, value: prod}]
  accessProviders: [{name: eks, cluster: {server: "https://%s.example.com"}}]`, manager, healthy, region, name))
	}
	profile("eu1", "fleet", "True", "eu")
	profile("eu2", "ocm", "False", "eu")
	profile("us1", "fleet", "True", "us")
	existing(t, shared, clusterprofile.Kind, first, "new", "spec: {clusterManager: {name: ocm}}")

	inFirst := fmt.Sprintf("namespace = %q", first)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+
		listBlock(sonataflow.Kind, "everywhere", fmt.Sprintf(`label_selector = "test=%s"`, first))+
		listBlock(sonataflow.Kind, "selected", inFirst, `label_selector = "team in (shop)"`)+
		listBlock(sonataflow.Kind, "none", inFirst, `label_selector = "!team"`)+
		listBlock(clusterprofile.Kind, "managed", inFirst, `cluster_manager = "ocm"`)+
		listBlock(clusterprofile.Kind, "unhealthy", inFirst, `healthy = false`)+
		listBlock(clusterprofile.Kind, "european", inFirst, `properties = { region = "eu", tier = "prod" }`)+
		listBlock(clusterprofile.Kind, "usable", inFirst, `healthy = true`, `properties = { region = "eu" }`)+`
resource "terraform_data" "each" {
  for_each = { for profile in data.kubecr_cluster_profiles.usable.items : profile.name => profile }
  input    = each.value.access[0].host
}
output "hosts" { value = { for name, data in terraform_data.each : name => data.output } }`)
	lists := w.appliedOutputs()
	for name, want := range map[string][]string{
		"everywhere": {first + "/b", first + "/c", second + "/a"},
		"selected":   {first + "/b"},
		"managed":    {first + "/eu2", first + "/new"},
		"unhealthy":  {first + "/eu2", first + "/new"},
		"european":   {first + "/eu1", first + "/eu2"},
	} {
		if got := listedIDs(lists[name]); !slices.Equal(got, want) {
			t.Fatalf("%s lists %v, want %v", name, got, want)
		}
	}
	hasAttributes(t, lists, "none: []\nhosts: {eu1: 'https://eu1.example.com'}")
	item := tree.At[[]any](lists, "selected")[0]
	hasAttributes(t, item, fmt.Sprintf("name: b\nnamespace: %[1]s\nlabels: {test: %[1]s, team: shop}\nready: true", first))
	hasAttributes(t, tree.Get(item, "status"), "endpoint: http://b")

	w.configure(providerBlock(shared.Kubeconfig) + listBlock(sonataflow.Kind, "bad", `label_selector = "team in shop"`, `namespace = ""`))
	contains(t, w.fails("validate"), "label_selector is not a label selector", "namespace is not a namespace's name")
}

func TestAListIsReadInPages(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	var want []string
	for i := range 503 {
		name := fmt.Sprintf("c%04d", i)
		existing(t, shared, clusterprofile.Kind, namespace, name, "spec: {clusterManager: {name: fleet}}")
		want = append(want, namespace+"/"+name)
	}
	proxy := faultproxy.New(t, shared.Config)
	w := newWorkspace(t, providerBlock(testcluster.TempKubeconfig(t, proxy.Config()))+fmt.Sprintf(`
data "kubecr_cluster_profiles" "all" { namespace = %q }
output "all" { value = [for item in data.kubecr_cluster_profiles.all.items : { id = item.id }] }`, namespace))

	// A snapshot that expires between pages comes with the token for a newer one.
	continues := func(r faultproxy.Request) bool { return r.Query.Has("continue") }
	expired := proxy.Inject(faultproxy.Nth(1, continues), func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		gone := apierrors.NewResourceExpired("too old")
		gone.ErrStatus.Continue = r.URL.Query().Get("continue")
		faultproxy.Refuse(gone)(w, r, server)
	})
	if got := listedIDs(w.appliedOutputs()["all"]); !slices.Equal(got, want) {
		t.Errorf("got %d items, want %d in order", len(got), len(want))
	}
	if requests := proxy.Requests(); expired.Hits() != 1 || len(requests) != 3 {
		t.Errorf("want two pages and one expiry, got %v", requests)
	}

	if isOpenTofu() {
		return
	}
	for limit, count := range map[string]int{"": 100, "limit = 1000": len(want)} {
		w.write("all.tfquery.hcl", queryBlock(clusterprofile.Kind, limit, fmt.Sprintf("namespace = %q", namespace)))
		if got := strings.Count(w.must("query"), namespace+"/"); got != count {
			t.Errorf("a query with %q finds %d objects, want %d", limit, got, count)
		}
	}
}

// withoutSchemas returns the CRDs as a fork might have them, which store any spec and any status.
func withoutSchemas(t *testing.T) [][]byte {
	t.Helper()
	var crds [][]byte
	for _, text := range definition.Definitions(definition.Oldest) {
		crd := fromYAML(t, string(text))
		for _, version := range tree.At[[]any](crd, "spec", "versions") {
			tree.At[map[string]any](version, "schema")["openAPIV3Schema"] = map[string]any{"type": "object", "x-kubernetes-preserve-unknown-fields": true}
		}
		crds = append(crds, []byte(toJSON(t, crd)))
	}
	return crds
}

func TestAMalformedObjectFailsNoRead(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, withoutSchemas(t)...)
	config := []string{providerBlock(c.Kubeconfig)}
	malformed := map[*kind.Kind][]string{
		sonataflow.Kind: {
			"spec: {" + existingFlow + "}\nstatus: {conditions: [{type: Running, status: 'True'}]}",
			"spec: 1\nstatus: [1]",
			"spec: {flow: text, podTemplate: [], persistence: 1, sources: [1, null], sink: {uri: {}}}\nstatus: {conditions: 1, endpoint: {}, observedGeneration: x, flowCRC: 0.5}",
			"spec: {flow: {start: [], functions: file.json, states: [1, null, {type: {}, actions: {}, end: 'true'}]}}\nstatus: {conditions: [null, 1, {type: 1}]}",
		},
		clusterprofile.Kind: {
			"spec: {clusterManager: {name: fleet}}\nstatus: {conditions: [{type: ControlPlaneHealthy, status: 'True'}]}",
			"spec: {clusterManager: fleet}\nstatus: {properties: {region: eu}, version: 1, accessProviders: x}",
			"spec: {clusterManager: {name: {}}}\nstatus: {properties: [1, {name: 1}, {name: region, value: {}}], conditions: [{reason: {}, message: []}]}",
			"spec: {}\nstatus: {accessProviders: [null, {name: 1, cluster: {server: 1, certificate-authority-data: '!', extensions: [1]}}]}",
		},
	}
	for k, contents := range malformed {
		config = append(config, listBlock(k, k.ListTypeName))
		for i, content := range contents {
			name := fmt.Sprintf("%s%d", strings.ToLower(k.Name), i)
			existing(t, c, k, "default", name, content)
			config = append(config, lookupBlock(k, "default", name))
		}
	}
	w := newWorkspace(t, strings.Join(config, "")+listBlock(clusterprofile.Kind, "filtered", `properties = { region = "eu" }`, `cluster_manager = "fleet"`))
	lists := w.appliedOutputs()
	equalJSON(t, lists["filtered"], "[]")
	for k := range malformed {
		var ready []any
		for _, item := range tree.At[[]any](lists, k.ListTypeName) {
			ready = append(ready, tree.Get(item, "ready"))
		}
		equalJSON(t, ready, "[true, false, false, false]")
	}
	if !isOpenTofu() {
		w.write("all.tfquery.hcl", queryBlock(sonataflow.Kind, "include_resource = true", "")+queryBlock(clusterprofile.Kind, "include_resource = true", ""))
		contains(t, w.must("query"), "default/sonataflow1", "default/sonataflow3", "default/clusterprofile1", "default/clusterprofile3")
	}
}
