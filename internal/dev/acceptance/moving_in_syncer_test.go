package acceptance

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const movingSyncerArguments = `
  target_namespace = "pipelines"
  config {
    node_selector = { infra = "on" }
    toleration {
      key   = "infra"
      value = ""
    }
  }
  options {
    disabled    = false
    config_maps = { settings = { data = { mode = "010", empty = "" } } }
    deployments = { syncer = { spec = { replicas = 2 } } }
    webhook_configuration_option {
      name           = "hook"
      failure_policy = "Ignore"
    }
  }
`

// The SyncerService is a singleton, so its subtests take turns on a cluster of their own.
func TestReadingAndMovingInASyncerService(t *testing.T) {
	t.Parallel()
	k := syncerservice.Kind
	c := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	provider, syncer := providerBlock(c.Kubeconfig), objectIn(t, c, k, "", k.OnlyName)
	const lookup = "data \"kubecr_syncer_service\" \"this\" {}\noutput \"this\" { value = data.kubecr_syncer_service.this }\n"

	t.Run("a missing one is an error that names it", func(t *testing.T) {
		contains(t, newWorkspace(t, provider+lookup).fails("plan"), "syncer-service: cannot read the SyncerService: it was not found")
	})
	t.Run("its manifest makes what the resource makes", func(t *testing.T) {
		manifest := newWorkspace(t, provider+resourceBlockOf(k, movingSyncerArguments)+manifestBlock(k, movingSyncerArguments)).appliedOutputs()
		created := authoredContent(syncer)
		syncer.delete()
		kubectlOn(t, c, tree.At[string](manifest, k.Name), "apply")
		equalJSON(t, authoredContent(syncer), toJSON(t, created))
	})
	syncer.patch("operator", `{"status": {"version": "1.2", "annotations": {"a.b/c": "d"}, "conditions": [{"type": "Ready", "status": "True"}]}}`, "status")
	unwritten := staysUnwritten(syncer)

	t.Run("the data source has its spec and its status", func(t *testing.T) {
		read := newWorkspace(t, provider+lookup).appliedOutputs()["this"]
		hasAttributes(t, read, "id: syncer-service\nname: syncer-service\ntarget_namespace: pipelines\nready: true")
		hasAttributes(t, tree.Get(read, "options"), "disabled: false\ndeployments: {syncer: {spec: {replicas: 2}}}")
		hasAttributes(t, tree.Get(read, "status"), "version: '1.2'\nannotations: {a.b/c: d}")
	})
	t.Run("generated configuration plans nothing", func(t *testing.T) {
		generated := newWorkspace(t, provider+importBlockFor(k, "this", k.OnlyName)).importsUnchanged(1)
		contains(t, generated, "toleration {", `empty = ""`, `name = "hook"`)
		lacks(t, generated, "last-applied-configuration")
	})
	t.Run("a query finds it, and imports it by identity", func(t *testing.T) {
		skipWithoutIdentity(t)
		w := newWorkspace(t, provider)
		w.write("all.tfquery.hcl", queryBlock(k, "", ""))
		w.must("query", "-generate-config-out="+generatedFile)
		contains(t, w.appliesGenerated(1), `identity = { name = "syncer-service" }`)
	})
	unwritten()

	for _, peer := range []string{"kubernetes_manifest", "kubectl_manifest"} {
		t.Run("it moves from a "+peer, func(t *testing.T) {
			syncer.delete()
			w := withPeers(t, c)
			w.configure(peerBlock(peer, "this", manifestExpression(k, `name = "syncer-service"`, `targetNamespace = "pipelines", config = { priorityClassName = "high" }`), ""))
			w.apply()
			unwritten := staysUnwritten(syncer)
			w.configure(movedBlock(peer, k, "this") + resourceBlockOf(k, "target_namespace = \"pipelines\"\nconfig { priority_class_name = \"high\" }"))
			contains(t, w.apply(), "0 added, 0 changed, 0 destroyed")
			unwritten()
		})
	}
}
