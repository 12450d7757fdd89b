package acceptance

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
)

// The steps share a cluster, because one is costly to start.
func TestAClusterThatChangesUnderTheProvider(t *testing.T) {
	t.Parallel()
	crds := definition.Definitions(definition.Newest)
	c := testcluster.Private(t)
	p := newProxied(t, c)
	// Unlike an administrator, this user is refused by a server that has yet to load its roles.
	p.grantClusterWide("kubecr-syncer-service")
	p.actAs(p.userWith("kubecr-apply").Token(t))
	config := func(version string) string {
		return p.provider() + workflowBlock(p.namespace, "orders", greeting("hello"), versionedWorkflow(version)) +
			profileBlock(p.namespace, "eu1", versionedProfile(version)) +
			fmt.Sprintf("resource \"kubecr_syncer_service\" \"this\" {\n  target_namespace = %q\n}\n", version)
	}
	w := newWorkspace(t, config("v1"))
	orders, syncer := p.workflow("orders"), objectIn(t, c, syncerservice.Kind, "", "syncer-service")
	const installing = "Ready False Error Installer set not ready: waiting for the deployment"

	t.Log("a CRD that never comes is an error that names its operator")
	w.timing = unhurried()
	w.timing.Patience = time.Second
	contains(t, w.fails("apply", "-auto-approve"),
		"the cluster has no sonataflows.sonataflow.org CRD", "Install the SonataFlow operator", "Install the OpenShift build of the Tekton operator")
	equalJSON(t, int64(len(w.state())), `0`)

	t.Log("a CRD that comes during the apply is waited for")
	w.timing = unhurried()
	var installer sync.WaitGroup
	p.Inject(faultproxy.Nth(3, calling("orders", "POST")), faultproxy.Meanwhile(func() {
		installer.Go(func() { noError(t, c.InstallCRDs(t.Context(), crds...)) })
	}, faultproxy.Forward))
	p.script(orders, orders.comesUp)
	p.script(syncer, syncer.reporting(installing), syncer.reporting("Ready True"))
	w.apply()
	installer.Wait()
	p.scriptsHaveEnded()
	p.allAt("v1")

	t.Log("a restart of the server ends neither a write nor a wait")
	var restart, waiting sync.WaitGroup
	waiting.Add(2)
	p.Inject(faultproxy.Nth(1, calling("eu1", "PATCH")), faultproxy.Meanwhile(func() {
		waiting.Wait()
		restart.Go(func() {
			noError(t, c.Restart(t.Context()))
			orders.comesUp()
			syncer.reports("Ready True")
		})
		for c.Typed.Discovery().RESTClient().Get().AbsPath("/version").MaxRetries(0).Do(t.Context()).Error() == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}, faultproxy.Forward))
	p.script(orders, orders.reporting(isStarting), waiting.Done)
	p.script(syncer, syncer.reporting(installing), waiting.Done)
	w.configure(config("v2"))
	w.apply()
	restart.Wait()
	p.allAt("v2")
	w.plansNothing()

	t.Log("a SyncerService's failure ends the wait, and TektonConfig's control is warned of")
	syncer.patch("tekton", `{"metadata": {"ownerReferences": [
		{"apiVersion": "operator.tekton.dev/v1alpha1", "kind": "TektonConfig", "name": "config", "uid": "1", "controller": true}]}}`)
	p.script(orders, orders.comesUp)
	p.script(syncer, unmoved, syncer.reporting(installing), syncer.reporting("Ready False Error the namespace is not that of Tekton Pipelines"))
	w.configure(config("v3"))
	w.timing.Wait.Report = 5 * time.Second
	contains(t, w.fails("apply", "-auto-approve"), "syncer-service: TektonConfig controls this SyncerService and will overwrite its spec",
		"syncer-service: the SyncerService does not run: Ready=False (Error): the namespace is not that of Tekton Pipelines")
	p.scriptsHaveEnded()

	t.Log("the objects of a removed CRD are gone, with a warning")
	noError(t, c.RemoveCRDs(t.Context(), crds...))
	warnings := []string{"/orders: the cluster has no sonataflows.sonataflow.org CRD, so the object counts as gone", "A wrong cluster looks the same"}
	contains(t, w.plansChanges(), append(warnings, "3 to add")...)
	contains(t, w.must("destroy", "-auto-approve", "-refresh=false"), warnings...)
	equalJSON(t, int64(len(w.state())), `0`)
}
