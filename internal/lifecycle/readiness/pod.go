package readiness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// stuckReasons say that a container cannot be started.
var stuckReasons = []string{
	"CreateContainerConfigError", "CreateContainerError", "ErrImageNeverPull", "ErrImagePull",
	"ImagePullBackOff", "InvalidImageName", "RunContainerError",
}

// DiagnosePods tells what holds up the pods that match a selector and whose owner is the new one. It is
// ready if it finds nothing to tell, which does not mean that they are.
func (w *Wait) DiagnosePods(namespace, selector string, isNew func(owner string) bool) Status {
	status := Ready()
	for _, pod := range w.List(cluster.Query{Resource: pods, Namespace: namespace, LabelSelector: selector}) {
		owners := tree.At[[]any](pod, "metadata", "ownerReferences")
		if cluster.DeletedAt(pod) != "" || !slices.ContainsFunc(owners, func(owner any) bool { return isNew(tree.At[string](owner, "name")) }) {
			continue
		}
		if found := w.diagnosePod(pod); found.IsFault() {
			return found
		} else if status.IsReady() {
			status = found
		}
	}
	return status
}

func (w *Wait) diagnosePod(pod cluster.Object) Status {
	ref := cluster.RefOf(pods, pod)
	describe := "See: " + kubectl("describe", ref)
	if scheduled := cluster.ConditionOf(pod, "PodScheduled"); scheduled.IsFalse() {
		// An autoscaler may need minutes to add a node.
		return WaitingFor("pod " + ref.Name + " to be scheduled: " + scheduled.Message).WithAdvice(describe)
	}
	creating := false
	for _, container := range slices.Concat(tree.At[[]any](pod, "status", "initContainerStatuses"), tree.At[[]any](pod, "status", "containerStatuses")) {
		reason := tree.At[string](container, "state", "waiting", "reason")
		creating = creating || reason == "ContainerCreating" || reason == "PodInitializing"
		if status := w.diagnoseContainer(ref, container); status.IsFault() {
			return status
		}
	}
	if !creating {
		return Ready()
	}
	status, unseen := w.Require("pod "+ref.Name, mountedBy(pod))
	if status.IsReady() && unseen != nil {
		return WaitingFor("pod " + ref.Name + ", which mounts " + strings.Join(unseen, ", ")).WithAdvice(describe)
	}
	return status
}

// diagnoseContainer stalls if an entry of a pod's containerStatuses shows that it crashes or cannot start.
func (w *Wait) diagnoseContainer(pod cluster.Ref, container any) Status {
	name, state := tree.At[string](container, "name"), tree.Get(container, "state")
	switch reason := tree.At[string](state, "waiting", "reason"); {
	case reason == "CrashLoopBackOff", tree.At[int64](state, "terminated", "exitCode") != 0:
		// A crashing container is shown as ended for part of each pause.
		ended := cmp.Or(tree.At[string](state, "terminated", "reason"), tree.At[string](container, "lastState", "terminated", "reason"), "Error")
		return Stalled(fmt.Sprintf("pod %s is in CrashLoopBackOff: container %s ends with %s", pod.Name, name, ended), w.Timing.Stuck).about(pod.Name).
			WithAdvice(fmt.Sprintf("See: kubectl -n %s logs %s -c %s --previous", pod.Namespace, pod.Name, name))
	case slices.Contains(stuckReasons, reason):
		return Stalled(fmt.Sprintf("pod %s is in %s: %s", pod.Name, reason, tree.At[string](state, "waiting", "message")), w.Timing.Stuck).about(pod.Name).
			WithAdvice("See: " + kubectl("describe", pod))
	}
	return Ready()
}

// Require stalls while one of some ConfigMaps and Secrets is missing. It also names those that the user may not look for.
func (w *Wait) Require(who string, refs []cluster.Ref) (status Status, unseen []string) {
	for _, ref := range refs {
		name := fmt.Sprintf("ConfigMap %q", ref.Name)
		if ref.Resource == secrets {
			name = fmt.Sprintf("Secret %q", ref.Name)
		}
		if exists, visible := w.Exists(ref); !visible {
			unseen = append(unseen, name)
		} else if !exists {
			return Stalled(who+" needs the "+name+", which does not exist", w.Timing.Stuck).WithAdvice(
				"Create it in the namespace " + ref.Namespace + ". If this configuration does, refer to that resource or add a depends_on."), nil
		}
	}
	return Ready(), unseen
}

// mountedBy returns the ConfigMaps and Secrets without which a pod cannot start. Its status does not name a missing one.
func mountedBy(pod cluster.Object) (refs []cluster.Ref) {
	add := func(ref cluster.Ref, source any, nameKey string) {
		ref.Namespace, ref.Name = tree.At[string](pod, "metadata", "namespace"), tree.At[string](source, nameKey)
		if ref.Name != "" && tree.Get(source, "optional") != true {
			refs = append(refs, ref)
		}
	}
	for _, volume := range tree.At[[]any](pod, "spec", "volumes") {
		if strings.HasPrefix(tree.At[string](volume, "name"), "kube-api-access-") {
			continue // Kubernetes provides this one.
		}
		add(cluster.Ref{Resource: secrets}, tree.Get(volume, "secret"), "secretName")
		add(cluster.Ref{Resource: ConfigMaps}, tree.Get(volume, "configMap"), "name")
		for _, source := range tree.At[[]any](volume, "projected", "sources") {
			add(cluster.Ref{Resource: secrets}, tree.Get(source, "secret"), "name")
			add(cluster.Ref{Resource: ConfigMaps}, tree.Get(source, "configMap"), "name")
		}
	}
	return refs
}
