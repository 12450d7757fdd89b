package acceptance

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var profiles = []string{"dev", "preview", "gitops"}

func TestLiveAfterEachEditThatTheOperatorDrops(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.createFiles("specs")
	o.createSecret("database")
	flow, version, files, database := o.add("flow", "preview"), o.add("version", "preview"), o.add("files", "preview"), o.add("database", "preview")
	pod, dev := o.add("pod", "gitops"), o.add("dev", "dev")
	pod.disk, dev.disk, dev.variable = "ssd", "ssd", "set"
	pod.pod = `automountServiceAccountToken = true, securityContext = { runAsUser = 1, fsGroup = 2 }, tolerations = [{ operator = "Exists" }]`
	o.extra = `resource "terraform_data" "client" { input = [kubecr_sonataflow.flow.endpoint, kubecr_sonataflow.pod.endpoint, kubecr_sonataflow.dev.endpoint] }` + "\n"
	lacks(t, o.goesLive(), "Warning")
	equalJSON(t, o.state()["kubecr_sonataflow.flow"]["endpoint"], `"http://flow.`+o.namespace+`/flow"`)
	_, err := o.cluster.Typed.AppsV1().Deployments(o.namespace).Patch(t.Context(), "pod", types.MergePatchType,
		[]byte(`{"spec": {"template": {"spec": {"hostname": "by-hand"}}}}`), metav1.PatchOptions{FieldManager: "kubectl-patch"})
	noError(t, err)

	flow.message, version.version, files.files, database.database = "second", "2.0", "specs", "database"
	pod.disk, dev.disk, dev.variable, dev.message = "", "", "", "second"
	pod.pod = `automountServiceAccountToken = false, securityContext = { fsGroup = 2 }`
	output := o.goesLive()
	contains(t, output, "0 added, 6 changed")
	lacks(t, output, "Warning")
	if spec := o.pods("pod")[0].Spec; *spec.AutomountServiceAccountToken || spec.SecurityContext.RunAsUser != nil || spec.SecurityContext.FSGroup == nil ||
		spec.Hostname != "by-hand" || spec.Tolerations[0].Key == "" {
		t.Errorf("the pod has %+v", spec)
	}

	t.Log("an edit that needs no push gets none")
	names, builds := o.podNames(), o.kubelet.Builds(o.namespace)
	for _, r := range o.releases {
		r.pod += "\nterminationGracePeriodSeconds = 30"
	}
	o.goesLive()
	if !slices.Equal(names, o.podNames()) || builds != o.kubelet.Builds(o.namespace) {
		t.Errorf("%v became %v, after %d more builds", names, o.podNames(), o.kubelet.Builds(o.namespace)-builds)
	}
	o.plansNothing()
	o.hadNoOutage()
}

func TestLiveAfterEachChangeOfProfile(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	for _, from := range profiles {
		for _, to := range profiles {
			if from != to {
				o.add(from+"-to-"+to, from)
			}
		}
	}
	o.goesLive()
	for name, r := range o.releases {
		_, r.profile, _ = strings.Cut(name, "-to-")
	}
	lacks(t, o.goesLive(), "Warning")
	o.hadNoOutage()
}

func TestLiveAfterAnEditDuringABuild(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	orders := o.add("orders", "preview")
	o.goesLive()
	release := o.kubelet.HoldBuilds(o.namespace)
	orders.message, orders.body = "second", "wait_for_ready = false"
	o.save()
	o.apply()
	o.eventually("the build runs", func() bool { return o.kubelet.Builds(o.namespace) == 2 })

	orders.message, orders.body = "third", ""
	o.Inject(calling("orders", "PATCH sonataflowbuilds"), faultproxy.Meanwhile(release, faultproxy.Forward))
	o.goesLive()
	o.hadNoOutage()
}

func TestLiveAfterAnApplyIsCutShort(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	orders := o.add("orders", "preview")
	o.goesLive()
	for i, cut := range []struct {
		signal os.Signal
		at     heldCall
	}{
		{os.Kill, heldCall{"orders", "PATCH sonataflows", true}},
		{os.Interrupt, heldCall{"orders", "PATCH sonataflowbuilds", true}},
		{os.Kill, heldCall{"orders", "PATCH deployments", false}},
	} {
		orders.version = "v" + strings.Repeat("i", i+1)
		o.save()
		o.signalAt(o.workspace, cut.signal, "apply", cut.at)
		contains(t, o.goesLive(), "/orders: the previous apply did not see its version run")
		if builds := o.kubelet.Builds(o.namespace); builds != i+2 {
			t.Errorf("%d builds after %d edits", builds, i+1)
		}
	}
	o.plansNothing()
	o.hadNoOutage()
}

func TestLiveOnlyOnceAFailureIsMended(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	build, crash, image, config := o.add("build", "preview"), o.add("crash", "dev"), o.add("image", "gitops"), o.add("config", "gitops")
	mount, account, files := o.add("mount", "gitops"), o.add("account", "gitops"), o.add("files", "preview")
	o.goesLive()

	build.message, crash.message, image.message, config.database, files.files = kubelet.BreakBuild, kubelet.Crash, kubelet.MissingImage, "database", "specs"
	mount.pod, account.pod = `volumes = [{ name = "keys", secret = { secretName = "keys" } }]`, `serviceAccountName = "runner"`
	first := o.add("first", "dev")
	first.variable = kubelet.Crash
	o.extra = `resource "terraform_data" "dependent" { depends_on = [kubecr_sonataflow.image] }` + "\n"
	causes := []string{
		"/build: the SonataFlow does not run: its build failed: the workflow does not compile",
		"/crash: the SonataFlow does not run: pod crash-", "/first: the SonataFlow does not run: pod first-", "is in CrashLoopBackOff", "--previous",
		`is in ImagePullBackOff: Back-off pulling image "registry.test/orders:no-such-image"`,
		`is in CreateContainerConfigError: secret "database" not found`,
		`needs the Secret "keys", which does not exist`, `serviceaccount "runner" not found`,
		`resources.config_map needs the ConfigMap "specs", which does not exist`,
	}
	contains(t, o.applyFails(), causes...)

	t.Log("a retry fails again, also after untaint")
	o.must("untaint", "kubecr_sonataflow.first")
	output := o.applyFails()
	contains(t, output, append(causes, "1 to add, 8 to change, 0 to destroy", "ready = false -> (known after apply)")...)
	lacks(t, output, "terraform_data.dependent: Creat")

	t.Log("a fix gets through, in the configuration or on the cluster")
	build.message, crash.message, image.message, first.variable, account.pod = "second", "second", "second", "", ""
	o.createSecret("database")
	o.createSecret("keys")
	o.createFiles("specs")
	o.goesLive()
	lacks(t, o.plansNothing(), "Warning")
	o.hadNoOutage()

	t.Log("a workflow that falls ill later is only warned of")
	noError(t, o.cluster.Typed.CoreV1().Secrets(o.namespace).Delete(t.Context(), "database", metav1.DeleteOptions{}))
	o.eventually("the operator reports it", func() bool {
		if pod := o.pods("config"); len(pod) > 0 && !pod[0].ReadyAt.IsZero() {
			_ = o.cluster.Typed.CoreV1().Pods(o.namespace).Delete(t.Context(), pod[0].Name, metav1.DeleteOptions{}) // It may be gone.
			return false
		}
		ready, _ := rollout.Report(o.workflow("config").read())
		return !ready
	})
	contains(t, o.plansNothing(), "/config: the operator reports a failure: Running=False")
}

func TestLiveIsNotClaimedWhenTheServerRefusesTheDeployment(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	for _, profile := range profiles {
		o.add(profile, profile).body = "skip_validation = true"
	}
	o.goesLive()
	added := o.add("new", "dev")
	added.body = "skip_validation = true\nwait_for_ready = false"
	request := func(cpu string) {
		for _, r := range o.releases {
			r.container = `resources = { requests = { cpu = "` + cpu + `" }, limits = { cpu = "1000m" } }`
		}
	}
	request("2")
	contains(t, o.applyFails(), "must be less than or equal to cpu limit", "/dev: the SonataFlow does not run: the API server refuses its Deployment",
		"/preview: the SonataFlow does not run: the API server refuses", "/gitops: the SonataFlow does not run: the API server refuses")

	t.Log("in dev, a first Deployment is refused with no status at all")
	o.eventually("the operator has tried", func() bool {
		_, err := o.cluster.Typed.CoreV1().ConfigMaps(o.namespace).Get(t.Context(), "new", metav1.GetOptions{})
		return err == nil
	})
	added.body = "skip_validation = true"
	o.save()
	patient := o.timing.Wait
	o.timing.Wait.Operator = time.Second
	contains(t, o.fails("apply", "-auto-approve", "-target=kubecr_sonataflow.new"), "/new: the SonataFlow does not run: the operator has not created its Deployment")
	o.timing.Wait = patient

	request("0.5")
	o.goesLive()
}

func TestLiveIsNotWaitedForWhileTheOperatorRebuildsWithoutEnd(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	orders := o.add("orders", "preview")
	o.goesLive()
	// With this many keys, a real operator's checksum never repeats.
	for i := range 52 {
		orders.data += fmt.Sprintf("key%d = 1, ", i)
	}
	orders.message = "second"
	contains(t, o.goesLive(), "/orders: this version runs, but the operator builds it again and again", "has 53 keys, so the operator may build the workflow again and again", "use the gitops profile")
	orders.variable = "set"
	contains(t, o.applyFails(), "/orders: the SonataFlow does not run: the operator builds it again and again, and does not deploy it")
	orders.data = ""
	lacks(t, o.goesLive(), "again and again")
}

// With no polling to speak of, only watches can end these applies. The log has how soon they do.
func TestLiveIsSeenAtOnce(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.timing.Poll, o.timing.Wait.Settle = time.Hour, 0
	for _, profile := range profiles {
		o.add(profile, profile).body = "timeouts {\ncreate = \"2m\"\nupdate = \"2m\"\n}"
	}
	for _, variable := range []string{"first", "second"} {
		for _, r := range o.releases {
			r.variable = variable
		}
		o.save()
		_, events := o.expect(0, "apply", "-auto-approve", "-json")
		o.runs(profiles...)
		for line := range strings.Lines(string(events)) {
			if event, _ := tree.ParseJSON(line); tree.Get(event, "type") == "apply_complete" {
				name := tree.At[string](event, "hook", "resource", "resource_name")
				green, err := time.Parse(time.RFC3339Nano, tree.At[string](event, "@timestamp"))
				noError(t, err)
				t.Logf("%s was green %v after its pod was ready", name, green.Sub(o.pods(name)[0].ReadyAt).Round(time.Millisecond))
			}
		}
	}
}

func TestLiveAfterAReplacement(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	orders := o.add("orders", "preview")
	o.goesLive()
	// The garbage collector is slow: the old workflow's build outlives it, and passes for the new one's.
	builds := o.cluster.Dynamic.Resource(sonataflow.Kind.Resource.GroupVersion().WithResource("sonataflowbuilds")).Namespace(o.namespace)
	build := object{t: t, client: builds, name: "orders"}
	build.patch("test", `{"metadata": {"finalizers": ["example.com/slow"]}}`)
	orders.message = "second"
	o.save()
	release := o.kubelet.HoldBuilds(o.namespace)
	old := o.workflow("orders").get("metadata", "uid")
	apply := o.start("apply", "-auto-approve", "-replace=kubecr_sonataflow.orders")
	o.eventually("the old image is deployed", func() bool {
		live := o.workflow("orders").read()
		ready, _ := rollout.Report(live)
		return ready && cluster.UID(live) != old
	})
	build.patch("test", `{"metadata": {"finalizers": null}}`)
	o.eventually("the new build runs", func() bool { return o.kubelet.Builds(o.namespace) == 2 })
	release()
	if output, code := apply.wait(); code != 0 {
		t.Fatal(output)
	}
	o.runs("orders")
}

func TestLiveAfterTheOperatorRecreatesABuildAsItWas(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.createSecret("database")
	orders := o.add("orders", "preview")
	o.goesLive()
	// To the provider, that is the same as a delete that has no effect.
	o.Inject(faultproxy.Nth(1, calling("orders", "DELETE sonataflowbuilds")),
		faultproxy.Respond(http.StatusOK, "application/json", `{"apiVersion": "v1", "kind": "Status", "status": "Success"}`))
	orders.database = "database"
	o.goesLive()
}
