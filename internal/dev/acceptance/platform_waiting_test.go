package acceptance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestLiveAPlatformsApplyEndsWhenItsServicesRun(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	main := objectIn(t, o.cluster, platform.Kind, o.namespace, "main")
	configure := func(image, pod string) {
		o.extra = platformBlock(o.namespace, "main", fmt.Sprintf(`
			build    = { config = { timeout = "10m" } }
			services = { jobService = { podTemplate = { container = { image = %q }, %s } } }`, image, pod))
	}
	runs := func(image, disk string) {
		t.Helper()
		pods := o.pods("main")
		if len(pods) != 1 || pods[0].ReadyAt.IsZero() || pods[0].Spec.Containers[0].Image != image || pods[0].Spec.NodeSelector["disk"] != disk {
			t.Errorf("the pods are not those of %s on %q: %+v", image, disk, pods)
		}
	}

	configure("jobs:1", `nodeSelector = { disk = "ssd" }`)
	lacks(t, o.goesLive()+o.plansNothing(), "Warning")
	runs("jobs:1", "ssd")

	// The operator writes the spec that it had read just after our update, and leaves a removed field on the pods.
	stale := toJSON(t, map[string]any{"spec": main.get("spec")})
	undo := o.Inject(faultproxy.First(1, calling("main", "PATCH")), func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		server.ServeHTTP(w, r)
		main.patch("manager", stale)
	})
	configure("jobs:2", "")
	lacks(t, o.goesLive(), "Warning")
	if runs("jobs:2", ""); undo.Hits() != 1 {
		t.Error("the update was not undone")
	}

	configure("jobs:2", `hostname = "No host"`)
	contains(t, o.applyFails(), "the SonataFlowPlatform does not run", "spec.template.spec.hostname")
	configure(kubelet.MissingImage, "")
	contains(t, o.applyFails(), "ImagePull")
	contains(t, o.plansChanges(), "the previous apply did not see its version run")
	configure("jobs:3", "")
	o.goesLive()
	runs("jobs:3", "")
}

func TestLiveAnInactivePlatformNeverSucceeds(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	first := existing(t, o.cluster, platform.Kind, o.namespace, "first", "spec: {}")
	o.eventually("the first platform is active", func() bool { return first.get("status", "cluster") != nil })

	// This user cannot see the first one coming.
	o.actAs(o.cluster.User(t, o.namespace, testcluster.Allow("sonataflowplatforms.sonataflow.org", "get", "create", "patch", "delete")).Token(t))
	o.timing.Wait.Report = time.Second
	o.configure(o.provider() + platformBlock(o.namespace, "second", ""))
	contains(t, o.fails("apply", "-auto-approve"), "it is inactive, because the operator heeds another", "import")
}

func TestLiveAClusterPlatformWaitsForItsPlatform(t *testing.T) {
	// While a cluster platform refers to no platform, the real operator wedges any namespace's new workflow.
	if !operator.IsReal() {
		t.Parallel()
	}
	o := newOperated(t)
	clusterPlatform := func(name, target string) string {
		return fmt.Sprintf("resource \"kubecr_sonataflow_cluster_platform\" %q {\nname = %[1]q\nplatform_ref {\nname = %s\nnamespace = %q\n}\n}\n", name, target, o.namespace)
	}
	o.extra = clusterPlatform("shared", `"missing"`)
	contains(t, o.applyFails(), "the platform in platform_ref does not exist")

	o.extra = platformBlock(o.namespace, "main", "") + clusterPlatform("shared", "kubecr_sonataflow_platform.this.name")
	o.goesLive()
	equalJSON(t, o.state()["kubecr_sonataflow_cluster_platform.shared"]["ready"], "true")
	o.extra += clusterPlatform("second", `"main"`)
	contains(t, o.applyFails(), `the operator heeds only one, and that is "shared"`, `id = "shared"`)
	o.destroy()
}

func TestLiveThePlatformExample(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	w := exampleWorkspace(t, "platform")
	w.remove("override.tf")
	w.write("registry.auto.tfvars", `registry = { address = "registry.test/shop" }`)
	contains(t, w.applyExample(o.cluster, o.namespace), "2 added")

	if jobs := o.pods("sonataflow-platform"); len(jobs) != 1 || jobs[0].ReadyAt.IsZero() {
		t.Errorf("the Jobs Service does not run: %+v", jobs)
	}
	pods := o.pods("reminders")
	if len(pods) != 1 || pods[0].ReadyAt.IsZero() {
		t.Fatalf("the workflow does not run: %+v", pods)
	}
	contains(t, pods[0].File("mail.yaml")+pods[0].File("application.properties"), "operationId: sendMail", "http://mail")
	if operator.IsReal() {
		contains(t, pods[0].Spec.Containers[0].Image, "registry.test/shop/")
		contains(t, pods[0].File("application-prod.properties"), "http://sonataflow-platform-jobs-service."+o.namespace, "quarkus.log.level = INFO")
	}
	// A real operator that has not yet seen the workflow go may make a platform of its own.
	ours := objectIn(t, o.cluster, platform.Kind, o.namespace, "sonataflow-platform")
	uid := ours.get("metadata", "uid")
	w.destroy()
	if tree.Get(ours.read(), "metadata", "uid") == uid {
		t.Error("the platform is left")
	}
}

func TestLiveAWorkflowIsBuiltAgainForItsPlatformsDatabase(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.createSecret("database")
	const registry = `build = { config = { registry = { address = "registry.test/shop" } } }`
	o.extra = platformBlock(o.namespace, "main", registry)
	o.add("orders", "preview").body = "depends_on = [kubecr_sonataflow_platform.this]"
	o.goesLive()

	o.extra = platformBlock(o.namespace, "main", registry+`
		persistence = { postgresql = { jdbcUrl = "jdbc:postgresql://db/shop", secretRef = { name = "database" } } }`)
	o.save()
	contains(t, o.apply(), "lack the driver for the new persistence [builds-outdated]")
	const lacksDriver = "its image lacks the driver for the platform's persistence"
	contains(t, o.must("apply", "-auto-approve", "-refresh-only"), lacksDriver)
	contains(t, o.apply(), lacksDriver)
	if pods := o.pods("orders"); len(pods) != 1 || pods[0].ReadyAt.IsZero() || !strings.Contains(strings.Join(pods[0].Image.Args, " "), "jdbc") {
		t.Errorf("the pods have no driver: %+v", pods)
	}
	lacks(t, o.plansNothing(), "Warning")
}
