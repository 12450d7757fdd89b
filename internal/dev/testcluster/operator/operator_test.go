package operator

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The same test passes against a real operator, which is what makes the played one a fair stand-in.
func TestTheOperatorDropsChanges(t *testing.T) {
	testcluster.SkipWithoutControllers(t)
	cluster, err := Start(t.Context(), definition.Definitions(definition.Newest))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := cluster.Close(); err != nil {
			t.Error(err)
		}
	})
	for name, test := range map[string]func(subject){
		"preview builds a flow edit and keeps the old pods": func(s subject) {
			s.apply("preview", "first", nil)
			s.eventually(s.runs("first"))
			s.apply("preview", "second", nil)
			s.eventually(func() bool { return s.Kubelet.Builds(s.namespace) == 2 && s.reports("Running", "True")() })
			s.stays(s.runs("first"))
		},
		"preview records an edit during a build as built": func(s subject) {
			release := s.Kubelet.HoldBuilds(s.namespace)
			s.apply("preview", "first", nil)
			s.eventually(func() bool { return s.Kubelet.Builds(s.namespace) == 1 })
			s.apply("preview", "second", nil)
			release()
			s.eventually(s.reports("Running", "True"))
			s.stays(s.runs("first"))
		},
		"preview builds a fix only when the build is restarted": func(s subject) {
			s.apply("preview", kubelet.BreakBuild, nil)
			s.eventually(s.reports("Built", "BuildFailedReason"))
			s.apply("preview", "fixed", nil)
			s.stays(func() bool { return s.Kubelet.Builds(s.namespace) == 1 })
			s.patch(builds, `{"metadata": {"annotations": {"sonataflow.org/restartBuild": "true"}}}`)
			s.eventually(s.runs("fixed"))
		},
		"dev passes a fix on only when the conditions are cleared": func(s subject) {
			s.apply("dev", kubelet.Crash, nil)
			s.eventually(s.reports("Running", "WaitingForDeployment"))
			s.apply("dev", "fixed", nil)
			s.stays(func() bool { return !s.runs("fixed")() })
			s.patch(workflows, `{"status": {"conditions": null}}`, "status")
			s.eventually(s.runs("fixed"))
		},
		"a removed or zeroed pod field stays": func(s subject) {
			container := object{"image": "orders:1"}
			s.apply("gitops", "", object{"container": container, "nodeSelector": object{"disk": "ssd"}, "automountServiceAccountToken": true})
			s.eventually(s.reports("Running", "True"))
			s.apply("gitops", "", object{"container": container, "automountServiceAccountToken": false})
			s.eventually(s.reports("Running", "True"))
			s.stays(s.hasPods(func(pod kubelet.Pod) bool {
				return pod.Spec.NodeSelector["disk"] == "ssd" && *pod.Spec.AutomountServiceAccountToken
			}))
		},
		"gitops never turns into preview": func(s subject) {
			s.apply("gitops", "first", object{"container": object{"image": "orders:1"}})
			s.eventually(s.reports("Running", "True"))
			s.apply("preview", "first", nil)
			s.stays(func() bool { return s.Kubelet.Builds(s.namespace) == 0 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(subject{cluster, t, cluster.Namespace(t)})
		})
	}
}

// subject is the workflow "orders" in a namespace of its own.
type subject struct {
	*Cluster
	t         *testing.T
	namespace string
}

func (s subject) apply(profile, message string, podTemplate object) {
	s.t.Helper()
	api := s.Dynamic.Resource(workflows).Namespace(s.namespace)
	w := object{"apiVersion": sonataFlow.String(), "kind": "SonataFlow", "metadata": object{"name": "orders", "annotations": object{prefix + "profile": profile}}}
	w["spec"] = object{"podTemplate": merge(nil, podTemplate), "flow": object{
		"start": "Greet", "states": []any{object{"name": "Greet", "type": "inject", "data": object{"message": message}, "end": true}},
	}}
	if _, createErr := api.Create(s.t.Context(), &unstructured.Unstructured{Object: w}, metav1.CreateOptions{}); createErr != nil {
		patch := encode([]any{
			object{"op": "replace", "path": "/spec", "value": w["spec"]},
			object{"op": "replace", "path": "/metadata/annotations", "value": tree.Get(w, "metadata", "annotations")},
		})
		if _, err := api.Patch(s.t.Context(), "orders", types.JSONPatchType, patch, metav1.PatchOptions{}); err != nil {
			s.t.Fatal(errors.Join(createErr, err))
		}
	}
}

func (s subject) patch(resource schema.GroupVersionResource, patch string, subresource ...string) {
	s.t.Helper()
	if _, err := s.Dynamic.Resource(resource).Namespace(s.namespace).Patch(s.t.Context(), "orders", types.MergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...); err != nil {
		s.t.Fatal(err)
	}
}

func (s subject) reports(conditionType, wanted string) func() bool {
	return func() bool {
		w, err := s.Dynamic.Resource(workflows).Namespace(s.namespace).Get(s.t.Context(), "orders", metav1.GetOptions{})
		return err == nil && state(w.Object, conditionType) == wanted && tree.Get(w.Object, "status", "observedGeneration") == w.GetGeneration()
	}
}

func (s subject) hasPods(each func(kubelet.Pod) bool) func() bool {
	return func() bool {
		pods, err := s.Kubelet.Pods(s.t.Context(), s.namespace, "orders")
		return err == nil && len(pods) > 0 && !slices.ContainsFunc(pods, func(pod kubelet.Pod) bool { return pod.ReadyAt.IsZero() || !each(pod) })
	}
}

func (s subject) runs(message string) func() bool {
	return s.hasPods(func(pod kubelet.Pod) bool { return strings.Contains(pod.File("orders.sw.json"), message) })
}

func (s subject) eventually(holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("it never came about")
		}
	}
}

func (s subject) stays(holds func() bool) {
	s.t.Helper()
	for range 10 {
		time.Sleep(150 * time.Millisecond)
		if !holds() {
			s.t.Fatal("it did not stay so")
		}
	}
}
