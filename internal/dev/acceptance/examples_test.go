package acceptance

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/catalog"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var (
	examplesFolder = os.DirFS("../../../examples")
	// The examples name whichever registry namespace main.go sets, and the tests' mirror has one.
	exampleSource = regexp.MustCompile(`"[a-z0-9-]+/kubecr"`)
	// What a run in the example's own folder leaves there belongs to another cluster.
	exampleLeftovers = regexp.MustCompile(`^\.|\.tfstate|\.tfvars|override\.tf`)
)

func TestTheWorkflowProjectExample(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := exampleWorkspace(t, "workflow-project")
	w.applyExample(shared, p.namespace)
	p.holdsProject(w, "shipping", "shipping", "schemas/parcel.json", "specs/carrier.yaml")
	contains(t, toJSON(t, p.configMap("shipping-props").get("data")), "carrier_yaml.url=https://carrier.example.com")
	equalJSON(t, p.secretValues("shipping-secrets"), `{"carrier_token": "not-a-real-token"}`)
	w.destroy()
	p.hasCompanions()
}

func TestTheEventDrivenExample(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	exampleWorkspace(t, "event-driven").applyExample(shared, namespace)
	checkout := objectIn(t, shared, sonataflow.Kind, namespace, "checkout")
	equalJSON(t, checkout.get("spec", "sources"), `[
		{"eventType": "shop.order.placed", "ref": {"apiVersion": "eventing.knative.dev/v1", "kind": "Broker", "name": "orders"}},
		{"eventType": "shop.payment.received", "ref": {"apiVersion": "eventing.knative.dev/v1", "kind": "Broker", "name": "payments"}}]`)
	equalJSON(t, checkout.get("spec", "sink", "ref", "name"), `"orders"`)
	equalJSON(t, tree.Get(tree.At[[]any](checkout.read(), "spec", "flow", "states")[0], "onEvents"),
		`[{"eventRefs": ["orderPlaced"], "eventDataFilter": {"toStateData": "${ .order }"}}]`)
}

// They take turns on a cluster of their own, because there is only one SyncerService.
func TestTheExamplesWithASyncerService(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	syncer := func(t *testing.T) object { return objectIn(t, c, syncerservice.Kind, "", syncerservice.Kind.OnlyName) }

	t.Run("the quickstart creates one object of each kind", func(t *testing.T) {
		w := exampleWorkspace(t, "quickstart")
		contains(t, w.applyExample(c, c.Namespace(t)), "3 added")
		w.destroy()
	})

	t.Run("the fleet lists its healthy clusters", func(t *testing.T) {
		namespace := c.Namespace(t)
		w := exampleWorkspace(t, "fleet")
		w.applyExample(c, namespace)
		equalJSON(t, w.tree("output", "-json", "healthy_clusters"), `{"eu1": "https://eu1.example.com", "us1": "https://us1.example.com"}`)
		equalJSON(t, syncer(t).get("spec", "config", "nodeSelector"), `{"node-role.kubernetes.io/infra": ""}`)

		w.write("fleet.auto.tfvars", fmt.Sprintf(`clusters = { eu2 = { server = "https://eu2.example.com", region = "eu-west-1", ca_certificate = %q } }`, c.Config.CAData))
		contains(t, w.apply(), "0 added, 1 changed, 2 destroyed", `"eu2" = "https://eu2.example.com"`)
		equalJSON(t, objectIn(t, c, clusterprofile.Kind, namespace, "eu2").get("status", "accessProviders"), `[{"name": "secretreader", "cluster": {
			"server": "https://eu2.example.com", "certificate-authority-data": "`+base64.StdEncoding.EncodeToString(c.Config.CAData)+`",
			"extensions": [{"name": "client.authentication.k8s.io/exec", "extension": {"clusterName": "eu2"}}]}}]`)
		w.destroy()
	})

	t.Run("the resource pages apply, and import in each way that they show", func(t *testing.T) {
		for _, name := range []string{"workflows", "fleet"} {
			if _, err := c.Typed.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}); err != nil {
				t.Fatal(err)
			}
		}
		w := exampleWorkspace(t)
		w.configure(exampleText(t, "provider/provider.tf") + resourceExamples(t, "resource.tf"))
		w.write("greeting.sw.yaml", exampleText(t, "resources/kubecr_sonataflow/greeting.sw.yaml"))
		w.env = append(w.env, "HOME="+homeWithStaging(t, c), "TF_VAR_eu1_ca_certificate="+string(c.Config.CAData))
		w.validateAndApply()
		equalJSON(t, syncer(t).get("spec", "config", "priorityClassName"), `"system-cluster-critical"`)

		w.remove("terraform.tfstate")
		for command := range strings.Lines(resourceExamples(t, "import.sh")) {
			w.must(strings.Fields(command)[1:]...)
		}
		w.plansNothing()

		files := []string{"import-by-string-id.tf"}
		if !isOpenTofu() {
			files = append(files, "import-by-identity.tf")
		}
		for _, file := range files {
			w.remove("terraform.tfstate")
			w.write("import.tf", resourceExamples(t, file))
			contains(t, w.apply(), fmt.Sprintf("%d imported, 0 added, 0 changed", len(catalog.All)))
		}
	})
}

func TestTheExecPluginExample(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	token := shared.User(t, namespace, testcluster.Allow("sonataflows.sonataflow.org", "get", "create")).Token(t)
	w := exampleWorkspace(t, "provider/exec")
	w.write("bin/aws", fmt.Sprintf(`#!/bin/sh
[ "$*" = "eks get-token --cluster-name shop" ] &&
echo '{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": {"token": %q}}'
`, token.Config.BearerToken))
	if err := os.Chmod(filepath.Join(w.dir, "bin", "aws"), 0o700); err != nil { //nolint:gosec // It is a program.
		t.Fatal(err)
	}
	eks, err := json.Marshal(map[string]string{"name": "shop", "endpoint": shared.Config.Host, "ca_data": base64.StdEncoding.EncodeToString(shared.Config.CAData)})
	if err != nil {
		t.Fatal(err)
	}
	w.env = append(w.env, "TF_VAR_cluster="+string(eks), "PATH="+filepath.Join(w.dir, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	w.configure(workflowBlock(namespace, "orders", greeting("hello"), ""))
	contains(t, w.validateAndApply(), "1 added")
}

// exampleWorkspace returns a workspace with a copy of the examples' folders, whose provider waits for no operator.
func exampleWorkspace(t *testing.T, folders ...string) *workspace {
	t.Helper()
	return copiedWorkspace(t, examplesFolder, folders...)
}

func copiedWorkspace(t *testing.T, from fs.FS, folders ...string) *workspace {
	t.Helper()
	w := newWorkspace(t, "")
	w.remove("versions.tf")
	w.write("override.tf", `provider "kubecr" { wait_for_ready = false }`)
	for _, folder := range folders {
		err := fs.WalkDir(from, folder, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && exampleLeftovers.MatchString(entry.Name()):
				return fs.SkipDir
			case !entry.IsDir() && !exampleLeftovers.MatchString(entry.Name()):
				w.write(strings.TrimPrefix(path, folder), configurationIn(t, from, path))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		w.must("init")
	}
	return w
}

func exampleText(t *testing.T, path string) string {
	t.Helper()
	return configurationIn(t, examplesFolder, path)
}

func configurationIn(t *testing.T, folder fs.FS, path string) string {
	t.Helper()
	text, err := fs.ReadFile(folder, path)
	if err != nil {
		t.Fatal(err)
	}
	return exampleSource.ReplaceAllString(string(text), `"kubecr/kubecr"`)
}

// resourceExamples joins every resource's example file of one name.
func resourceExamples(t *testing.T, name string) string {
	t.Helper()
	var all strings.Builder
	for _, k := range catalog.All {
		all.WriteString(exampleText(t, "resources/kubecr_"+k.TypeName+"/"+name))
	}
	return all.String()
}

// homeWithStaging returns a home folder whose kubeconfig reaches c only through the context "staging".
func homeWithStaging(t *testing.T, c *testcluster.Cluster) string {
	t.Helper()
	home := t.TempDir()
	config, err := clientcmd.LoadFromFile(c.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	config.Contexts["staging"], config.CurrentContext = config.Contexts[config.CurrentContext], ""
	if err := clientcmd.WriteToFile(*config, filepath.Join(home, ".kube", "config")); err != nil {
		t.Fatal(err)
	}
	return home
}

func (w *workspace) remove(name string) {
	w.t.Helper()
	if err := os.Remove(filepath.Join(w.dir, name)); err != nil {
		w.t.Fatal(err)
	}
}

// aimAt sets the two variables that every example has.
func (w *workspace) aimAt(c *testcluster.Cluster, namespace string) {
	w.t.Helper()
	w.write("terraform.tfvars", fmt.Sprintf("kubeconfig = %q\nnamespace = %q\n", c.Kubeconfig, namespace))
}

func (w *workspace) applyExample(c *testcluster.Cluster, namespace string) string {
	w.t.Helper()
	w.aimAt(c, namespace)
	return w.validateAndApply()
}

// validateAndApply also requires that nothing warns, and that the next plan is empty.
func (w *workspace) validateAndApply() string {
	w.t.Helper()
	output := w.must("validate") + w.apply() + w.plansNothing()
	lacks(w.t, output, "Warning")
	return output
}
