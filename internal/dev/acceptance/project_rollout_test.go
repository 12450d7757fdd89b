package acceptance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
)

// projectProfiles are also the names of the workflows that run the project in them.
var projectProfiles = []string{"dev", "preview", "gitops"}

// runsProject fails the test unless each profile has a ready pod, and only pods made from the folder as it is now.
// The operator may begin a rollout of its own for new properties, just after the apply's has ended.
func (o *operated) runsProject(token string, files ...string) {
	o.t.Helper()
	for _, name := range projectProfiles {
		pods := o.pods(name)
		if !slices.ContainsFunc(pods, func(pod kubelet.Pod) bool { return !pod.ReadyAt.IsZero() }) {
			o.t.Fatalf("none of the %d pods of %s is ready", len(pods), name)
		}
		for _, pod := range pods {
			o.isMadeFromProject(name, pod, token, files)
		}
	}
}

func (o *operated) isMadeFromProject(name string, pod kubelet.Pod, token string, files []string) {
	o.t.Helper()
	if got := pod.Env["STOCK_TOKEN"]; got != token {
		o.t.Errorf("%s has the token %q, want %q", name, got, token)
	}
	if got, want := pod.File("application.properties"), o.contentOf("orders/application.properties"); strings.TrimSpace(got) != strings.TrimSpace(want) {
		o.t.Errorf("%s has the properties %q, want %q", name, got, want)
	}
	for _, path := range ordersFiles {
		want := ""
		if slices.Contains(files, path) && name != "gitops" {
			want = o.contentOf("orders/" + path)
		}
		if got := fileAt(pod, path); got != want {
			o.t.Errorf("%s has %s as %q, want %q", name, path, got, want)
		}
	}
}

// fileAt returns the file of a pod's image or mounts whose path ends as given, or "".
func fileAt(pod kubelet.Pod, path string) string {
	for _, files := range []map[string]string{pod.Files, pod.Image.Files} {
		for name, content := range files {
			if strings.HasSuffix("/"+name, "/"+path) {
				return content
			}
		}
	}
	return ""
}

func TestEachEditOfAProjectGoesLive(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.writeProject()
	var config strings.Builder
	config.WriteString(o.provider())
	for _, profile := range projectProfiles {
		body := fmt.Sprintf("profile = %q", profile)
		if profile == "gitops" {
			body += "\npod_template = { container = { image = \"registry.test/orders:1\" } }"
		}
		config.WriteString(projectBlock(o.namespace, profile, o.dir+"/orders", body))
	}
	o.configure(config.String())
	o.apply()
	o.runsProject(fileSecret, ordersFiles...)
	builds := o.kubelet.Builds(o.namespace)

	o.write("orders/secret.properties", "stock.token=rotated\n")
	o.apply()
	o.runsProject("rotated", ordersFiles...)
	o.replaceIn("orders/application.properties", "//stock", "//other")
	o.apply()
	o.runsProject("rotated", ordersFiles...)
	if now := o.kubelet.Builds(o.namespace); now != builds {
		t.Errorf("a secret and a property took %d builds", now-builds)
	}

	o.replaceIn("orders/specs/shared/item.yaml", "type: string", "type: string, title: edited")
	contains(t, o.apply(), "/gitops: the flow or one of its files changes but the image does not")
	o.runsProject("rotated", ordersFiles...)

	// An edit that stops the pods fails each apply, until it is mended.
	o.write("orders/secret.properties", "stock.token="+kubelet.Crash+"\n")
	patient := o.timing.Wait
	o.timing.Wait.Stuck = 2 * time.Second
	for range 2 {
		contains(t, o.fails("apply", "-auto-approve"), "/dev: the SonataFlow does not run", "/preview: the SonataFlow does not run", "/gitops: the SonataFlow does not run")
	}
	o.timing.Wait = patient

	o.write("orders/secret.properties", "")
	o.remove("orders/subflows/packing.sw.yaml")
	o.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	o.write("orders/application.properties", "")
	o.apply()
	o.runsProject("", ordersFiles[:3]...)
	o.plansNothing()
	o.hadNoOutage()

	// No pod that starts later may need what has been deleted.
	for _, name := range projectProfiles {
		pod := o.pods(name)[0]
		noError(t, o.cluster.Typed.CoreV1().Pods(o.namespace).Delete(t.Context(), pod.Name, *metav1.NewDeleteOptions(0)))
		eventually(t, "a new pod of "+name, func() bool {
			return slices.ContainsFunc(o.pods(name), func(other kubelet.Pod) bool { return other.Name != pod.Name && !other.ReadyAt.IsZero() })
		})
	}
	o.destroy()
	eventually(t, "the operator's own ConfigMaps to go", func() bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(o.companions())), func(name string) bool {
			// The operator gives its builder's ConfigMap no owner, so that one stays.
			return !strings.HasSuffix(name, "-builder") && slices.ContainsFunc(projectProfiles, func(profile string) bool { return strings.Contains(name, profile) })
		})
	})
}
