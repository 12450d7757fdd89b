package rollout

import (
	"fmt"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// workloadRef names the pods' owner: a Deployment or a Knative Service.
func (f *follower) workloadRef() cluster.Ref {
	if usesKnative(f.live) {
		return f.RefInNamespace(knativeServices, f.Ref.Name)
	}
	return f.RefInNamespace(readiness.Deployments, f.Ref.Name)
}

// deployed follows a finished image to its pods. Reported is what the operator says of this version.
func (f *follower) deployed(reported readiness.Status) readiness.Status {
	workload, visible := f.Owned(f.workloadRef())
	switch {
	case !visible:
		return f.unseenWorkload(reported)
	case workload == nil && reported.IsReady():
		return readiness.WaitingFor("the operator to deploy it")
	case workload == nil:
		return reported
	}
	if status := f.leftovers.Remove(f.workloadRef(), workload, podTemplateOf(f.live)); !status.IsReady() {
		return status
	}
	if _, lacking := withPodTemplate(workload, f.live); lacking != "" {
		if !reported.IsReady() {
			return reported
		}
		// After a change of profile the operator reports first and deploys next. What still differs
		// after that is the work of an admission webhook, such as an image's registry.
		if !f.Elapsed("the operator's word", f.Timing.Report) {
			return readiness.WaitingFor("the operator to pass " + lacking + " on")
		}
	}
	if status := f.restartPods(workload); !status.IsReady() {
		return status
	}
	status := f.podsRolledOut(workload)
	if !status.IsReady() || f.isRebuilding() {
		return status
	}
	return reported
}

// unseenWorkload takes the operator's word for pods that the user may not look at.
func (f *follower) unseenWorkload(reported readiness.Status) readiness.Status {
	if reported.IsReady() && f.isRequested(restartAnnotation) && !usesKnative(f.live) {
		f.Warn("the operator does not restart the pods for this change", fmt.Sprintf(
			"Grant get and patch on deployments.apps, or run:\n\n  kubectl -n %s rollout restart deployment %s", f.Ref.Namespace, f.Ref.Name))
	}
	return reported
}

// podsRolledOut is ready once only the pods of the workload's current template are left.
func (f *follower) podsRolledOut(workload cluster.Object) readiness.Status {
	var status readiness.Status
	if usesKnative(f.live) {
		status = f.knativeRollout(workload)
	} else {
		status = f.Rollout(workload)
	}
	if !status.IsReady() {
		f.sawRollout = true
		return status
	}
	return f.retirePreviousModel()
}

// restartPods copies the requests to the pod template, which replaces the pods by a rolling update.
func (f *follower) restartPods(workload cluster.Object) readiness.Status {
	keys := []string{restartAnnotation}
	if Profile(f.live) == Preview {
		keys = append(keys, rebuildAnnotation)
	}
	template, unmet := tree.At[cluster.Object](workload, "spec", "template"), cluster.Object{}
	for _, key := range keys {
		if request := cluster.Annotation(f.live, key); request != "" && request != cluster.Annotation(template, key) {
			unmet[key] = request
		}
	}
	if len(unmet) == 0 {
		return readiness.Ready()
	}
	status, _ := f.Patch("restart the pods", f.templatePatch(workload, annotated(unmet)))
	return status
}

func (f *follower) templatePatch(workload, template cluster.Object) cluster.Patch {
	return cluster.Patch{Ref: f.workloadRef(), Base: workload, Fields: cluster.Object{"spec": cluster.Object{"template": template}}}
}
