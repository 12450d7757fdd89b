package operator

import (
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const restartBuild = prefix + "restartBuild"

// createBuild is the only place where persistence gets its extensions.
func (t turn) createBuild(w object) {
	_, _ = t.ensure(builds, nameOf(w), w, func(build object) {
		persistence := tree.Get(w, "spec", "persistence")
		if persistence == nil {
			persistence = tree.Get(t.get(platforms, tree.At[string](w, "status", "platform", "name")), "spec", "persistence")
		}
		if tree.Get(persistence, "postgresql") != nil {
			set(build, []any{object{"name": "QUARKUS_EXTENSIONS", "value": "org.kie:kie-addons-quarkus-persistence-jdbc"}}, "spec", "buildArgs")
		}
	})
}

// playBuild takes the flow when a build starts, and the other files when its pod does.
func (t turn) playBuild(build object) {
	name := nameOf(build)
	builder := "sonataflow-" + name + "-builder"
	image := "registry.test/" + t.namespace + "/" + name + ":latest"
	w, pod := t.get(workflows, name), t.get(pods, builder)
	enter := func(phase string) { set(build, phase, "status", "buildPhase") }

	switch phase, restart := tree.At[string](build, "status", "buildPhase"), annotation(build, restartBuild) == "true"; {
	case w == nil:
	case restart && phase == "Initialization":
		if state(w, "Built") != "BuildIsRunning" {
			mark(w, "Built", "BuildIsRunning", "Build marked to restart")
			t.writeStatus(workflows, w)
		}
		_, _ = t.ensure(builds, name, nil, func(b object) { set(b, "false", "metadata", "annotations", restartBuild) })
	case restart || phase == "":
		enter("Initialization")
	case phase == "Initialization" && pod != nil:
		t.delete(pods, builder)
	case phase == "Initialization":
		if _, err := t.ensure(configMaps, builder, nil, func(c object) { c["data"] = workflowFile(w) }); err == nil {
			enter("Pending")
			set(build, time.Now().Format(time.RFC3339Nano), "status", "innerBuild", "status", "startedAt")
		}
	case phase == "Pending" && pod == nil && t.missingResource(w) == "":
		_, _ = t.ensure(pods, builder, nil, func(p object) { p["spec"] = builderPod(w, build, builder, image) })
	case phase != "Pending" && phase != "Running":
	case tree.Get(pod, "status", "phase") == "Running":
		enter("Running")
	case tree.Get(pod, "status", "phase") == "Succeeded":
		enter("Succeeded")
		set(build, image, "status", "imageTag")
	case tree.Get(pod, "status", "phase") == "Failed":
		enter("Failed")
		set(build, tree.Get(tree.At[[]any](pod, "status", "containerStatuses")[0], "state", "terminated", "message"), "status", "error")
	}
}

func builderPod(w, build object, definitionName, image string) object {
	args := []any{"--destination=" + image}
	for _, arg := range tree.At[[]any](build, "spec", "buildArgs") {
		args = append(args, "--build-arg="+tree.At[string](arg, "name")+"="+tree.At[string](arg, "value"))
	}
	pod := newPod(nil, "kaniko")
	pod.spec["restartPolicy"], pod.container["args"] = "Never", args
	pod.mountProject(w, "/builder/"+nameOf(w)+"/context", definitionName, nameOf(w)+"-props")
	return pod.spec
}
