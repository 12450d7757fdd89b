package acceptance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

const (
	operatorManager   = "manager"
	operatorFinalizer = "sonataflow.org/trigger-deletion"

	// Conditions are written as "Type Status Reason Message".
	isRunning  = "Running True"
	isStarting = "Running False WaitingForDeployment"
	hasCrashed = "Running False DeploymentFailure the image cannot be pulled"
)

// reports writes the status as an operator that has seen the current generation does.
func (o object) reports(conditions ...string) {
	o.t.Helper()
	var entries []map[string]string
	for _, condition := range conditions {
		words := strings.SplitN(condition+"  ", " ", 4)
		entries = append(entries, map[string]string{"type": words[0], "status": words[1], "reason": words[2], "message": strings.TrimSpace(words[3])})
	}
	text, err := json.Marshal(entries)
	noError(o.t, err)
	o.patch(operatorManager, fmt.Sprintf(`{"status": {"observedGeneration": %d, "conditions": %s}}`, cluster.Generation(o.read()), text), "status")
}

// reporting is reports as a step of a script.
func (o object) reporting(conditions ...string) func() {
	return func() { o.reports(conditions...) }
}

func (o object) comesUp() {
	o.patch(operatorManager, `{"status": {"endpoint": "http://`+o.name+`"}}`, "status")
	o.reports(isRunning, "Built False BuildSkipped")
}

func (o object) holdWithFinalizer() {
	o.patch(operatorManager, `{"metadata": {"finalizers": ["`+operatorFinalizer+`"]}}`)
}

func (o object) releaseFinalizer() {
	o.patch(operatorManager, `{"metadata": {"finalizers": null}}`)
}

// unmoved is a step that shows the provider the same once more.
func unmoved() {}

// script plays an object's operator, one step before each read that follows the provider's next
// write. So the provider sees every step, and the test fails if it stops looking before the last.
func (p *proxied) script(o object, steps ...func()) {
	var played atomic.Int64
	written, handedOut := false, 0
	p.Inject(func(r faultproxy.Request) bool {
		name, call := callOf(r)
		if name != o.name || call == "GET deployments" {
			return false
		}
		if written = written || r.IsWrite(); !written || r.Method != http.MethodGet {
			return false
		}
		handedOut++
		return handedOut <= len(steps)
	}, faultproxy.Meanwhile(func() { steps[played.Add(1)-1]() }, faultproxy.Forward))
	p.unfinished = append(p.unfinished, func() {
		if int(played.Load()) < len(steps) {
			p.t.Errorf("the wait for %s ended after step %d of %d", o.name, played.Load(), len(steps))
		}
	})
}

// scriptsHaveEnded fails the test unless every step was played.
func (p *proxied) scriptsHaveEnded() {
	for _, check := range p.unfinished {
		check()
	}
	p.unfinished = nil
}

// deploys gives a workflow a Deployment of one replica, or the Deployment a new image.
func (p *proxied) deploys(name, image string) func() {
	return func() {
		labels := map[string]string{"app": name}
		deployment, err := json.Marshal(appsv1.Deployment{
			TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
			ObjectMeta: metav1.ObjectMeta{Name: name, OwnerReferences: []metav1.OwnerReference{{
				APIVersion: "sonataflow.org/v1alpha08", Kind: "SonataFlow", Name: name, UID: types.UID(cluster.UID(p.workflow(name).read())),
			}}},
			Spec: appsv1.DeploymentSpec{
				Selector: &metav1.LabelSelector{MatchLabels: labels},
				Template: corev1.PodTemplateSpec{
					ObjectMeta: metav1.ObjectMeta{Labels: labels},
					Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "workflow", Image: image}}},
				},
			},
		})
		noError(p.t, err)
		_, err = p.cluster.Typed.AppsV1().Deployments(p.namespace).Patch(p.t.Context(), name, types.ApplyPatchType, deployment, metav1.PatchOptions{FieldManager: operatorManager})
		noError(p.t, err)
	}
}

// rolls plays the Deployment controller: the new pod is available, and so many old ones are left.
func (p *proxied) rolls(name string, old int32, conditions ...appsv1.DeploymentCondition) func() {
	return func() {
		deployments := p.cluster.Typed.AppsV1().Deployments(p.namespace)
		deployment, err := deployments.Get(p.t.Context(), name, metav1.GetOptions{})
		noError(p.t, err)
		deployment.Status = appsv1.DeploymentStatus{
			ObservedGeneration: deployment.Generation, Replicas: 1 + old, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
			Conditions: conditions,
		}
		_, err = deployments.UpdateStatus(p.t.Context(), deployment, metav1.UpdateOptions{})
		noError(p.t, err)
	}
}
