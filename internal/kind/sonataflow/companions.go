package sonataflow

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/project"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The objects around a SonataFlow, with the names and labels that `kn workflow` gives them.

const (
	propertiesKey    = "application.properties"
	propertiesSuffix = "-props"
	secretsSuffix    = "-secrets"
	workflowLabel    = "sonataflow.org/workflow-app"
)

// A change to a companion in one of these roles makes the rollout take it to the pods.
var (
	filesRole      = strings.TrimPrefix(rollout.FilesAnnotation, cluster.AnnotationPrefix)
	propertiesRole = strings.TrimPrefix(rollout.PropertiesAnnotation, cluster.AnnotationPrefix)
	secretsRole    = strings.TrimPrefix(rollout.SecretsAnnotation, cluster.AnnotationPrefix)
)

var (
	configMapsPath = []string{"spec", "resources", "configMaps"}
	envPath        = []string{"spec", "podTemplate", "container", "env"}
)

var usage = companion.Usage{
	Roles: []string{filesRole, propertiesRole, secretsRole}, Label: workflowLabel,
	References: referencesTo, InUse: inUse, IsGeneratedName: isGeneratedName,
}

// isGeneratedName matches the ConfigMaps of files from any version of kn, such as 01-orders-resources-specs.
func isGeneratedName(workflow, name string) bool {
	number, rest, _ := strings.Cut(name, "-")
	isNumbered := strings.Trim(number, "0123456789") == ""
	prefix := workflow + "-resources-"
	return strings.HasPrefix(name+"-", prefix) || isNumbered && strings.HasPrefix(rest+"-", prefix)
}

func companionsOf(loaded *project.Project, prior, config kind.Arguments) []companion.Spec {
	name := tree.At[string](config, "name")
	var specs []companion.Spec
	if loaded.HasProperties {
		specs = append(specs, companion.Spec{
			Slot: companion.Slot{Role: propertiesRole}, Name: name + propertiesSuffix,
			Entries: map[string]companion.Entry{propertiesKey: {Text: loaded.Properties}},
		})
	}
	parts := map[string]int{}
	for _, configMap := range loaded.ConfigMaps {
		spec := companion.Spec{
			Slot: companion.Slot{Role: filesRole, Folder: configMap.WorkflowPath, Part: parts[configMap.WorkflowPath]},
			Name: configMap.Name, Entries: map[string]companion.Entry{},
		}
		for _, file := range configMap.Files {
			spec.Entries[file.Key] = companion.Entry{Text: file.Text}
		}
		specs = append(specs, spec)
		parts[configMap.WorkflowPath]++
	}
	if secret := secretOf(loaded, prior, config); len(secret.Entries) > 0 {
		specs = append(specs, secret)
	}
	for i := range specs {
		if validation.IsValidLabelValue(name) == nil {
			specs[i].Labels = kind.Object{"app": name, workflowLabel: name}
		}
	}
	return specs
}

// referencesTo returns none for the properties, which the operator finds by their name.
func referencesTo(record companion.Record) []companion.Reference {
	if record.Role == filesRole {
		item := kind.Object{"configMap": kind.Object{"name": record.Name}}
		if record.Folder != "" {
			item["workflowPath"] = record.Folder
		}
		return []companion.Reference{{List: configMapsPath, Key: []string{"configMap", "name"}, Item: item}}
	}
	var references []companion.Reference
	for _, variable := range slices.Sorted(maps.Keys(record.Variables)) {
		references = append(references, companion.Reference{List: envPath, Key: []string{"name"}, Item: kind.Object{
			"name": variable, "valueFrom": kind.Object{"secretKeyRef": kind.Object{"name": record.Name, "key": record.Variables[variable]}},
		}})
	}
	return references
}

func inUse(sonataFlow kind.Object) []companion.Record {
	name := tree.At[string](sonataFlow, "metadata", "name")
	records := []companion.Record{{Slot: companion.Slot{Role: propertiesRole}, Name: name + propertiesSuffix}}
	for _, item := range tree.At[[]any](sonataFlow, configMapsPath...) {
		records = append(records, companion.Record{
			Slot: companion.Slot{Role: filesRole, Folder: tree.At[string](item, "workflowPath")}, Name: tree.At[string](item, "configMap", "name"),
		})
	}
	// A Secret of another name is the user's own, whatever the workflow takes from it.
	if slices.ContainsFunc(tree.At[[]any](sonataFlow, envPath...), func(entry any) bool { return takesFromOwnSecret(entry, name) }) {
		records = append(records, companion.Record{Slot: companion.Slot{Role: secretsRole, IsSecret: true}, Name: name + secretsSuffix})
	}
	return records
}

// takesFromOwnSecret reports whether an entry of a workflow's env reads the Secret that goes with its name.
func takesFromOwnSecret(entry any, workflow string) bool {
	return tree.Get(entry, "valueFrom", "secretKeyRef", "name") == workflow+secretsSuffix
}
