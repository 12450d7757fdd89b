package platform

import (
	"strconv"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	cacheOption  = "KanikoBuildCacheEnabled"
	volumeOption = "KanikoPersistentVolumeClaim"
)

type service struct {
	// key is its name in the spec, and suffix follows the platform's name in those of its Deployment and Service.
	key, suffix string
}

var services = []service{{"dataIndex", "-data-index-service"}, {"jobService", "-jobs-service"}}

func buildConfig(keys ...string) []string {
	return append([]string{"spec", "build", "config"}, keys...)
}

// overruled returns the fields that the operator sets anew at each pass.
func overruled(live kind.Object) [][]string {
	if tree.Get(live, "status", "cluster") == nil {
		return nil // No operator has been here.
	}
	fields := [][]string{buildConfig("strategy")}
	if isOpenShift(live) {
		fields = append(fields, buildConfig("registry"))
	}
	if cached, _ := strconv.ParseBool(tree.At[string](live, buildConfig("strategyOptions", cacheOption)...)); cached {
		fields = append(fields, buildConfig("strategyOptions", volumeOption))
	}
	return fields
}

func isOpenShift(live kind.Object) bool {
	return tree.Get(live, "status", "cluster") == "openshift"
}

// HasRegistry reports whether the operator may have somewhere to push a build's image.
func HasRegistry(live kind.Object) bool {
	// Until it has written the status, it may yet find the cluster to be OpenShift, or fill in a local registry.
	return tree.Get(live, "status", "cluster") != "kubernetes" || tree.At[string](live, buildConfig("registry", "address")...) != ""
}

// HasJobsService reports whether a platform gives its workflows a Jobs Service, of its own or through a cluster platform.
func HasJobsService(live kind.Object) bool {
	if tree.Get(live, "spec", "services") == nil {
		return tree.Get(live, "status", "clusterPlatformRef", "services", "jobServiceRef") != nil
	}
	return isEnabled(live, "jobService") && tree.Get(live, "spec", "services", "jobService", "podTemplate", "replicas") != int64(0)
}

func isEnabled(platform kind.Object, key string) bool {
	settings := tree.At[kind.Object](platform, "spec", "services", key)
	return settings != nil && settings["enabled"] != false
}

// withoutDefaults drops the values that the operator writes into a spec that leaves them out.
func withoutDefaults(object kind.Object) kind.Object {
	drop := func(value string, keys ...string) {
		if tree.Get(object, keys...) == value {
			object = tree.With(object, nil, keys...)
		}
	}
	drop("5m0s", buildConfig("timeout")...)
	drop("false", buildConfig("strategyOptions", cacheOption)...)
	drop("0s", "spec", "build", "template", "timeout")
	return object
}

// HasDatabase reports whether a platform gives a database to the workflows that name none.
func HasDatabase(platform kind.Object) bool {
	return tree.Get(platform, "spec", "persistence", "postgresql") != nil
}
