package operator

import (
	"cmp"
	"hash/crc32"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const prefix = "sonataflow.org/"

func (t turn) playWorkflow(w object) {
	if len(t.list(platforms)) == 0 {
		_, _ = t.ensure(platforms, "sonataflow-platform", nil, func(object) {})
		return
	}
	switch profile := annotation(w, prefix+"profile"); {
	case profile == "dev":
		t.playDev(w)
	case profile == "gitops" || imageOf(w) != "":
		if state(w, "Built") == "BuildSkipped" {
			t.deploy(w, "")
		} else {
			t.report(w, "Built", "BuildSkipped", "")
		}
	default:
		t.playPreview(w)
	}
}

// report sets a condition. Like the operator, it also records the generation and the flow as seen,
// whether or not anything has been made of them.
func (t turn) report(w object, conditionType, state, message string) {
	mark(w, conditionType, state, message)
	observe(w)
	set(w, checksum(w), "status", "flowCRC")
	set(w, object{"name": nameOf(t.activePlatform()), "namespace": t.namespace}, "status", "platform")
}

// playDev passes an edit on only while the pod is available, and without a word.
func (t turn) playDev(w object) {
	name := nameOf(w)
	switch running, deployment := state(w, "Running"), t.get(deployments, name); {
	case running == "True" || running == "Unknown" || running == "ExternalResourcesNotFound":
		t.ensureProperties(w)
		if _, err := t.ensure(configMaps, name, w, func(c object) { c["data"] = workflowFile(w) }); err != nil {
			return
		}
		if missing := t.missingResource(w); missing != "" {
			t.report(w, "Running", "ExternalResourcesNotFound", `External Resources ConfigMap not found: ConfigMap "`+missing+`" not found`)
			return
		}
		deployment, err := t.ensureWorkload(w, devPod(w), nil)
		switch {
		case err != nil: // The operator only logs it.
		case running == "Unknown":
			t.report(w, "Running", "WaitingForDeployment", "")
		case !isAvailable(deployment):
			t.report(w, "Running", "DeploymentIsUnavailable", "Workflow Deployment "+name+" is unavailable")
		}
	case deployment == nil:
		t.report(w, "Running", "Unknown", "")
	case running == "WaitingForDeployment" && isAvailable(deployment):
		set(w, "http://127.0.0.1:30080/"+name, "status", "endpoint")
		fallthrough
	default:
		t.follow(w, deployment)
	}
}

// playPreview builds the flow, and builds it again only if its checksum changes while the last
// build stands as a success. With no state for a skipped build, it never leaves gitops.
func (t turn) playPreview(w object) {
	built, running, build := state(w, "Built"), state(w, "Running"), t.get(builds, nameOf(w))
	phase := tree.At[string](build, "status", "buildPhase")
	switch {
	case state(t.activePlatform(), "Succeed") != "True" && built != "True":
		t.report(w, "Built", "WaitingForPlatform", "No active Platform for namespace "+t.namespace+" so the workflow cannot be built.")
	case built == "BuildSkipped" && running != "Unknown":
	case build == nil:
		t.ensureProperties(w)
		t.createBuild(w)
	case running == "Unknown" || built == "WaitingForPlatform" || built == "BuildFailedReason":
		t.ensureProperties(w)
		if phase == "Failed" {
			t.report(w, "Running", running, "")
		} else {
			t.report(w, "Built", "BuildIsRunning", "")
			t.report(w, "Running", "WaitingForBuild", "")
		}
	case built != "True" && phase == "Succeeded":
		// After a build of its own accord the pods stay, because the image is still :latest.
		if running == "True" && t.get(deployments, nameOf(w)) != nil {
			_, _ = t.ensure(deployments, nameOf(w), w, func(d object) {
				set(d, tree.Get(build, "metadata", "resourceVersion"), "spec", "template", "metadata", "annotations", prefix+"restartedAt")
			})
		}
		t.report(w, "Built", "True", "")
		t.report(w, "Running", "WaitingForDeployment", "Build has finished, rolling out deployment")
	case built != "True" && phase == "Failed":
		t.report(w, "Built", "BuildFailedReason", "Workflow "+nameOf(w)+" build failed. Error: "+tree.At[string](build, "status", "error"))
	case built != "True":
	case tree.Get(w, "status", "flowCRC") != checksum(w) || hasUnsteadyChecksum(tree.Get(w, "spec", "flow")):
		set(build, "", "status", "buildPhase")
		if t.writeStatus(builds, build) {
			t.report(w, "Built", "BuildIsRunning", "Build marked to restart")
			t.report(w, "Running", "Unknown", "")
		}
	default:
		t.deploy(w, tree.At[string](build, "status", "imageTag"))
	}
}

// deploy runs a finished image.
func (t turn) deploy(w object, builtImage string) {
	properties := t.ensureProperties(w)
	workload, err := t.ensureWorkload(w, finishedPod(w, cmp.Or(imageOf(w), builtImage)), object{
		prefix + "checksum-config": string(encode(crc32.ChecksumIEEE(encode(properties["data"])))),
	})
	broker := tree.At[string](w, "spec", "sink", "ref", "name")
	switch {
	case apierrors.IsInvalid(err) && builtImage != "":
		t.report(w, "Running", "DeploymentFailure", "Error in deploy the workflow:"+err.Error())
	case apierrors.IsInvalid(err):
		t.report(w, "Running", "DeploymentIsUnavailable", "Unable to perform the deploy due to: "+err.Error())
	case err != nil:
	case builtImage != "" && broker != "" && t.get(brokers, broker) == nil:
		t.report(w, "Running", "DeploymentFailure", "Error in deploy the workflow:broker "+broker+" does not exist")
	case isKnative(w):
		// Until Knative has made a revision of the edit, this is the old one.
		t.follow(w, t.get(deployments, tree.At[string](workload, "status", "latestCreatedRevisionName")+"-deployment"))
	default:
		t.follow(w, workload)
	}
}

// follow reports a Deployment as running while any version's pods are available.
func (t turn) follow(w, deployment object) {
	switch {
	case isAvailable(deployment):
		t.report(w, "Running", "True", "")
	case state(deployment, "ReplicaFailure") == "True":
		t.report(w, "Running", "DeploymentFailure", "deployment "+nameOf(w)+" unavailable: reason FailedCreate")
	default:
		t.report(w, "Running", "WaitingForDeployment", "")
	}
}

// ensureProperties returns the user's ConfigMap, which it takes over or creates.
func (t turn) ensureProperties(w object) object {
	properties, _ := t.ensure(configMaps, nameOf(w)+"-props", w, func(c object) {
		if c["data"] == nil {
			c["data"] = object{"application.properties": ""}
		}
	})
	return properties
}

func (t turn) missingResource(w object) string {
	for _, resource := range tree.At[[]any](w, "spec", "resources", "configMaps") {
		if name := tree.At[string](resource, "configMap", "name"); t.get(configMaps, name) == nil {
			return name
		}
	}
	return ""
}

// workflowFile returns the workflow's file by its name. Like the older operator's, it lacks the display name.
func workflowFile(w object) object {
	flow := tree.With(tree.At[object](w, "spec", "flow"), nameOf(w), "id")
	for _, key := range []string{"version", "description", "expressionLang"} {
		if value := annotation(w, prefix+key); value != "" {
			flow[key] = value
		}
	}
	return object{nameOf(w) + ".sw.json": string(encode(flow))}
}

func checksum(w object) int64 {
	return int64(crc32.ChecksumIEEE(encode(tree.Get(w, "spec", "flow"))))
}

// hasUnsteadyChecksum reports whether the operator's checksum, which takes a map's keys in random
// order, would seldom come out the same twice.
func hasUnsteadyChecksum(flow any) bool {
	switch flow := flow.(type) {
	case []any:
		return slices.ContainsFunc(flow, hasUnsteadyChecksum)
	case object:
		for key, value := range flow {
			if (key == "data" || key == "arguments") && len(tree.At[object](value)) >= 7 || hasUnsteadyChecksum(value) {
				return true
			}
		}
	}
	return false
}

func imageOf(w object) string {
	return tree.At[string](w, "spec", "podTemplate", "container", "image")
}

func isKnative(w object) bool {
	return tree.Get(w, "spec", "podTemplate", "deploymentModel") == "knative"
}

func isAvailable(deployment object) bool {
	return state(deployment, "Available") == "True"
}
