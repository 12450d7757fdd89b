package rollout

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const (
	passEditOn    = "pass an edit on to a pod that is down"
	refusedAdvice = "In the dev profile only the operator's log tells why, such as that the API server refuses the Deployment."
)

// dev follows the dev profile, in which the operator acknowledges no edit and reports no error.
// It passes an edit on only until it has reported the workflow as not running.
func (f *follower) dev() readiness.Status {
	running := cluster.ConditionOf(f.live, "Running")
	if !running.IsTrue() {
		if status := f.resourcesExist(); !status.IsReady() {
			return status
		}
	}
	clearing := readiness.Ready()
	if isFirstStart := f.Created && running.Reason == "WaitingForDeployment"; running.IsFalse() && !isFirstStart && !f.clearedConditions {
		if clearing = f.clearConditions(passEditOn); !clearing.IsDenied() {
			return clearing
		}
	}

	deployment, visible := f.Owned(f.workloadRef())
	switch {
	case !visible && !f.StatusWritten().IsReady():
		return f.StatusWritten()
	case !visible:
		return f.settled(f.unseenWorkload(f.runningCondition()))
	case deployment == nil:
		return f.devWithoutDeployment()
	}
	if status := f.leftovers.Remove(f.workloadRef(), deployment, podTemplateOf(f.live)); !status.IsReady() {
		return status
	}
	if status := f.passedOn(deployment); !status.IsReady() {
		if running.IsFalse() {
			return f.recreateDeployment(deployment, clearing, status)
		}
		return status
	}
	if status := f.restartPods(deployment); !status.IsReady() {
		return status
	}
	if status := f.podsRolledOut(deployment); !status.IsReady() {
		return status
	}
	return f.settled(f.runningCondition())
}

func (f *follower) devWithoutDeployment() readiness.Status {
	// The operator writes the flow's ConfigMap first, and the status last.
	if definition, _ := f.Peek(f.RefInNamespace(readiness.ConfigMaps, f.Ref.Name)); !f.Owns(definition) && !f.StatusWritten().IsReady() {
		return f.StatusWritten()
	}
	if reported := f.runningCondition(); reported.IsFault() {
		return reported
	}
	return readiness.Stalled("the operator has not created its Deployment", f.Timing.Operator).WithAdvice(refusedAdvice)
}

// passedOn is ready once the flow's ConfigMap and the Deployment hold this version.
func (f *follower) passedOn(deployment cluster.Object) readiness.Status {
	if f.Created {
		return readiness.Ready()
	}
	pod, lacking := withPodTemplate(deployment, f.live)
	if !tree.Equal(pod, podOf(deployment)) {
		result, refusal := f.DryRun(f.templatePatch(deployment, cluster.Object{"spec": pod}))
		if refusal != nil {
			return readiness.Stalled("the API server refuses its Deployment: "+refusal.Error(), f.Timing.Report)
		}
		if tree.Equal(podOf(result), podOf(deployment)) {
			lacking = "" // An admission webhook turns what we want into what is there.
		}
	}
	if definition, visible := f.Owned(f.RefInNamespace(readiness.ConfigMaps, f.Ref.Name)); visible && !holdsFlow(definition, f.live) {
		lacking = "the flow"
	}
	if lacking != "" {
		return readiness.Stalled("the operator has not passed "+lacking+" on", f.Timing.Operator).WithAdvice(refusedAdvice)
	}
	return readiness.Ready()
}

func holdsFlow(definition, sonataFlow cluster.Object) bool {
	file, _ := tree.ParseJSON(tree.At[string](definition, "data", tree.At[string](sonataFlow, "metadata", "name")+".sw.json")) // Nil holds no flow.
	return stored.Holds(flowOf(sonataFlow), tree.At[cluster.Object](file)) && !slices.ContainsFunc(workflow.HeaderKeys, func(key string) bool {
		// Older operators leave some keys, such as name, out of the file.
		value, written := cluster.Annotation(sonataFlow, operatorPrefix+key), tree.Get(file, key)
		return value != "" && written != nil && written != value
	})
}

// recreateDeployment is the other way to get a fix past a pod that is down, for a user who may not
// clear the conditions. Clearing is the outcome of trying that, and outdated says what the pods lack.
func (f *follower) recreateDeployment(deployment cluster.Object, clearing, outdated readiness.Status) readiness.Status {
	serves := tree.At[int64](deployment, "status", "readyReplicas") > 0
	switch {
	case !serves && !f.deletedDeployment:
		var status readiness.Status
		status, f.deletedDeployment = f.Delete(passEditOn, f.workloadRef(), deployment)
		return status
	case serves && clearing.IsDenied() && !cluster.ConditionOf(deployment, "Available").IsTrue():
		return clearing
	}
	return outdated
}

// settled gives the operator a moment for what nothing would announce: the endpoint of a new
// workflow, and the few edits, such as a removed probe, that leave no trace to look for.
func (f *follower) settled(reported readiness.Status) readiness.Status {
	announced := f.sawRollout
	if f.Created {
		announced = tree.Get(f.live, "status", "endpoint") != nil
	}
	if reported.IsReady() && !announced && !f.Elapsed("running", f.Timing.Settle) {
		return readiness.WaitingFor("the operator to settle")
	}
	return reported
}
