package rollout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const restartBuildAnnotation = operatorPrefix + "restartBuild"

func buildRef(workflow cluster.Ref) cluster.Ref {
	return cluster.Ref{Resource: workflow.Resource.GroupVersion().WithResource("sonataflowbuilds"), Namespace: workflow.Namespace, Name: workflow.Name}
}

// build is ready once the image in the registry is of this version.
func (f *follower) build() readiness.Status {
	built := cluster.ConditionOf(f.live, "Built")
	if built.Reason == "BuildSkipped" {
		return f.clearConditions("leave the gitops profile")
	}
	ref := buildRef(f.Ref)
	build, visible := f.Owned(ref)
	switch {
	case !visible:
		return f.unseenBuild(built)
	case build == nil:
		return f.buildHeldUp("the operator to start the build")
	}
	if status := f.startBuild(ref, build); !status.IsReady() {
		return status
	}
	return f.finishBuild(build, built)
}

// startBuild is ready once the latest build is of this version, and has not failed.
func (f *follower) startBuild(ref cluster.Ref, build cluster.Object) readiness.Status {
	phase := tree.At[string](build, "status", "buildPhase")
	failed := slices.Contains([]string{"Failed", "Error", "Interrupted"}, phase)
	request := cluster.Annotation(f.live, rebuildAnnotation)
	if needed := driverRequest(f.live, f.platform, func() cluster.Object { return build }); needed != "" && request == cluster.Annotation(build, rebuildAnnotation) {
		status, _ := f.Patch("build again for the platform's persistence", cluster.Patch{Ref: f.Ref, Base: f.live, Fields: annotated(cluster.Object{rebuildAnnotation: needed})})
		return status
	}
	switch outdated := request != "" && cluster.Annotation(build, rebuildAnnotation) != request; {
	case outdated && f.deletedBuilds < maxRemovals && !f.suitsPersistence(build):
		// A pass of the operator that began before the edit may recreate it as it was.
		status, pushed := f.Delete("recreate the build for a change of persistence", ref, build)
		if pushed {
			f.deletedBuilds++
		}
		return status
	case outdated && !failed && phase != "Succeeded" && tree.Get(build, "status", "innerBuild", "kind") == "Build":
		return readiness.WaitingFor("the previous version's build to end, because on OpenShift a restart would only rejoin it")
	case outdated:
		return f.restartBuild(ref, build)
	case cluster.Annotation(build, restartBuildAnnotation) == "true":
		return f.buildHeldUp("the operator to restart the build")
	case failed && f.mayRetryBuild:
		return f.restartBuild(ref, build) // The cause may have been outside the workflow, and be gone.
	case failed:
		return readiness.Failed("its build failed: " + cmp.Or(tree.At[string](build, "status", "error"), phase)).WithAdvice(f.buildLogAdvice(build))
	}
	f.mayRetryBuild = false
	return readiness.Ready()
}

// finishBuild is ready once this version's build has succeeded.
func (f *follower) finishBuild(build cluster.Object, built cluster.Condition) readiness.Status {
	phase, inner := tree.Get(build, "status", "buildPhase"), tree.Get(build, "status", "innerBuild")
	// Kaniko's builds differ in their start, and OpenShift's in their name.
	if run := cmp.Or(tree.At[string](inner, "status", "startedAt"), tree.At[string](inner, "name")); run != "" && (phase == "Running" || phase == "Succeeded") {
		f.seenBuilds[run] = true
	}
	switch {
	case f.isRebuilding(), phase == "Succeeded" && built.IsTrue():
		return readiness.Ready()
	case f.Created && built.IsTrue() && tree.Get(build, "status", "imageTag") == nil && cluster.Annotation(f.live, restartAnnotation) == "":
		// The operator has taken the build of a deleted workflow of this name for ours, and deploys its image.
		status, _ := f.Patch("restart the pods after the build", cluster.Patch{
			Ref: f.Ref, Base: f.live, Fields: annotated(cluster.Object{restartAnnotation: cluster.UID(build)}),
		})
		return status
	case phase == "Running", phase == "Succeeded":
		return readiness.WaitingFor("the build to end")
	}
	return f.buildHeldUp("the build to start")
}

func (f *follower) restartBuild(ref cluster.Ref, build cluster.Object) readiness.Status {
	annotations := cluster.Object{restartBuildAnnotation: "true"}
	if request := cluster.Annotation(f.live, rebuildAnnotation); request != "" {
		annotations[rebuildAnnotation] = request
	}
	status, pushed := f.Patch("build this version", cluster.Patch{Ref: ref, Base: build, Fields: annotated(annotations)})
	if pushed {
		f.mayRetryBuild = false
		f.countBuildsAfresh()
	}
	return status
}

// unseenBuild takes the operator's word for a build that the user may not read.
func (f *follower) unseenBuild(built cluster.Condition) readiness.Status {
	restart := fmt.Sprintf("kubectl -n %s annotate --overwrite sonataflowbuild %s %s=true", f.Ref.Namespace, f.Ref.Name, restartBuildAnnotation)
	if f.isRequested(rebuildAnnotation) {
		f.Warn("the operator does not build this change by itself", "Grant get and patch on sonataflowbuilds.sonataflow.org, or run:\n\n  "+restart)
	}
	switch {
	case built.Reason == "BuildFailedReason":
		return readiness.Failed(built.String()).WithAdvice(
			"The operator builds no fix by itself. Grant get and patch on sonataflowbuilds.sonataflow.org, or run this and apply again:\n\n  " + restart)
	case built.IsFalse():
		return f.buildHeldUp("the build to end")
	}
	return readiness.Ready()
}

// buildHeldUp looks for what keeps a build from starting.
func (f *follower) buildHeldUp(what string) readiness.Status {
	if status := f.resourcesExist(); !status.IsReady() {
		return status
	}
	built, running := cluster.ConditionOf(f.live, "Built"), cluster.ConditionOf(f.live, "Running")
	succeed := cluster.ConditionOf(f.platform(), "Succeed")
	const advice = "The preview profile builds with the namespace's SonataFlowPlatform. See: kubectl get sonataflowplatforms -n "
	switch {
	case built.Reason == "WaitingForPlatform" && succeed.IsFalse():
		return readiness.Stalled("its platform is not ready: "+succeed.String(), f.Timing.Operator).WithAdvice(advice + f.Ref.Namespace)
	case built.Reason == "WaitingForPlatform":
		return readiness.Stalled("it has no platform that is ready: "+built.String(), f.Timing.Operator).WithAdvice(advice + f.Ref.Namespace)
	case running.Reason == resourcesNotFound:
		// The build mounts the operator's own ConfigMap of properties, which it has failed to make.
		return readiness.Stalled(running.String(), f.Timing.Heal)
	case succeed.IsFalse():
		// The operator builds even so, as a rule.
		return readiness.WaitingFor(what + ", while its platform reports " + succeed.String())
	}
	return readiness.WaitingFor(what)
}

// platformName is empty with the oldest operators, whose status has no such field.
func platformName(workflow cluster.Object) string {
	return tree.At[string](workflow, "status", "platform", "name")
}

// platform returns nil if the workflow has none yet, or the user may not read it.
func (f *follower) platform() cluster.Object {
	ref := f.RefInNamespace(f.Ref.Resource.GroupVersion().WithResource("sonataflowplatforms"), platformName(f.live))
	if ref.Name == "" {
		return nil
	}
	platform, _ := f.Peek(ref)
	return platform
}

func (f *follower) buildLogAdvice(build cluster.Object) string {
	source := "sonataflow-" + f.Ref.Name + "-builder"
	if inner := tree.Get(build, "status", "innerBuild"); tree.Get(inner, "kind") == "Build" {
		source = tree.At[string](inner, "name") + "-build"
	}
	return fmt.Sprintf("Each apply builds it again. See: kubectl -n %s logs %s", f.Ref.Namespace, source)
}

// isRequested reports whether the latest update is the one that needs a push.
func (f *follower) isRequested(annotation string) bool {
	request := cluster.Annotation(f.live, annotation)
	return request != "" && request == cluster.Annotation(f.live, readiness.RevisionAnnotation)
}

func annotated(annotations cluster.Object) cluster.Object {
	return cluster.Object{"metadata": cluster.Object{"annotations": annotations}}
}
