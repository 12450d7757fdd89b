package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
)

// startOperated starts a cluster with an operator, and a platform that builds.
func (b *benchCluster) startOperated(ctx context.Context) error {
	operated, err := operator.Start(ctx, definition.Definitions(definition.Newest))
	if err != nil {
		return err
	}
	b.cluster, b.kubelet = operated.Cluster, operated.Kubelet
	return b.seed(ctx, workload{kind: platform, objects: 1})
}

func (b *benchCluster) hasOperator() bool {
	return b.kubelet != nil
}

// awaitCleanUp gives the garbage collector time for what the operator has made, which may be a new NAME-props.
func (b *benchCluster) awaitCleanUp(ctx context.Context) error {
	return wait.PollUntilContextTimeout(ctx, 500*time.Millisecond, time.Minute, false, func(ctx context.Context) (bool, error) {
		core := b.cluster.Typed.CoreV1()
		pods, err := core.Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: "app"})
		if err != nil {
			return false, err
		}
		configMaps, err := core.ConfigMaps(namespace).List(ctx, metav1.ListOptions{})
		return err == nil && len(pods.Items) == 0 && !slices.ContainsFunc(configMaps.Items, func(c corev1.ConfigMap) bool { return c.OwnerReferences != nil }), err
	})
}

// lastReady checks that each project's one pod runs a revision, and returns when the last became ready.
func (b *benchCluster) lastReady(ctx context.Context, count, revision int) (last time.Time, err error) {
	for index := range count {
		name := projectName(strconv.Itoa(index))
		pods, err := b.kubelet.Pods(ctx, namespace, name)
		if err != nil {
			return last, err
		}
		pods = slices.DeleteFunc(pods, func(pod kubelet.Pod) bool { return pod.DeletionTimestamp != nil })
		if len(pods) != 1 || pods[0].ReadyAt.IsZero() || !strings.Contains(pods[0].File("application.properties"), revisionTag(revision)) {
			return last, fmt.Errorf("%s does not run revision %d alone", name, revision)
		}
		if pods[0].ReadyAt.After(last) {
			last = pods[0].ReadyAt
		}
	}
	return last, nil
}
