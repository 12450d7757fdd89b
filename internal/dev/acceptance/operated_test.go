package acceptance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var (
	closeOperated = func() error { return nil }
	// startOperated starts the cluster that has an operator, for the first test that needs it.
	startOperated = sync.OnceValues(func() (*operator.Cluster, error) {
		cluster, err := operator.Start(context.Background(), definition.Definitions(definition.Newest))
		if err == nil {
			closeOperated = cluster.Close
		}
		return cluster, err
	})
)

// shortPatience is how long a test bears with a fault that it has caused.
const shortPatience = 5 * time.Second

// operated is a namespace in which an operator, real or played, runs workflows, and a workspace for it.
type operated struct {
	*proxied
	*workspace
	t       *testing.T
	kubelet *kubelet.Kubelet
	// releases are what the workspace's configuration has, by name. Extra is the rest of it.
	releases map[string]*release
	extra    string
}

func newOperated(t *testing.T) *operated {
	t.Helper()
	testcluster.SkipWithoutControllers(t)
	cluster, err := startOperated()
	noError(t, err)
	o := &operated{proxied: newProxied(t, cluster.Cluster), workspace: newWorkspace(t, ""), t: t, kubelet: cluster.Kubelet, releases: map[string]*release{}}
	o.timing = unhurried()
	o.timing.Poll = 500 * time.Millisecond
	o.eventually("pods can be created", func() bool {
		_, err := cluster.Typed.CoreV1().ServiceAccounts(o.namespace).Get(t.Context(), "default", metav1.GetOptions{})
		return err == nil
	})
	return o
}

// skipUnlessPlayed skips a test of what a real operator's cluster lacks.
func skipUnlessPlayed(t *testing.T) {
	t.Helper()
	if operator.IsReal() {
		t.Skip("only the played operator has this")
	}
}

// release is one version of a workflow.
type release struct {
	profile string
	// message is in the flow, or in gitops in the image's tag.
	message, version string
	// These are set in the pod template unless they are empty.
	variable, disk string
	replicas       int
	// files names a ConfigMap of resources, and database the Secret of a PostgreSQL server.
	files, database string
	// container and pod are further entries of the pod template, data of the flow's data, and body further arguments.
	container, pod, data, body string
}

func (r *release) block(namespace, name string) string {
	when := func(value, format string) string {
		if value == "" {
			return ""
		}
		return fmt.Sprintf(format, value)
	}
	message, container := r.message, r.container+"\n"+when(r.variable, `env = [{ name = "VARIABLE", value = %q }]`)
	if r.profile == "gitops" {
		message, container = "in the image", container+fmt.Sprintf("\nimage = \"registry.test/orders:%s\"", r.message)
	}
	flow := fmt.Sprintf(`yamlencode({ name = "Orders", %s start = "Greet", states = [{ name = "Greet", type = "inject", data = { message = %q, %s }, end = true }] })`,
		when(r.version, "version = %q,"), message, r.data)
	return workflowBlock(namespace, name, flow, strings.Join([]string{
		fmt.Sprintf("profile = %q", r.profile),
		fmt.Sprintf("pod_template = {\nreplicas = %d\ncontainer = {\n%s\n}\n%s\n%s\n}", max(r.replicas, 1), container, when(r.disk, "nodeSelector = { disk = %q }"), r.pod),
		when(r.files, "resources {\nconfig_map {\nname = %q\nworkflow_path = \"specs\"\n}\n}"),
		when(r.database, "persistence {\npostgresql {\njdbc_url = \"jdbc:postgresql://db/shop\"\nsecret_ref { name = %q }\n}\n}"),
		r.body,
	}, "\n"))
}

// lacks returns what a pod does not have of the release, by the kubelet's record of what it was made from.
func (r *release) lacks(name string, pod kubelet.Pod) []string {
	file, _ := tree.ParseJSON(pod.File(name + ".sw.json")) // There is none in gitops.
	states := append(tree.At[[]any](file, "states"), nil)
	image := pod.Spec.Containers[0].Image
	inImage, inCluster := r.profile == "gitops", r.profile == "preview"
	_, hasDatabase := pod.Env["QUARKUS_DATASOURCE_USERNAME"]
	has := map[string]bool{
		"readiness": !pod.ReadyAt.IsZero(),
		"profile":   strings.Contains(image, "devmode") == (r.profile == "dev") && (pod.Image.Files != nil) == inCluster,
		"message":   inImage && image == "registry.test/orders:"+r.message || !inImage && tree.Get(states[0], "data", "message") == r.message,
		"version":   inImage || tree.At[string](file, "version") == r.version,
		"variable":  pod.Env["VARIABLE"] == r.variable,
		"disk":      pod.Spec.NodeSelector["disk"] == r.disk,
		"files":     inImage || pod.File("spec.yaml") == r.files,
		"database":  hasDatabase == (r.database != "" && r.profile != "dev"),
		"driver":    !inCluster || strings.Contains(strings.Join(pod.Image.Args, " "), "jdbc") == (r.database != ""),
	}
	maps.DeleteFunc(has, func(_ string, has bool) bool { return has })
	return slices.Sorted(maps.Keys(has))
}

// add puts a workflow of a profile into the configuration.
func (o *operated) add(name, profile string) *release {
	o.releases[name] = &release{profile: profile, message: "first"}
	return o.releases[name]
}

// save writes the configuration.
func (o *operated) save() {
	o.configure(o.provider() + o.resources())
}

func (o *operated) resources() string {
	blocks := []string{o.extra}
	for _, name := range slices.Sorted(maps.Keys(o.releases)) {
		blocks = append(blocks, o.releases[name].block(o.namespace, name))
	}
	return strings.Join(blocks, "")
}

// goesLive applies the configuration, and fails the test unless its pods then run it.
func (o *operated) goesLive() string {
	o.t.Helper()
	o.save()
	output := o.must("apply", "-auto-approve", "-parallelism=20")
	o.runs(slices.Collect(maps.Keys(o.releases))...)
	return output
}

// applyFails applies the configuration, and gives up on a fault after a few seconds.
func (o *operated) applyFails() string {
	o.t.Helper()
	patient := o.timing.Wait
	defer func() { o.timing.Wait = patient }()
	o.timing.Wait.Stuck, o.timing.Wait.Report, o.timing.Wait.Settle = shortPatience, shortPatience, shortPatience
	o.save()
	return o.fails("apply", "-auto-approve", "-parallelism=20")
}

// runs fails the test unless all pods of some workflows are made from their releases.
func (o *operated) runs(names ...string) {
	o.t.Helper()
	for _, name := range names {
		r, pods := o.releases[name], o.pods(name)
		if len(pods) != max(r.replicas, 1) {
			o.t.Errorf("%s has %d pods for %+v", name, len(pods), *r)
		}
		for _, pod := range pods {
			if lacking := r.lacks(name, pod); lacking != nil {
				o.t.Errorf("pod %s lacks the %v of %+v", pod.Name, lacking, *r)
			}
		}
	}
}

func (o *operated) pods(name string) []kubelet.Pod {
	o.t.Helper()
	pods, err := o.kubelet.Pods(o.t.Context(), o.namespace, name)
	noError(o.t, err)
	return pods
}

// podNames identifies the pods of every workflow.
func (o *operated) podNames() (names []string) {
	for name := range o.releases {
		for _, pod := range o.pods(name) {
			names = append(names, pod.Name)
		}
	}
	slices.Sort(names)
	return names
}

// hadNoOutage fails the test if a workflow's last ready pod was ever deleted.
func (o *operated) hadNoOutage() {
	o.t.Helper()
	if outages := o.kubelet.Outages(o.namespace); outages > 0 {
		o.t.Errorf("the last pod that served was deleted %d time(s)", outages)
	}
}

// createFiles makes ConfigMaps for release.files.
func (o *operated) createFiles(names ...string) {
	o.t.Helper()
	for _, name := range names {
		_, err := o.cluster.Typed.CoreV1().ConfigMaps(o.namespace).Create(o.t.Context(),
			&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{"spec.yaml": name}}, metav1.CreateOptions{})
		noError(o.t, err)
	}
}

// createSecret makes a Secret that will do for release.database.
func (o *operated) createSecret(name string) {
	o.t.Helper()
	_, err := o.cluster.Typed.CoreV1().Secrets(o.namespace).Create(o.t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: map[string]string{"POSTGRESQL_USER": "shop", "POSTGRESQL_PASSWORD": "secret"},
	}, metav1.CreateOptions{})
	noError(o.t, err)
}

// eventually waits for something that the cluster does by itself.
func (o *operated) eventually(what string, holds func() bool) {
	o.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			o.t.Fatalf("waited in vain until %s", what)
		}
	}
}
