package acceptance

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/catalog"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterplatform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// examplesMatching joins the example files that match a pattern, of which there must be count.
func examplesMatching(t *testing.T, pattern string, count int) string {
	t.Helper()
	paths, err := fs.Glob(examplesFolder, pattern)
	if err != nil || len(paths) != count {
		t.Fatalf("%s matches %v, want %d files (%v)", pattern, paths, count, err)
	}
	var all strings.Builder
	for _, path := range paths {
		all.WriteString(exampleText(t, path))
	}
	return all.String()
}

func TestTheReadingExamples(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	kubectlOn(t, c, "kind: Namespace\napiVersion: v1\nmetadata: {name: workflows}\n---\nkind: Namespace\napiVersion: v1\nmetadata: {name: fleet}", "create")
	existing(t, c, sonataflow.Kind, "workflows", "orders", `
metadata: {labels: {team: shop}}
spec: {`+existingFlow+`, podTemplate: {container: {image: "orders:1"}}}
status: {endpoint: "http://orders", conditions: [{type: Running, status: "True"}]}`)
	existing(t, c, syncerservice.Kind, "", syncerservice.Kind.OnlyName, "spec: {targetNamespace: pipelines}")
	existing(t, c, platform.Kind, "workflows", "sonataflow-platform", "spec: {build: {config: {registry: {address: registry.local}}}}")
	existing(t, c, clusterplatform.Kind, "", "shared", "spec: {platformRef: {name: sonataflow-platform, namespace: workflows}}")
	// The profile describes the test's own cluster, for the kubernetes provider to reach.
	existing(t, c, clusterprofile.Kind, "fleet", "eu1", fmt.Sprintf(`
spec: {clusterManager: {name: terraform}}
status:
  conditions: [{type: ControlPlaneHealthy, status: "True", reason: Probed, message: "", lastTransitionTime: "2026-01-02T03:04:05Z"}]
  properties: [{name: region, value: eu-west-1}]
  accessProviders:
  - name: eks
    cluster: {server: %q, certificate-authority-data: %s, extensions: [{name: client.authentication.k8s.io/exec, extension: {clusterName: eu1}}]}`,
		c.Config.Host, base64.StdEncoding.EncodeToString(c.Config.CAData)))
	token := c.User(t, "fleet", testcluster.Allow("namespaces", "get")).Token(t)

	w := withPeers(t, c)
	w.write("orders.sw.yaml", exampleText(t, "quickstart/orders.sw.yaml"))
	w.write("bin/aws", fmt.Sprintf(`#!/bin/sh
[ "$4" = eu1 ] && echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": %q}}'`, token.Config.BearerToken))
	if err := os.Chmod(filepath.Join(w.dir, "bin", "aws"), 0o700); err != nil {
		t.Fatal(err)
	}
	w.env = append(w.env, "PATH="+filepath.Join(w.dir, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	w.configure(examplesMatching(t, "data-sources/*/data-source.tf", 14) + examplesMatching(t, "functions/*/function.tf", 2) + `
data "kubernetes_namespace_v1" "through_the_profile" {
  provider = kubernetes.eu1
  metadata { name = "fleet" }
}
output "reached" { value = data.kubernetes_namespace_v1.through_the_profile.metadata[0].labels }`)
	outputs := w.appliedOutputs()
	hasAttributes(t, outputs, fmt.Sprintf(`
orders_endpoint: http://orders
orders_image: orders:1
shop_endpoints: {workflows/orders: "http://orders"}
shop_not_running: []
syncer_ready: false
registry: registry.local
namespaces_with_a_platform: [workflows]
services_namespace: workflows
cluster_platforms: [shared]
european_clusters: {eu1: [%q]}
reached: {kubernetes.io/metadata.name: fleet}`, c.Config.Host))
	contains(t, tree.At[string](outputs, "orders_diagram"), "```mermaid\nflowchart TD\n", "\n```\n")
	var manifests []string
	for _, name := range []string{"orders", "platform", "cluster_platform", "syncer", "eu2"} {
		manifests = append(manifests, tree.At[string](outputs, name+"_yaml"))
	}
	kubectlOn(t, c, strings.Join(manifests, "---\n"), "apply", "--dry-run=server")

	if !isOpenTofu() {
		w = newWorkspace(t, providerBlock(c.Kubeconfig))
		w.write("examples.tfquery.hcl", examplesMatching(t, "list-resources/*/list-resource.tfquery.hcl", len(catalog.All)))
		contains(t, w.must("query"), "workflows/orders", "workflows/sonataflow-platform", "shared", "syncer-service", "fleet/eu1")
	}
}

var guideCode = regexp.MustCompile("(?s)```[a-z]+\n(.*?)```")

func TestTheMigrationGuideEndsInAnEmptyPlan(t *testing.T) {
	t.Parallel()
	guide := textOfFile(t, "../../../templates/guides/migrating.md.tmpl")
	block := func(namespace, start string) string { return guideBlock(t, guide, namespace, start) }
	const resource = `resource "kubecr_sonataflow"`

	t.Run("from kubectl", func(t *testing.T) {
		namespace := shared.Namespace(t)
		kubectlOn(t, shared, block(namespace, "apiVersion"), "apply")
		defer staysUnwritten(objectIn(t, shared, sonataflow.Kind, namespace, "orders"))()
		w := newWorkspace(t, providerBlock(shared.Kubeconfig)+block(namespace, "import"))
		w.importsUnchanged(1)
		w.write("orders.yaml", block(namespace, "apiVersion"))
		w.write(generatedFile, block(namespace, resource))
		w.plansNothing()
		if !isOpenTofu() {
			w.write("workflows.tfquery.hcl", block(namespace, "list"))
			contains(t, w.must("query"), namespace+"/orders")
		}
	})
	for peer, changed := range map[string]int{"kubernetes_manifest": 1, "kubectl_manifest": 0} {
		t.Run("from "+peer, func(t *testing.T) {
			namespace := shared.Namespace(t)
			w := withPeers(t, shared)
			w.write("orders.yaml", block(namespace, "apiVersion"))
			w.configure(block(namespace, `resource "`+peer))
			w.apply()
			w.configure(block(namespace, resource) + block(namespace, "moved {\n  from = "+peer))
			contains(t, w.apply(), fmt.Sprintf("0 added, %d changed, 0 destroyed", changed))
			w.plansNothing()
		})
	}
}

// guideBlock returns a guide's code that begins with some words, for a namespace of the test's.
func guideBlock(t *testing.T, guide, namespace, start string) string {
	t.Helper()
	for _, match := range guideCode.FindAllStringSubmatch(guide, -1) {
		if strings.HasPrefix(match[1], start) {
			return strings.ReplaceAll(match[1], "workflows", namespace)
		}
	}
	t.Fatalf("the guide has no code that begins with %q", start)
	return ""
}
