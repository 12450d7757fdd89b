// Package kubelet stands in for a test cluster's nodes and image registry. It runs no container:
// it writes each pod's status, and records what the pod was made from.
package kubelet

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/mirror"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Words that make a pod fail.
const (
	// MissingImage in an image's name makes the pull fail.
	MissingImage = "no-such-image"
	// Crash in a file or a variable's value makes the container crash.
	Crash = "CRASH"
	// BreakBuild in a file makes the build fail.
	BreakBuild = "BREAK-BUILD"
)

// startup is how long a container takes to become ready, and a build to end.
const startup = 300 * time.Millisecond

var (
	pods       = corev1.SchemeGroupVersion.WithResource("pods")
	configMaps = corev1.SchemeGroupVersion.WithResource("configmaps")
	secrets    = corev1.SchemeGroupVersion.WithResource("secrets")
)

// Pod is what a pod runs.
type Pod struct {
	*corev1.Pod
	// Image is what the build put into the image that the pod pulled. It is empty for other images.
	Image Image
	// Files are the mounted files by path, and Env the variables with their Secrets resolved. Both
	// are as the container found them when it started, but in Quarkus's dev mode, which reloads files.
	Files, Env map[string]string
	// ReadyAt is zero while the pod is not ready.
	ReadyAt time.Time

	seenAt time.Time
}

// File returns a file of the pod's image or mounts by its name without the folder, or "".
func (p Pod) File(name string) string {
	for _, files := range []map[string]string{p.Files, p.Image.Files} {
		for file, content := range files {
			if path.Base(file) == name {
				return content
			}
		}
	}
	return ""
}

// Image is the result of a build.
type Image struct {
	// Files are the build's context, by path.
	Files map[string]string
	// Args are the builder's arguments.
	Args []string
}

// Kubelet plays every pod of a cluster.
type Kubelet struct {
	cluster *testcluster.Cluster
	mirror  *mirror.Mirror

	mu       sync.Mutex
	pods     map[types.UID]*Pod
	registry map[string]Image
	// These three are keyed by namespace.
	held            map[string]bool
	builds, outages map[string]int
}

// Start runs a kubelet until the cluster is closed.
func Start(cluster *testcluster.Cluster) *Kubelet {
	k := &Kubelet{
		cluster: cluster, mirror: mirror.New(cluster.Dynamic, pods, configMaps, secrets),
		pods: map[types.UID]*Pod{}, registry: map[string]Image{},
		held: map[string]bool{}, builds: map[string]int{}, outages: map[string]int{},
	}
	cluster.Go(func(ctx context.Context) { k.mirror.Run(ctx, k.step) })
	return k
}

// Pods returns the pods whose label "app" is a name. It asks the server, so it has none that is gone.
func (k *Kubelet) Pods(ctx context.Context, namespace, app string) ([]Pod, error) {
	list, err := k.cluster.Typed.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: "app=" + app})
	if err != nil {
		return nil, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	found := make([]Pod, len(list.Items))
	for i, live := range list.Items {
		if pod := k.pods[live.UID]; pod != nil {
			found[i] = *pod
		}
		found[i].Pod = &live
	}
	return found, nil
}

// HoldBuilds keeps a namespace's builds running until release is called.
func (k *Kubelet) HoldBuilds(namespace string) (release func()) {
	hold := func(held bool) {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.held[namespace] = held
	}
	hold(true)
	return func() { hold(false) }
}

// Builds returns how many builds have started in a namespace.
func (k *Kubelet) Builds(namespace string) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.builds[namespace]
}

// Outages returns how often the last ready pod of an app in a namespace was deleted.
func (k *Kubelet) Outages(namespace string) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.outages[namespace]
}

func (k *Kubelet) step(ctx context.Context) {
	for _, pod := range k.advance() {
		// After a conflict, the next step has the newer pod.
		_, _ = k.cluster.Typed.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	}
}

// advance returns the pods whose status is to change.
func (k *Kubelet) advance() (changed []*corev1.Pod) {
	k.mu.Lock()
	defer k.mu.Unlock()
	gone := maps.Clone(k.pods)
	for _, object := range k.mirror.List(pods) {
		uid := types.UID(tree.At[string](object, "metadata", "uid"))
		delete(gone, uid)
		pod := k.pods[uid]
		if pod == nil {
			pod = &Pod{seenAt: time.Now()}
			k.pods[uid] = pod
		}
		if pod.Pod == nil || pod.ResourceVersion != tree.Get(object, "metadata", "resourceVersion") {
			pod.Pod = &corev1.Pod{}
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, pod.Pod); err != nil {
				panic(err)
			}
		}
		if status := k.play(pod); !equality.Semantic.DeepEqual(status, pod.Status) {
			next := pod.DeepCopy()
			next.Status = status
			changed = append(changed, next)
		}
	}
	for uid, pod := range gone {
		delete(k.pods, uid)
		servesToo := func(other *Pod) bool {
			return other.Namespace == pod.Namespace && other.Labels["app"] == pod.Labels["app"] && !other.ReadyAt.IsZero()
		}
		if !pod.ReadyAt.IsZero() && !slices.ContainsFunc(slices.Collect(maps.Values(k.pods)), servesToo) {
			k.outages[pod.Namespace]++
		}
	}
	return changed
}

func mentions(word string, all ...map[string]string) bool {
	for _, texts := range all {
		for _, text := range texts {
			if strings.Contains(text, word) {
				return true
			}
		}
	}
	return false
}
