package operator

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const devSources = "/home/kogito/serverless-workflow-project/src/main/resources"

// ensureWorkload merges a pod's spec into the workflow's Deployment or Knative Service.
func (t turn) ensureWorkload(w, pod, annotations object) (object, error) {
	name := nameOf(w)
	mergePod := func(workload object) {
		set(workload, name, "spec", "template", "metadata", "labels", "app")
		merged := merge(tree.At[object](workload, "spec", "template", "spec"), pod)
		merged["volumes"] = pod["volumes"]
		set(workload, merged, "spec", "template", "spec")
	}
	if isKnative(w) {
		return t.ensure(knativeServices, name, w, mergePod)
	}
	if t.get(services, name) == nil {
		_, _ = t.ensure(services, name, w, func(s object) { s["spec"] = object{"clusterIP": "None", "selector": object{"app": name}} })
	}
	return t.ensure(deployments, name, w, func(d object) {
		mergePod(d)
		set(d, name, "spec", "selector", "matchLabels", "app")
		set(d, cmp.Or(tree.Get(w, "spec", "podTemplate", "replicas"), any(int64(1))), "spec", "replicas")
		for key, value := range annotations {
			set(d, value, "spec", "template", "metadata", "annotations", key)
		}
	})
}

// merge has the fault of the operator's: it removes nothing, and an empty value replaces no other.
func merge(live, wanted object) object {
	merged := object{}
	maps.Copy(merged, live)
	for key, value := range wanted {
		if inner, ok := value.(object); ok {
			merged[key] = merge(tree.At[object](live, key), inner)
		} else if live[key] == nil || value != false && value != "" && value != int64(0) {
			merged[key] = value
		}
	}
	return merged
}

// podBuilder is a pod's spec, and the workflow's container within it.
type podBuilder struct{ spec, container object }

func newPod(w object, image string) podBuilder {
	spec := object{}
	maps.Copy(spec, runtime.DeepCopyJSON(tree.At[object](w, "spec", "podTemplate")))
	container := merge(object{"name": "workflow", "image": image}, tree.At[object](spec, "container"))
	for _, key := range []string{"container", "replicas", "deploymentModel", "podDisruptionBudget"} {
		delete(spec, key)
	}
	spec["containers"] = append(tree.At[[]any](spec, "containers"), container)
	return podBuilder{spec, container}
}

func (p podBuilder) mount(volume, dir string, configMapNames ...string) {
	var sources []any
	for _, name := range configMapNames {
		sources = append(sources, object{"configMap": object{"name": name}})
	}
	p.spec["volumes"] = append(tree.At[[]any](p.spec, "volumes"), object{"name": volume, "projected": object{"sources": sources}})
	p.container["volumeMounts"] = append(tree.At[[]any](p.container, "volumeMounts"), object{"name": volume, "mountPath": dir})
}

// mountProject mounts some ConfigMaps at a root, and the workflow's resources in their folders below it.
func (p podBuilder) mountProject(w object, root string, configMapNames ...string) {
	folders := map[string][]string{"": configMapNames}
	order := []string{""}
	for _, resource := range tree.At[[]any](w, "spec", "resources", "configMaps") {
		folder := tree.At[string](resource, "workflowPath")
		if folders[folder] == nil {
			order = append(order, folder)
		}
		folders[folder] = append(folders[folder], tree.At[string](resource, "configMap", "name"))
	}
	for _, folder := range order {
		volume := "resources"
		if folder != "" {
			volume = "res-" + strings.ToLower(strings.NewReplacer("/", "-", "_", "-", ".", "-").Replace(folder))
		}
		p.mount(volume, path.Join(root, folder), folders[folder]...)
	}
}

func devPod(w object) object {
	pod := newPod(w, "sonataflow-devmode")
	pod.mountProject(w, devSources, nameOf(w)+"-props", nameOf(w))
	return pod.spec
}

func finishedPod(w object, image string) object {
	pod := newPod(w, image)
	pod.mount("workflow-properties", "/deployments/config", nameOf(w)+"-props")
	if database := tree.Get(w, "spec", "persistence", "postgresql"); database != nil {
		pod.container["env"] = append(tree.At[[]any](pod.container, "env"), object{
			"name": "QUARKUS_DATASOURCE_USERNAME", "valueFrom": object{"secretKeyRef": object{"name": tree.Get(database, "secretRef", "name"), "key": "POSTGRESQL_USER"}},
		}, object{
			"name": "QUARKUS_DATASOURCE_JDBC_URL", "value": cmp.Or(tree.At[string](database, "jdbcUrl"), "jdbc:postgresql://"+tree.At[string](database, "serviceRef", "name")),
		})
	}
	return pod.spec
}
