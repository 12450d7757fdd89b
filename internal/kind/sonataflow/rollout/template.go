package rollout

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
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
	main := slices.IndexFunc(containers, func(container any) bool { return tree.Get(container, "name") == ContainerName })
	if main < 0 {
		return have, "pod_template"
	}
	container := tree.At[cluster.Object](containers[main])
	containers[main] = withContainer(container, tree.At[cluster.Object](template, "container"))
	sidecars := slices.DeleteFunc(slices.Clone(tree.At[[]any](template, "containers")), func(sidecar any) bool {
		return tree.Get(sidecar, "name") == ContainerName // The operator overwrites that one.
	})

	pod = tree.At[cluster.Object](overlay(have, podLevelFields(template)))
	pod = tree.With(pod, withItems(containers, sidecars, "name"), "containers")
	if volumes := withItems(have["volumes"], template["volumes"], "name"); volumes != nil {
		pod = tree.With(pod, volumes, "volumes")
	}

	reloads := slices.ContainsFunc(tree.At[[]any](container, "volumeMounts"), func(mount any) bool {
		return strings.HasSuffix(tree.At[string](mount, "mountPath"), "/src/main/resources")
	})
	switch replicas := tree.Get(workload, "spec", "replicas"); {
	case reloads != (Profile(sonataFlow) == Dev):
		lacking = "the profile"
	case !tree.Equal(pod, have), replicas != nil && template["replicas"] != nil && replicas != template["replicas"]:
		lacking = "pod_template"
	}
	return pod, lacking
}

// withContainer allows for what the operator adds to the workflow's container.
func withContainer(have, want cluster.Object) cluster.Object {
	container := maps.Clone(have)
	for key, value := range want {
		switch key {
		case "ports", "imagePullPolicy": // The operator may overrule these.
		case "volumeMounts":
			container[key] = withItems(have[key], value, "mountPath")
		case "env":
		default:
			container = tree.With(container, overlay(have[key], value), key)
		}
	}
	for _, key := range []string{"command", "args", "envFrom"} {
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

// overlay returns have with what it does not hold of want. It merges objects, and replaces a list as a whole.
func overlay(have, want any) any {
	if holds(have, want) {
		return have
	}
	wanted, isObject := want.(cluster.Object)
	if !isObject {
		return want
	}
	merged := tree.At[cluster.Object](have)
	for key, value := range wanted {
		merged = tree.With(merged, overlay(merged[key], value), key)
	}
	return merged
}

// withItems returns the list have with each item of want in place of the one with the same value under key.
func withItems(have, want any, key string) []any {
	items := slices.Clone(tree.At[[]any](have))
	for _, wanted := range tree.At[[]any](want) {
		if i := slices.IndexFunc(items, func(item any) bool { return tree.Get(item, key) == tree.Get(wanted, key) }); i < 0 {
			items = append(items, wanted)
		} else if !holds(items[i], wanted) {
			items[i] = wanted
		}
	}
	return items
}

// holds reports whether have is want but for defaults and the spelling of quantities. Anything holds
// a zero value, which the operator's merge skips.
func holds(have, want any) bool {
	if isZero(want) {
		return true
	}
	switch want := want.(type) {
	case cluster.Object:
		for key, value := range want {
			if !holds(tree.Get(have, key), value) {
				return false
			}
		}
		return true
	case []any:
		return slices.EqualFunc(tree.At[[]any](have), want, holds)
	}
	return have == want || isSameQuantity(have, want)
}

func isSameQuantity(have, want any) bool {
	quantity, isQuantity := crd.ParseQuantity(want)
	return isQuantity && quantity.String() == have
}

func isZero(value any) bool {
	switch value := value.(type) {
	case cluster.Object:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil || value == false || value == "" || value == int64(0)
}
