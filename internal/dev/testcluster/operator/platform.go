package operator

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// platformServices gives the suffix of each service's Deployment by its key in the spec.
var platformServices = map[string]string{"dataIndex": "-data-index-service", "jobService": "-jobs-service"}

// playPlatform reports success before the services run, and never takes that back. A platform with
// the annotation "played/failure" fails with that message.
func (t turn) playPlatform(platform object) {
	if t.isDuplicate(platforms, platform) {
		return
	}
	written, err := t.ensure(platforms, nameOf(platform), nil, fillPlatformDefaults)
	if err != nil || !tree.Equal(written["spec"], platform["spec"]) {
		return
	}
	if state(platform, "Succeed") == "True" && !t.ensureServices(platform) {
		return
	}
	observe(platform)
	if failure := annotation(platform, "played/failure"); failure != "" {
		mark(platform, "Succeed", "Failure", failure)
		return
	}
	set(platform, "kubernetes", "status", "cluster")
	mark(platform, "Succeed", "True", "")
}

func fillPlatformDefaults(platform object) {
	fill := func(value any, keys ...string) {
		if tree.Get(platform, keys...) == nil {
			set(platform, value, keys...)
		}
	}
	set(platform, "operator", "spec", "build", "config", "strategy")
	fill("5m0s", "spec", "build", "config", "timeout")
	fill("false", "spec", "build", "config", "strategyOptions", "KanikoBuildCacheEnabled")
	for key := range tree.At[object](platform, "spec", "services") {
		fill(true, "spec", "services", key, "enabled")
	}
}

// ensureServices deploys a service whether or not it is enabled. Only an Event tells of a refusal.
func (t turn) ensureServices(platform object) bool {
	for key, service := range tree.At[object](platform, "spec", "services") {
		pod := newPod(object{"spec": service}, "sonataflow"+platformServices[key]).spec
		if _, err := t.ensureDeployment(nameOf(platform)+platformServices[key], nameOf(platform), platform, pod); apierrors.IsInvalid(err) {
			event := &unstructured.Unstructured{Object: object{
				"apiVersion": "v1", "kind": "Event", "metadata": object{"name": nameOf(platform)}, "reason": "Failed", "message": err.Error(),
				"involvedObject": object{"namespace": t.namespace, "uid": tree.Get(platform, "metadata", "uid")},
			}}
			_, _ = t.api(events).Create(t.ctx, event, metav1.CreateOptions{}) // It may be there already.
			return false
		} else if err != nil {
			return false
		}
	}
	return true
}

// ensureDeployment merges pod into the Deployment's, so a field that it lacks stays.
func (t turn) ensureDeployment(name, app string, owner, pod object) (object, error) {
	return t.ensure(deployments, name, owner, func(d object) {
		set(d, int64(1), "spec", "replicas")
		set(d, name, "spec", "selector", "matchLabels", "service")
		set(d, object{"service": name, "app": app}, "spec", "template", "metadata", "labels")
		for key, value := range pod {
			set(d, value, "spec", "template", "spec", key)
		}
	})
}

func (t turn) playClusterPlatform(platform object) {
	if t.isDuplicate(clusterPlatforms, platform) {
		return
	}
	namespace, name := tree.At[string](platform, "spec", "platformRef", "namespace"), tree.At[string](platform, "spec", "platformRef", "name")
	observe(platform)
	switch target := t.mirror.Get(platforms, namespace, name); {
	case target == nil:
		mark(platform, "Succeed", "PlatformNotFound", name+" platform does not exist in "+namespace+" namespace.")
	case state(target, "Succeed") != "True":
		mark(platform, "Succeed", "Failure", "Referenced SonataFlowPlatform '"+namespace+"/"+name+"' not ready")
	default:
		mark(platform, "Succeed", "True", "")
	}
}

// isDuplicate marks a platform that came after another, and stays inactive while that one is there.
func (t turn) isDuplicate(resource schema.GroupVersionResource, platform object) bool {
	if own := state(platform, "Succeed"); own != "Unknown" && own != "Duplicated" {
		return false
	}
	for _, other := range t.list(resource) {
		if nameOf(other) != nameOf(platform) && state(other, "Succeed") != "Duplicated" {
			observe(platform)
			mark(platform, "Succeed", "Duplicated", "")
			return true
		}
	}
	return false
}

func (t turn) activePlatform() object {
	for _, platform := range t.list(platforms) {
		if state(platform, "Succeed") != "Duplicated" {
			return platform
		}
	}
	return nil
}
