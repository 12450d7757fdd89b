package acceptance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestAnApplyEndsWhenThisVersionIsRunning(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t) // It plays the Deployment controller.
	p := newProxied(t, shared)
	config := func(version string) string {
		return p.provider() +
			workflowBlock(p.namespace, "gitops", greeting(version), versionedWorkflow(version)+`profile = "gitops"`) +
			workflowBlock(p.namespace, "preview", greeting(version), "") +
			workflowBlock(p.namespace, "dev", greeting(version), `profile = "dev"`) +
			workflowBlock(p.namespace, "mended", greeting(version), "") +
			workflowBlock(p.namespace, "relabelled", greeting("same"), `labels = { v = "`+version+`" }`+"\n"+`annotations = { v = "`+version+`" }`)
	}
	w := newWorkspace(t, config("v1"))
	log := filepath.Join(t.TempDir(), "log")
	w.env = append(w.env, "TF_LOG_PROVIDER=INFO", "TF_LOG_PATH="+log)
	gitops, preview, dev, mended, relabelled := p.workflow("gitops"), p.workflow("preview"), p.workflow("dev"), p.workflow("mended"), p.workflow("relabelled")

	p.script(gitops, gitops.reporting(isStarting), func() { p.deploys("gitops", "v1")(); gitops.comesUp() }, p.rolls("gitops", 0))
	p.script(preview, preview.reporting("Built False BuildIsRunning step 3 of 7"), preview.reporting(isRunning), preview.comesUp)
	for _, o := range []object{dev, mended, relabelled} {
		p.script(o, o.comesUp)
	}
	w.apply()
	p.scriptsHaveEnded()
	progress, err := os.ReadFile(log)
	noError(t, err)
	contains(t, string(progress), p.namespace+"/preview: Waiting for the operator to report success.; Built=False (BuildIsRunning): step 3 of 7",
		p.namespace+"/gitops: Waiting for the Deployment's rollout to begin")
	equalJSON(t, w.state()["kubecr_sonataflow.preview"]["endpoint"], `"http://preview"`)

	mended.reports(hasCrashed)
	relabelled.reports(isStarting)
	p.script(gitops, unmoved, gitops.reporting(isRunning), p.deploys("gitops", "v2"), p.rolls("gitops", 1), p.rolls("gitops", 0))
	p.script(preview, unmoved, preview.reporting(isRunning, "Built False BuildIsRunning"), preview.reporting(isRunning, "Built True"))
	p.script(mended, unmoved, mended.reporting(hasCrashed), mended.reporting(isStarting), mended.comesUp)
	w.configure(config("v2"))
	lacks(t, w.apply(), "nothing will roll out")
	p.scriptsHaveEnded()
	equalJSON(t, []any{dev.get("metadata", "generation"), dev.get("status", "observedGeneration")}, `[2, 1]`)
	for address, attributes := range w.state() {
		if want := address != "kubecr_sonataflow.relabelled"; attributes["ready"] != want {
			t.Errorf("%s has ready = %v", address, attributes["ready"])
		}
	}

	// While the old pod runs, the operator reports nothing amiss with a rollout that is stuck.
	w.configure(strings.Replace(config("v2"), `image = "v2"`, `image = "v3"`, 1))
	p.script(gitops, gitops.reporting(isRunning), p.deploys("gitops", "v3"),
		p.rolls("gitops", 1, appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing, Status: "False", Reason: "ProgressDeadlineExceeded"}))
	const stuck = "its Deployment reports Progressing=False (ProgressDeadlineExceeded)"
	contains(t, w.fails("apply", "-auto-approve"), "/gitops: the SonataFlow failed: "+stuck)
	contains(t, w.apply(), "/gitops: the rollout has failed: "+stuck)
	contains(t, w.plansNothing(), "/gitops: the rollout has failed: "+stuck)
	p.rolls("gitops", 0)()
	lacks(t, w.apply(), "Warning")
	equalJSON(t, w.state()["kubecr_sonataflow.gitops"]["ready"], `true`)
}

func TestAWaitSaysWhyItFailed(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	broken, slow, orders := p.workflow("broken"), p.workflow("slow"), p.workflow("orders")
	kept := func(message string) string {
		return p.provider() + workflowBlock(p.namespace, "slow", greeting("hello"), `timeouts { create = "10s" }`) +
			workflowBlock(p.namespace, "unwatched", greeting("hello"), `wait_for_ready = false`) +
			workflowBlock(p.namespace, "orders", greeting(message), versionedWorkflow("v1")+`profile = "gitops"`)
	}
	w := newWorkspace(t, kept("hello")+workflowBlock(p.namespace, "broken", greeting("hello"), "")+workflowBlock(p.namespace, "alone", greeting("hello"), ""))
	w.timing = unhurried()
	w.timing.Operator = time.Second

	p.script(broken, broken.reporting(isStarting), broken.reporting("Built False BuildFailedReason no space left on device"))
	p.script(slow, slow.reporting("Running False WaitingForPlatform there is no platform yet"))
	p.script(orders, orders.comesUp)
	contains(t, w.fails("apply", "-auto-approve"),
		"/broken: the SonataFlow failed: Built=False (BuildFailedReason): no space left on device",
		"/alone: the operator seems to be missing", "set wait_for_ready = false on the resource or the provider",
		"/slow: timed out waiting for the SonataFlow to be ready",
		"Running=False (WaitingForPlatform): there is no platform yet Allow more time in timeouts, or set wait_for_ready = false. The object is in state and tainted",
		"terraform untaint")
	p.holdsExactly(w, 5)

	uid := slow.get("metadata", "uid")
	w.must("untaint", "kubecr_sonataflow.slow")
	p.workflow("unwatched").reports(hasCrashed)
	p.script(orders, orders.reporting(hasCrashed))
	w.configure(kept("goodbye"))
	contains(t, w.fails("apply", "-auto-approve"),
		"/orders: the flow changes but the image does not, so nothing will roll out",
		"/orders: the SonataFlow failed: Running=False (DeploymentFailure): the image cannot be pulled")
	if slow.get("metadata", "uid") != uid {
		t.Error("the untainted workflow was replaced")
	}
	for range 2 {
		output := w.plansNothing()
		contains(t, output, "/orders: the operator reports a failure: Running=False (DeploymentFailure)")
		lacks(t, output, "/unwatched: the operator")
	}
	orders.comesUp()
	lacks(t, w.plansNothing(), "Warning")
}

func TestAWaitOutlastsItsWatch(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "orders", greeting("hello"), ""))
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
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "tidy", greeting("hello"), "")+
		workflowBlock(p.namespace, "stuck", greeting("hello"), `timeouts { delete = "8s" }`))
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
	w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "gone", greeting("hello"), "")+workflowBlock(p.namespace, "going", greeting("hello"), ""))
	w.timing = unhurried()
	gone, going := p.workflow("gone"), p.workflow("going")
	p.script(gone, gone.delete)
	p.script(going, going.holdWithFinalizer, func() { going.delete(); going.comesUp() })
	contains(t, w.fails("apply", "-auto-approve"),
		"/gone: cannot wait for the SonataFlow: it was not found", "/going: cannot wait for the SonataFlow: the object is being deleted")
}
