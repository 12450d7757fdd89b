package acceptance

import (
	"fmt"
	"strings"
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

func TestAWorkflowsPlanSaysWhatItsPlatformLacks(t *testing.T) {
	t.Parallel()
	const sleeping = `yamlencode({ start = "Wait", states = [{ name = "Wait", type = "sleep", duration = "PT1H", end = true }] })`
	namespace := shared.Namespace(t)
	workflows := func(body string) string {
		return workflowBlock(namespace, "built", greeting("hello"), body) +
			workflowBlock(namespace, "timed", sleeping, "pod_template = { container = { image = \"a\" } }\n"+body) +
			workflowBlock(namespace, "local", sleeping, "profile = \"dev\"\n"+body)
	}
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+workflows(""))
	lacks(t, w.apply(), "Warning")

	// This is the platform that the operator would have made.
	own := existing(t, shared, platform.Kind, namespace, "sonataflow-platform", "spec: {}\nstatus: {cluster: kubernetes}")
	reader := shared.User(t, namespace, testcluster.Allow("sonataflows.sonataflow.org", "get"), testcluster.Allow("sonataflowplatforms.sonataflow.org", "get"))
	w.configure(providerBlock(testcluster.TempKubeconfig(t, reader.Token(t).Config)) + workflows(""))
	output := w.plansNothing()
	contains(t, output, "/built: the namespace's platform has no registry", "/timed: the namespace's platform has no Jobs Service")
	if count := strings.Count(output, "Warning"); count != 2 {
		t.Errorf("there are %d warnings:\n%s", count, output)
	}

	const settings = "services = { jobService = {} }\nbuild = { config = { registry = { address = \"registry.local\" } } }"
	for _, name := range []string{"sonataflow-platform", "second"} {
		w.configure(providerBlock(shared.Kubeconfig) + platformBlock(namespace, name, settings) + workflows("depends_on = [kubecr_sonataflow_platform.this]"))
		output = w.fails("apply", "-auto-approve")
		contains(t, output, "the create will fail", "as soon as a workflow appears", fmt.Sprintf(`id = "%s/sonataflow-platform"`, namespace))
		lacks(t, output, "the namespace's platform has no")
	}
	contains(t, output, `Error: `+namespace+`/second: cannot create the SonataFlowPlatform: the operator heeds only one, and that is "sonataflow-platform"`)
	if objectIn(t, shared, platform.Kind, namespace, "second").read() != nil {
		t.Error("the second platform was created")
	}

	w.configure(providerBlock(shared.Kubeconfig) + platformBlock(namespace, own.name, settings) + workflows("depends_on = [kubecr_sonataflow_platform.this]") +
		importBlockFor(platform.Kind, "this", namespace+"/"+own.name))
	lacks(t, w.apply()+w.plansNothing(), "Warning")
}

func TestAProjectsPlanSaysThatItsSubFlowNeedsAJobsService(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	existing(t, shared, platform.Kind, p.namespace, "sonataflow-platform", "spec: {}\nstatus: {cluster: kubernetes}")
	w := p.projectWorkspace("")
	const warning = "/orders: the namespace's platform has no Jobs Service"
	lacks(t, w.plansChanges(), warning)
	w.replaceIn("orders/subflows/packing.sw.yaml", "type: inject, data: {packed: true}", "type: sleep, duration: PT1H")
	contains(t, w.plansChanges(), warning)
}

func TestOfTwoPlatformsInOneApplyOneIsCreated(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+platformBlock(namespace, "p${count.index}", "count = 2"))
	contains(t, w.fails("apply", "-auto-approve"), "the operator heeds only one")
	if created := len(w.state()); created != 1 {
		t.Errorf("%d platforms were created", created)
	}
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

func TestOnlyAnEditOfTheBuildTemplateOutdatesBuilds(t *testing.T) {
	t.Parallel()
	config := providerBlock(shared.Kubeconfig) + platformBlock(shared.Namespace(t), "main", `wait_for_ready = false
		build = { template = { resources = { limits = { memory = "1024Mi" } } }, config = { baseImage = "first" } }`)
	w := newWorkspace(t, config)
	w.apply()
	w.replaceIn("main.tf", "1024Mi", "1Gi")
	w.replaceIn("main.tf", "first", "second")
	lacks(t, w.plansChanges(), "builds-outdated")
	w.replaceIn("main.tf", "1Gi", "2Gi")
	contains(t, w.plansChanges(), "[builds-outdated]")
}
