package kind

import (
	"fmt"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	defaultNamespace = "default"
	// maxAnnotationBytes is the API server's limit on an object's annotations, keys included.
	maxAnnotationBytes = 256 << 10
)

// The arguments for an object's metadata.
var (
	NameField = Field{
		Name: "name", At: At("metadata", "name"), Role: Required, Replaces: true,
		Doc: "The object's name.",
	}
	NamespaceField = Field{
		Name: "namespace", At: At("metadata", "namespace"), Role: Defaulted, Default: defaultNamespace, Replaces: true,
		Doc: "The object's namespace.", Managed: "`default` if unset.",
	}
	LabelsField = Field{
		Name: "labels", Type: StringMap, At: At("metadata", "labels"),
		Doc: "The object's labels.", Managed: "Labels that others add are left alone.",
	}
	AnnotationsField = Field{
		Name: "annotations", Type: StringMap, At: At("metadata", "annotations"),
		Doc: "The object's annotations.", Managed: "Annotations that others add are left alone.",
	}
)

// CheckMetadata returns the mistakes in the name, namespace, labels and annotations.
func (k *Kind) CheckMetadata(args Arguments) []finding.Finding {
	findings := CheckText(tree.PathOf("name"), args["name"], validation.IsDNS1123Subdomain)
	if name, ok := args["name"].(string); ok && k.OnlyName != "" && name != k.OnlyName {
		findings = []finding.Finding{finding.ErrorAt(tree.PathOf("name"), fmt.Sprintf("must be %q, the only name that the operator accepts. Leave it out", k.OnlyName))}
	}
	findings = append(findings, CheckText(tree.PathOf("namespace"), args["namespace"], validation.IsDNS1123Label)...)
	findings = append(findings, CheckLabels(tree.PathOf("labels"), args["labels"])...)

	annotations, size := tree.At[Arguments](args, "annotations"), 0
	for _, key := range entryNames(annotations) {
		path := tree.PathOf("annotations", key)
		findings = append(findings, checkKey(path, strings.ToLower(key))...)
		if strings.HasPrefix(key, cluster.AnnotationPrefix) {
			findings = append(findings, finding.ErrorAt(path, "is the provider's own. Leave it out"))
		}
		size += len(key) + len(tree.At[string](annotations, key))
	}
	if size > maxAnnotationBytes {
		findings = append(findings, finding.ErrorAt(tree.PathOf("annotations"), fmt.Sprintf("hold %d bytes, and Kubernetes allows %d", size, maxAnnotationBytes)))
	}
	return findings
}

// CheckLabels returns the mistakes in a map of labels.
func CheckLabels(path tree.Path, labels any) []finding.Finding {
	var findings []finding.Finding
	for _, key := range entryNames(tree.At[Arguments](labels)) {
		findings = append(findings, checkKey(path.Key(key), key)...)
		findings = append(findings, CheckText(path.Key(key), tree.Get(labels, key), validation.IsValidLabelValue)...)
	}
	return findings
}

func checkKey(path tree.Path, key string) []finding.Finding {
	if problems := validation.IsQualifiedName(key); len(problems) > 0 {
		return []finding.Finding{finding.ErrorAt(path, "is not a valid key: "+strings.Join(problems, "; "))}
	}
	return nil
}

// CheckText applies one of Kubernetes' rules to value, if that is a known string.
func CheckText(path tree.Path, value any, rule func(string) []string) []finding.Finding {
	if text, ok := value.(string); ok {
		if problems := rule(text); len(problems) > 0 {
			return []finding.Finding{finding.ErrorAt(path, "is not valid: "+strings.Join(problems, "; "))}
		}
	}
	return nil
}

// authoredAnnotations returns an object's annotations without those that tools keep for themselves.
// One of them is a copy of the spec.
func authoredAnnotations(object Object) Arguments {
	annotations := maps.Clone(tree.At[Object](object, "metadata", "annotations"))
	maps.DeleteFunc(annotations, func(key string, _ any) bool {
		return key == ownership.LastApplied || strings.HasPrefix(key, cluster.AnnotationPrefix) || strings.HasPrefix(key, "meta.helm.sh/")
	})
	return annotations
}

// WithoutBookkeeping returns an object without the metadata that tools keep for themselves.
func WithoutBookkeeping(object Object) Object {
	object = tree.With(object, nil, "metadata", "managedFields")
	return tree.With(object, authoredAnnotations(object), "metadata", "annotations")
}

// DropEntry removes a key from the map under an argument, and the map if that empties it.
func DropEntry(args Arguments, name, key string) {
	rest := tree.With(tree.At[Arguments](args, name), nil, key)
	if args[name] = rest; len(rest) == 0 {
		args[name] = nil
	}
}
