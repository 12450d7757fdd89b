// Package definition holds the source of the provider's schemas: the oldest supported
// CustomResourceDefinitions and what has been added since. The generator and the test
// cluster use it; the provider links only the generated result.
package definition

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

//go:embed oldest newer
var files embed.FS

type node = map[string]any

// Age picks a generation of the definitions.
type Age int

// The generations that tests install.
const (
	Oldest Age = iota
	Newest
)

// Names lists the kinds, as their files are named.
func Names() []string {
	entries, err := files.ReadDir("oldest")
	must(err)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	return names
}

// Definitions returns every kind's CustomResourceDefinition as JSON.
func Definitions(age Age) [][]byte {
	var all [][]byte
	for _, name := range Names() {
		definition := load(name, age)
		removeOwnKeywords(definition)
		text, err := json.Marshal(definition)
		must(err)
		all = append(all, text)
	}
	return all
}

// Files returns the schemas that package crd embeds, by their path in it. It fails if a
// definition has a rule that the provider's validator would not enforce.
func Files() (map[string][]byte, error) {
	generated := map[string][]byte{}
	for _, name := range Names() {
		for _, part := range []string{"spec", "status"} {
			schema := schemaOf(name, part)
			if err := reduce(schema, tree.PathOf(name, part)); err != nil {
				return nil, err
			}
			text, err := json.Marshal(schema)
			must(err)
			generated[crd.File(kindOf(load(name, Oldest)), part)] = append(text, '\n')
		}
	}
	return generated, nil
}

func kindOf(definition node) schema.GroupVersionKind {
	return schema.GroupVersionKind{
		Group:   tree.At[string](definition, "spec", "group"),
		Version: tree.At[string](version(definition), "name"),
		Kind:    tree.At[string](definition, "spec", "names", "kind"),
	}
}

// schemaOf returns what the provider checks a kind's "spec" or "status" against: the newest
// definition, with a schema for the Kubernetes objects in its free-form fields.
func schemaOf(name, part string) node {
	root := rootSchema(load(name, Newest))
	switch name {
	case "clusterprofile":
		// Consumers read any JSON here. Whether the cluster's definition takes it is for the cluster to say.
		delete(property(root, "status", "accessProviders", "cluster", "extensions", "extension"), "type")
	case "sonataflow":
		// The definition misdescribes workflows, so package workflow checks them.
		property(root, "spec")["properties"].(node)["flow"] = node{"type": "object", preserveUnknown: true}
	case "syncerservice":
		options := property(root, "spec", "options")["properties"].(node)
		options["configMaps"] = describe(reflect.TypeFor[map[string]corev1.ConfigMap]())
		options["deployments"] = describe(reflect.TypeFor[map[string]appsv1.Deployment]())
		options["horizontalPodAutoscalers"] = describe(reflect.TypeFor[map[string]autoscalingv2.HorizontalPodAutoscaler]())
		options["statefulSets"] = describe(reflect.TypeFor[map[string]appsv1.StatefulSet]())
		policies := property(root, "spec", "networkPolicy", "policies")
		policies["additionalProperties"] = describe(reflect.TypeFor[networkingv1.NetworkPolicySpec]())
	}
	return property(root, part)
}

func load(name string, age Age) node {
	definition := read("oldest/" + name + ".yaml")
	spec := property(rootSchema(definition), "spec")
	if name == "sonataflowplatform" {
		// A service's pods take the fields that a workflow's do, but one.
		template := property(rootSchema(load("sonataflow", age)), "spec", "podTemplate")
		for _, service := range child(property(spec, "services"), "properties") {
			child(service.(node), "properties")["podTemplate"] = tree.With(template, nil, "properties", "deploymentModel")
		}
	}
	if age == Oldest {
		return definition
	}
	patch(version(definition), read("newer/"+name+".yaml"))

	switch name {
	case "sonataflow":
		// These two are the operator's own structs, which gain no field when Kubernetes does.
		extendFields(property(spec, "podTemplate"), reflect.TypeFor[corev1.PodSpec](), false)
		extendFields(property(spec, "podTemplate", "container"), reflect.TypeFor[corev1.Container](), false)
	case "sonataflowplatform":
		build := property(spec, "build", "template")
		extend(property(build, "buildArgs"), reflect.TypeFor[[]corev1.EnvVar]())
		extend(property(build, "envs"), reflect.TypeFor[[]corev1.EnvVar]())
		extend(property(build, "resources"), reflect.TypeFor[corev1.ResourceRequirements]())
	case "syncerservice":
		extend(property(spec, "config", "tolerations"), reflect.TypeFor[[]corev1.Toleration]())
	}
	return definition
}

func read(path string) node {
	text, err := files.ReadFile(path)
	must(err)
	var document node
	must(yaml.Unmarshal(text, &document))
	return document
}

func version(definition node) node {
	return tree.At[[]any](definition, "spec", "versions")[0].(node)
}

func rootSchema(definition node) node {
	return tree.At[node](version(definition), "schema", "openAPIV3Schema")
}

// property returns the schema under a chain of keys, which leads through the items of lists.
func property(schema node, keys ...string) node {
	for _, key := range keys {
		if items, isList := schema["items"].(node); isList {
			schema = items
		}
		schema = tree.At[node](schema, "properties", key)
	}
	return schema
}

func patch(target, changes node) {
	for key, change := range changes {
		inner, isObject := change.(node)
		existing, exists := target[key].(node)
		switch {
		case change == nil:
			delete(target, key)
		case isObject && exists:
			patch(existing, inner)
		default:
			target[key] = change
		}
	}
}

func removeOwnKeywords(value any) {
	switch value := value.(type) {
	case node:
		maps.DeleteFunc(value, func(key string, _ any) bool { return strings.HasPrefix(key, "x-kubecr-") })
		for _, item := range value {
			removeOwnKeywords(item)
		}
	case []any:
		for _, item := range value {
			removeOwnKeywords(item)
		}
	}
}

func must(err error) {
	if err != nil {
		panic(fmt.Errorf("embedded definition: %w", err))
	}
}
