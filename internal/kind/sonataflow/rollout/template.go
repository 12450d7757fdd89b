package rollout

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// ContainerName is the name of the workflow's container.
const ContainerName = "workflow"

// operatorVariables begin the names of the variables that persistence and a sink add to the container.
var operatorVariables = []string{"QUARKUS_DATASOURCE_", "KOGITO_PERSISTENCE_", "K_SINK", "K_CE_OVERRIDES"}

func podOf(workload cluster.Object) cluster.Object {
	return tree.At[cluster.Object](workload, "spec", "template", "spec")
}

func podTemplateOf(sonataFlow cluster.Object) cluster.Object {
	return tree.At[cluster.Object](sonataFlow, "spec", "podTemplate")
}

// podLevelFields returns the fields of a podTemplate that go into the pod as they are.
func podLevelFields(podTemplate cluster.Object) cluster.Object {
	fields := cluster.Object{}
	maps.Copy(fields, podTemplate)
	for _, key := range []string{"container", "containers", "volumes", "replicas", "deploymentModel", "podDisruptionBudget"} {
		delete(fields, key)
	}
	return fields
}

// withPodTemplate returns a workload's pod as it would be with a SonataFlow's podTemplate. Lacking
// names something that the workload does not have yet, and is empty if it has all.
func withPodTemplate(workload, sonataFlow cluster.Object) (pod cluster.Object, lacking string) {
	template, have := podTemplateOf(sonataFlow), podOf(workload)
	containers := slices.Clone(tree.At[[]any](have, "containers"))
	main := slices.IndexFunc(containers, isWorkflowContainer)
	if main < 0 {
		return have, "pod_template"
	}
	container := tree.At[cluster.Object](containers[main])
	containers[main] = withContainer(container, tree.At[cluster.Object](template, "container"))
	sidecars := slices.DeleteFunc(slices.Clone(tree.At[[]any](template, "containers")), isWorkflowContainer) // The operator overwrites that one.
	containers = slices.DeleteFunc(withItems(containers, sidecars, "name"), func(container any) bool {
		return !isWorkflowContainer(container) && indexBy(sidecars, "name", tree.Get(container, "name")) < 0
	})

	pod = tree.With(tree.At[cluster.Object](overlay(have, podLevelFields(template))), containers, "containers")
	if volumes := withItems(have["volumes"], template["volumes"], "name"); volumes != nil {
		pod = tree.With(pod, volumes, "volumes")
	}

	isDev := Profile(sonataFlow) == Dev
	switch replicas := tree.Get(workload, "spec", "replicas"); {
	case mountsSources(container) != isDev:
		lacking = "the profile"
	case isDev && !mountsResources(have, sonataFlow):
		lacking = "resources"
	case !isDev && !connects(container, tree.Get(sonataFlow, "spec", "persistence", "postgresql")):
		lacking = "persistence"
	case !tree.Equal(pod, have), replicas != nil && template["replicas"] != nil && replicas != template["replicas"]:
		lacking = "pod_template"
	}
	return pod, lacking
}

func isWorkflowContainer(container any) bool {
	return tree.Get(container, "name") == ContainerName
}

// mountsSources reports whether a container is one of the dev profile, which reloads the workflow from its sources.
func mountsSources(container cluster.Object) bool {
	return slices.ContainsFunc(tree.At[[]any](container, "volumeMounts"), func(mount any) bool {
		return strings.HasSuffix(tree.At[string](mount, "mountPath"), "/src/main/resources")
	})
}

// mountsResources reports whether a dev pod has the ConfigMaps of spec.resources, and no others besides the operator's.
func mountsResources(pod, sonataFlow cluster.Object) bool {
	name := tree.At[string](sonataFlow, "metadata", "name")
	have := sets.New(name, name+"-props", name+"-managed-props")
	want := have.Clone().Insert(resourceNames(sonataFlow)...)
	for _, volume := range tree.At[[]any](pod, "volumes") {
		if name := tree.At[string](volume, "name"); IsOperatorsVolume(name) && indexBy(podTemplateOf(sonataFlow)["volumes"], "name", name) < 0 {
			for _, source := range tree.At[[]any](volume, "projected", "sources") {
				have.Insert(tree.At[string](source, "configMap", "name"))
			}
		}
	}
	return have.Equal(want)
}

// IsOperatorsVolume reports whether the operator may give a pod a volume of a name.
func IsOperatorsVolume(name string) bool {
	return name == "workflow-properties" || name == "resources" || strings.HasPrefix(name, "res-")
}

// connects reports whether a container has the Secret and the address of a database, if there is one.
func connects(container, database any) bool {
	variable := func(name string) any {
		variables := tree.At[[]any](container, "env")
		if i := indexBy(variables, "name", name); i >= 0 {
			return variables[i]
		}
		return nil
	}
	address := cmp.Or(tree.At[string](database, "serviceRef", "name"), tree.At[string](database, "jdbcUrl"))
	return database == nil || strings.Contains(tree.At[string](variable("QUARKUS_DATASOURCE_JDBC_URL"), "value"), address) &&
		tree.Get(variable("QUARKUS_DATASOURCE_USERNAME"), "valueFrom", "secretKeyRef", "name") == tree.Get(database, "secretRef", "name")
}

// withContainer returns the workflow's container as it would be with a podTemplate's, keeping what the operator adds.
func withContainer(have, want cluster.Object) cluster.Object {
	container := maps.Clone(have)
	for key, value := range want {
		switch key {
		case "ports", "imagePullPolicy": // The operator may overrule these.
		case "volumeMounts":
			container[key] = withItems(have[key], value, "mountPath")
		case "env": // See below.
		default:
			container = tree.With(container, overlay(have[key], value), key)
		}
	}
	for _, key := range []string{"command", "args", "envFrom", "resources", "lifecycle"} {
		if isZero(want[key]) && !isZero(have[key]) {
			delete(container, key)
		}
	}
	if !holds(ownVariables(have), ownVariables(want)) || isZero(want["env"]) && !isZero(ownVariables(have)) {
		container = tree.With(container, want["env"], "env")
	}
	return container
}

func ownVariables(container cluster.Object) []any {
	return slices.DeleteFunc(slices.Clone(tree.At[[]any](container, "env")), func(variable any) bool {
		return slices.ContainsFunc(operatorVariables, func(prefix string) bool { return strings.HasPrefix(tree.At[string](variable, "name"), prefix) })
	})
}
