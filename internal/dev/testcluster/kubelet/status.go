package kubelet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// devModeSources is the folder that Quarkus's dev mode watches.
const devModeSources = "/src/main/resources"

// play takes a pod one step further, and returns the status that it should have.
func (k *Kubelet) play(pod *Pod) corev1.PodStatus {
	switch {
	case pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed:
		return pod.Status
	case pod.Spec.RestartPolicy != corev1.RestartPolicyAlways:
		return k.build(pod)
	}
	state := k.run(pod)
	ready := state.Running != nil && time.Since(pod.seenAt) >= startup
	if !ready {
		pod.ReadyAt = time.Time{}
	} else if pod.ReadyAt.IsZero() {
		pod.ReadyAt = time.Now()
	}
	phase := corev1.PodRunning
	if state.Waiting != nil && state.Waiting.Reason != "CrashLoopBackOff" {
		phase = corev1.PodPending
	}
	return status(pod, phase, state)
}

// run starts a pod's container, unless it is ready already.
func (k *Kubelet) run(pod *Pod) corev1.ContainerState {
	container := mainContainer(pod)
	reloads := slices.ContainsFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool {
		return strings.HasSuffix(mount.MountPath, devModeSources)
	})
	starting := pod.ReadyAt.IsZero()
	if starting || reloads {
		files, mounted := k.files(pod)
		if mounted {
			pod.Files = files
		} else if starting {
			return waiting("ContainerCreating", "") // A real kubelet names the volume only in an Event.
		}
	}
	if starting {
		if strings.Contains(container.Image, MissingImage) {
			return waiting("ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q", container.Image))
		}
		var err error
		if pod.Env, err = k.env(pod); err != nil {
			return waiting("CreateContainerConfigError", err.Error())
		}
		pod.Image = k.registry[container.Image]
	}
	if mentions(Crash, pod.Image.Files, pod.Files, pod.Env) {
		return waiting("CrashLoopBackOff", fmt.Sprintf("back-off 10s restarting failed container=%s pod=%s", container.Name, pod.Name))
	}
	return running(pod)
}

// build plays a pod that runs once. If it is Kaniko's, its mounted files become an image.
func (k *Kubelet) build(pod *Pod) corev1.PodStatus {
	container := mainContainer(pod)
	if pod.Files == nil {
		files, mounted := k.files(pod)
		if !mounted {
			return status(pod, corev1.PodPending, waiting("ContainerCreating", ""))
		}
		pod.Files = files
		if destination(container) != "" {
			k.builds[pod.Namespace]++
		}
	}
	switch {
	case k.held[pod.Namespace], time.Since(pod.seenAt) < startup:
		return status(pod, corev1.PodRunning, running(pod))
	case mentions(BreakBuild, pod.Files):
		return status(pod, corev1.PodFailed, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: "the workflow does not compile"}})
	}
	k.registry[destination(container)] = Image{Files: pod.Files, Args: container.Args}
	return status(pod, corev1.PodSucceeded, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{}})
}

func destination(builder corev1.Container) string {
	for _, arg := range builder.Args {
		if image, ok := strings.CutPrefix(arg, "--destination="); ok {
			return image
		}
	}
	return ""
}

// mainContainer is the last one, because the operator puts the workflow's after the sidecars.
func mainContainer(pod *Pod) corev1.Container {
	return pod.Spec.Containers[len(pod.Spec.Containers)-1]
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func running(pod *Pod) corev1.ContainerState {
	return corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}}
}

func status(pod *Pod, phase corev1.PodPhase, state corev1.ContainerState) corev1.PodStatus {
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse}
	if !pod.ReadyAt.IsZero() {
		ready.Status, ready.LastTransitionTime = corev1.ConditionTrue, metav1.NewTime(pod.ReadyAt).Rfc3339Copy()
	}
	container := mainContainer(pod)
	return corev1.PodStatus{
		Phase: phase, QOSClass: pod.Status.QOSClass, HostIP: "127.0.0.1", HostIPs: []corev1.HostIP{{IP: "127.0.0.1"}},
		Conditions:        []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}, ready},
		ContainerStatuses: []corev1.ContainerStatus{{Name: container.Name, Image: container.Image, State: state, Ready: !pod.ReadyAt.IsZero()}},
	}
}
