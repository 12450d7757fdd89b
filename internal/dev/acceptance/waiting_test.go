package acceptance

import (
	"slices"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestAWaitSaysWhyItEnded(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "alone", greeting("hello"), "")+
		workflowBlock(p.namespace, "slow", greeting("hello"), versionedWorkflow("v1")+`timeouts { create = "10s" }`)+
		workflowBlock(p.namespace, "unbuilt", greeting("hello"), `timeouts { create = "1m" }`)+
		workflowBlock(p.namespace, "unwatched", greeting("hello"), `wait_for_ready = false`)+
		workflowBlock(p.namespace, "serverless", greeting("hello"), `pod_template = { deploymentModel = "knative" }`))
	w.timing = unhurried()
	w.timing.Wait.Operator, w.timing.Wait.Heal = time.Second, time.Second

	slow, unbuilt := p.workflow("slow"), p.workflow("unbuilt")
	p.script(unbuilt, unbuilt.reporting("Running False ExternalResourcesNotFound no managed properties"))
	p.script(slow, slow.reporting("Running False WaitingForDeployment step 3 of 7"))
	output := w.fails("apply", "-auto-approve")
	contains(t, output,
		"/alone: the SonataFlow does not run: the operator seems to be missing", "set wait_for_ready = false on the resource or the provider",
		"/unbuilt: the SonataFlow does not run: Running=False (ExternalResourcesNotFound): no managed properties",
		"/slow: timed out waiting for the SonataFlow to be ready",
		"Waiting for the operator to report it as running. Running=False (WaitingForDeployment): step 3 of 7 Allow more time in timeouts",
		"The object is in state and tainted", "terraform untaint",
		`/serverless: the SonataFlow does not run: deploymentModel is "knative", and the cluster has no Knative Serving`)
	lacks(t, output, "/unwatched: the")
	p.holdsExactly(w, 5)
}

func TestAWaitOutlastsItsWatch(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "orders", greeting("hello"), versionedWorkflow("v1")))
	w.timing = unhurried()
	orders := p.workflow("orders")
	p.script(orders, orders.reporting(isStarting), func() {
		// Each watch that is dropped has to be followed by another.
		for dropped := 0; dropped < 3 && t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
			dropped += p.DropWatches()
		}
		p.Inject(faultproxy.Request.IsWatch, faultproxy.Stall)
		p.DropWatches()
	}, unmoved, orders.comesUp)
	w.apply()
	p.scriptsHaveEnded()
}

func TestDestroyWaitsForFinalizers(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "tidy", greeting("hello"), versionedWorkflow("v1"))+
		workflowBlock(p.namespace, "stuck", greeting("hello"), versionedWorkflow("v1")+`timeouts { delete = "8s" }`))
	w.timing = unhurried()
	tidy, stuck := p.workflow("tidy"), p.workflow("stuck")
	p.script(tidy, tidy.holdWithFinalizer, tidy.comesUp)
	p.script(stuck, stuck.holdWithFinalizer, stuck.comesUp)
	w.apply()

	p.script(tidy, unmoved, unmoved, tidy.releaseFinalizer)
	contains(t, w.fails("destroy", "-auto-approve"), "/stuck: timed out waiting for the SonataFlow to be deleted", operatorFinalizer)
	p.scriptsHaveEnded()
	p.holdsExactly(w, 1)

	// The object that is left still says Running=True.
	contains(t, w.must("plan", "-out=plan"), "/stuck: the object is being deleted", operatorFinalizer, "must be replaced")
	for _, change := range tree.At[[]any](w.tree("show", "-json", "plan"), "resource_changes") {
		if tree.Get(change, "name") == "stuck" {
			equalJSON(t, tree.Get(change, "change", "before", "ready"), `false`)
		}
	}
	old := stuck.get("metadata", "uid")
	p.script(stuck, unmoved, stuck.releaseFinalizer, stuck.comesUp)
	p.script(tidy, tidy.comesUp)
	w.must("apply", "plan")
	p.scriptsHaveEnded()
	if slices.Contains([]any{nil, old}, stuck.get("metadata", "uid")) {
		t.Error("the workflow was not created anew")
	}
}

func TestAnObjectThatGoesDuringAWaitIsNotRunning(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "gone", greeting("hello"), versionedWorkflow("v1"))+workflowBlock(p.namespace, "going", greeting("hello"), versionedWorkflow("v1")))
	w.timing = unhurried()
	gone, going := p.workflow("gone"), p.workflow("going")
	p.script(gone, gone.delete)
	p.script(going, going.holdWithFinalizer, func() { going.delete(); going.comesUp() })
	contains(t, w.fails("apply", "-auto-approve"),
		"/gone: cannot wait for the SonataFlow: it was not found", "/going: cannot wait for the SonataFlow: the object is being deleted")
}
