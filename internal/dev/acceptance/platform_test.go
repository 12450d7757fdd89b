package acceptance

import (
	"fmt"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
)

// platformBlock is the resource kubecr_sonataflow_platform.this, with more arguments in body.
func platformBlock(namespace, name, body string) string {
	return fmt.Sprintf("resource \"kubecr_sonataflow_platform\" \"this\" {\n  namespace = %q\n  name = %q\n%s\n}\n", namespace, name, body)
}

func refusesNewerPlatformFields(t *testing.T, c *testcluster.Cluster) {
	w := newWorkspace(t, providerBlock(c.Kubeconfig)+platformBlock(c.Namespace(t), "main", `
		services = { jobService = { persistence = { dbMigrationStrategy = "job" }, podTemplate = { podDisruptionBudget = { minAvailable = 1 } } } }`))
	contains(t, w.fails("plan"), "create the SonataFlowPlatform: the cluster's CRD lacks a field that is set", "upgrade the SonataFlow operator",
		`"spec.services.jobService.persistence.dbMigrationStrategy"`, `"spec.services.jobService.podTemplate.podDisruptionBudget"`)
}

func TestAPlatformMovesInAndOutlastsWhatOpenShiftOverrules(t *testing.T) {
	t.Parallel()
	const build = `build = { config = { timeout = "10m", registry = { address = "registry.local" } } }`
	namespace := shared.Namespace(t)
	main := objectIn(t, shared, platform.Kind, namespace, "main")
	w := withPeers(t, shared)
	w.configure(peerBlock("kubectl_manifest", "this", manifestExpression(platform.Kind, fmt.Sprintf(`namespace = %q, name = "main"`, namespace), build), ""))
	w.apply()
	main.patch("manager", `{"spec": {"build": {"config": {"strategy": "platform", "timeout": "10m0s", "registry": {"address": null}}}}}`)
	main.patch("manager", `{"status": {"cluster": "openshift"}}`, "status")
	defer staysUnwritten(main)()

	w.configure(movedBlock("kubectl_manifest", platform.Kind, "this") + platformBlock(namespace, "main", build))
	contains(t, w.apply(), "0 added, 0 changed, 0 destroyed", "build.config.registry has been overwritten by the operator")
}
