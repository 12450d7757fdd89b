package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
)

const sinkBlock = "sink {\nref {\napi_version = \"eventing.knative.dev/v1\"\nkind = \"Broker\"\nname = \"default\"\n}\n}"

func TestLiveIsNotClaimedWithoutKnative(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	if !operator.IsReal() {
		o.Inject(func(r faultproxy.Request) bool { return r.Path == "/apis" }, faultproxy.Respond(200, "application/json", `{"kind": "APIGroupList"}`))
	}
	o.add("events", "gitops").body, o.add("serverless", "preview").pod = sinkBlock, `deploymentModel = "knative"`
	contains(t, o.applyFails(), "/events: the SonataFlow does not run: the cluster has no Knative Eventing, so sink and source wire nothing",
		`/serverless: the SonataFlow does not run: deploymentModel is "knative", and the cluster has no Knative Serving`)
}

func TestLiveOnKnative(t *testing.T) {
	t.Parallel()
	skipUnlessPlayed(t)
	const knative = `deploymentModel = "knative"`
	o := newOperated(t)
	o.actAs(o.userWith("kubecr-apply").Token(t))
	image, flow, to, from := o.add("image", "gitops"), o.add("flow", "preview"), o.add("to", "gitops"), o.add("from", "gitops")
	image.pod, flow.pod, from.pod, image.disk = knative, knative, knative, "ssd"
	o.goesLive()

	image.message = kubelet.MissingImage
	contains(t, o.applyFails(), "/image: the SonataFlow does not run: pod image-00002-deployment-", "ImagePullBackOff")

	image.message, image.disk, flow.message, to.pod, to.message, from.pod, from.message = "second", "", "second", knative, "second", "", "second"
	o.save()
	lacks(t, o.apply(), "word was taken")
	for name, r := range o.releases {
		// An old revision's pods have no traffic by now, and go a moment later.
		serving := 0
		for _, pod := range o.pods(name) {
			if r.lacks(name, pod) == nil {
				serving++
			}
		}
		if serving == 0 {
			t.Errorf("no pod of %s runs %+v", name, *r)
		}
		o.eventually("the old pods of "+name+" are gone", func() bool { return len(o.pods(name)) == 1 })
	}
	o.hadNoOutage()
}

func TestLiveOnceAFaultThatCanHealHas(t *testing.T) {
	t.Parallel()
	skipUnlessPlayed(t)
	o := newOperated(t)
	existing(t, o.cluster, platform.Kind, o.namespace, "builds", "metadata: {annotations: {played/failure: the cache cannot be warmed}}\nspec: {}")
	orders := o.add("orders", "preview")
	orders.body = sinkBlock
	patient := o.timing.Wait
	o.timing.Wait.Operator = 2 * shortPatience
	contains(t, o.applyFails(), "/orders: the SonataFlow does not run: its platform is not ready: Succeed=False (Failure): the cache cannot be warmed")

	o.timing.Wait = patient
	objectIn(t, o.cluster, platform.Kind, o.namespace, "builds").patch("test", `{"metadata": {"annotations": null}}`)
	apply := o.start("apply", "-auto-approve")
	o.eventually("the operator misses the Broker", func() bool {
		return strings.Contains(toJSON(t, o.workflow("orders").get("status")), "DeploymentFailure")
	})
	time.Sleep(time.Second)
	broker := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "eventing.knative.dev/v1", "kind": "Broker", "metadata": map[string]any{"name": "default"}}}
	_, err := o.cluster.Dynamic.Resource(schema.GroupVersionResource{Group: "eventing.knative.dev", Version: "v1", Resource: "brokers"}).
		Namespace(o.namespace).Create(t.Context(), broker, metav1.CreateOptions{})
	noError(t, err)
	if output, code := apply.wait(); code != 0 {
		t.Fatal(output)
	}
	o.runs("orders")
}

func TestLiveSyncerService(t *testing.T) {
	t.Parallel()
	skipUnlessPlayed(t)
	o := newOperated(t)
	o.timing.Wait.Report = 3 * operator.InstallDelay
	configure := func(config string) {
		o.configure(o.provider() + fmt.Sprintf("resource \"kubecr_syncer_service\" \"this\" {\ntarget_namespace = %q\nconfig {\n%s\n}\n}", o.namespace, config))
	}
	runsOn := func(disk string) {
		t.Helper()
		if pods := o.pods("workload-controller"); len(pods) != 1 || pods[0].ReadyAt.IsZero() || pods[0].Spec.NodeSelector["disk"] != disk {
			t.Errorf("the pods are %v", pods)
		}
	}

	t.Log("a missing dependency may yet come")
	configure(`node_selector = { disk = "ssd" }`)
	o.Inject(faultproxy.Nth(4, func(r faultproxy.Request) bool { return strings.HasSuffix(r.Path, "/syncer-service") }),
		faultproxy.Meanwhile(func() { o.createFiles("pipelines-info") }, faultproxy.Forward))
	o.apply()
	runsOn("ssd")

	t.Log("an edit is judged once the installer set has reported")
	configure("toleration {\noperator = \"Exists\"\nvalue = \"refused\"\n}")
	contains(t, o.fails("apply", "-auto-approve"), "syncer-service: the SyncerService does not run", "Installer set not ready: Install failed")
	configure(`node_selector = { disk = "nvme" }`)
	o.apply()
	runsOn("nvme")
}
