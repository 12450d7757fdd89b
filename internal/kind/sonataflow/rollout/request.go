// Package rollout follows an edit of a SonataFlow to its pods, and pushes it on where the
// operator drops it.
//
// The update itself records which pushes it needs, as annotations on the SonataFlow. A wait
// pushes until the build and the pod template repeat those annotations. So a push is made once,
// whichever apply gets to it, and an object that no update has annotated needs none.
package rollout

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// Each of these stands for content that a workflow uses and its SonataFlow does not hold. Write the
// content first. A new value then takes it to the pods.
const (
	FilesAnnotation      = cluster.AnnotationPrefix + "files"
	PropertiesAnnotation = cluster.AnnotationPrefix + "properties"
	SecretsAnnotation    = cluster.AnnotationPrefix + "secrets"
)

// Each of these names the last change that needed the push: by an update's revision, or as driverRequest does.
const (
	rebuildAnnotation = cluster.AnnotationPrefix + "rebuild"
	restartAnnotation = cluster.AnnotationPrefix + "restart"
)

const operatorPrefix = "sonataflow.org/"

// ProfileAnnotation says how the operator runs a workflow.
const ProfileAnnotation = operatorPrefix + "profile"

// The profiles.
const (
	Dev     = "dev"
	Preview = "preview"
	GitOps  = "gitops"
)

// Profile returns the profile that the operator uses: outside dev, an image implies gitops.
func Profile(sonataFlow cluster.Object) string {
	switch annotated := cluster.Annotation(sonataFlow, ProfileAnnotation); {
	case annotated == Dev:
		return Dev
	case annotated == GitOps, Image(sonataFlow) != "":
		return GitOps
	}
	return Preview
}

// Image returns the image that a SonataFlow asks for, if any.
func Image(sonataFlow cluster.Object) string {
	return tree.At[string](sonataFlow, "spec", "podTemplate", "container", "image")
}

// Affects reports whether a change to a SonataFlow's annotations changes what should run.
func Affects(before, after cluster.Object) bool {
	return Profile(before) != Profile(after) || Profile(after) != GitOps && headerDiffers(before, after) ||
		annotationDiffers(before, after, FilesAnnotation, PropertiesAnnotation, SecretsAnnotation)
}

// Request annotates the target of an update with the pushes that it will need.
func Request(live, target cluster.Object, revision string) cluster.Object {
	restart := annotationDiffers(live, target, SecretsAnnotation) || Profile(target) != Dev && annotationDiffers(live, target, PropertiesAnnotation)
	rebuild := false
	if Profile(target) == Preview {
		flowDiffers := !stored.Same(flowOf(live), flowOf(target))
		// The operator builds a new flow, but only while its last build stands as a success.
		operatorBuilds := flowDiffers && cluster.ConditionOf(live, "Built").IsTrue() && tree.At[int64](live, "status", "flowCRC") != 0
		imageDiffers := flowDiffers || headerDiffers(live, target) || annotationDiffers(live, target, FilesAnnotation) ||
			!tree.Equal(tree.At[[]any](live, "spec", "resources", "configMaps"), tree.At[[]any](target, "spec", "resources", "configMaps"))
		rebuild = imageDiffers && !operatorBuilds || Profile(live) != Preview || persistenceOf(live) != persistenceOf(target)
		restart = restart || imageDiffers && !rebuild
	}
	if rebuild {
		target = tree.With(target, revision, "metadata", "annotations", rebuildAnnotation)
	}
	if restart {
		target = tree.With(target, revision, "metadata", "annotations", restartAnnotation)
	}
	return target
}

func annotationDiffers(a, b cluster.Object, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return cluster.Annotation(a, key) != cluster.Annotation(b, key) })
}

// headerDiffers compares the annotations that the operator copies into the workflow's file, such as its version.
func headerDiffers(a, b cluster.Object) bool {
	return slices.ContainsFunc(workflow.HeaderKeys, func(key string) bool { return annotationDiffers(a, b, operatorPrefix+key) })
}

func flowOf(sonataFlow cluster.Object) cluster.Object {
	return tree.At[cluster.Object](sonataFlow, "spec", "flow")
}
