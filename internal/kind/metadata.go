package kind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	defaultNamespace = "default"
	lastApplied      = "kubectl.kubernetes.io/last-applied-configuration"
	// maxAnnotationBytes is the API server's limit on an object's annotations, keys included.
	maxAnnotationBytes = 256 << 10
)

var (
	nameField = Field{
		Name: "name", At: at("metadata", "name"), Role: Required, Replaces: true,
		Doc: "The object's name.",
	}
	namespaceField = Field{
		Name: "namespace", At: at("metadata", "namespace"), Role: Implied, Default: defaultNamespace, Replaces: true,
		Doc: "The object's namespace.", Managed: "`default` if unset.",
	}
	labelsField = Field{
		Name: "labels", Type: StringMap, At: at("metadata", "labels"), Role: Implied,
		Doc: "The object's labels.", Managed: "Labels that others add are left alone.",
	}
	annotationsField = Field{
		Name: "annotations", Type: StringMap, At: at("metadata", "annotations"), Role: Implied,
		Doc: "The object's annotations.", Managed: "Annotations that others add are left alone.",
	}
)

// CheckMetadata returns the mistakes in the name, namespace, labels and annotations.
func (k *Kind) CheckMetadata(args Arguments) []Finding {
	var root tree.Path
	findings := checkText(root.Key("name"), args["name"], validation.IsDNS1123Subdomain)
	if name, ok := args["name"].(string); ok && !k.Namespaced() && name != k.OnlyName {
		findings = []Finding{finding(root.Key("name"), fmt.Sprintf("must be %q, the only name that the operator accepts. Leave it out", k.OnlyName))}
	}
	findings = append(findings, checkText(root.Key("namespace"), args["namespace"], validation.IsDNS1123Label)...)
	findings = append(findings, checkLabels(root.Key("labels"), args["labels"])...)

	annotations, size := tree.At[Arguments](args, "annotations"), 0
	for _, key := range entryNames(annotations) {
		path := root.Key("annotations").Key(key)
		findings = append(findings, checkKey(path, strings.ToLower(key))...)
		if key == cluster.CreateMark {
			findings = append(findings, finding(path, "is the provider's own. Leave it out"))
		}
		size += len(key) + len(tree.At[string](annotations, key))
	}
	if size > maxAnnotationBytes {
		findings = append(findings, finding(root.Key("annotations"), fmt.Sprintf("hold %d bytes, and Kubernetes allows %d", size, maxAnnotationBytes)))
	}
	return findings
}

func checkLabels(path tree.Path, labels any) []Finding {
	var findings []Finding
	for _, key := range entryNames(tree.At[Arguments](labels)) {
		findings = append(findings, checkKey(path.Key(key), key)...)
		findings = append(findings, checkText(path.Key(key), tree.Get(labels, key), validation.IsValidLabelValue)...)
	}
	return findings
}

func checkKey(path tree.Path, key string) []Finding {
	if problems := validation.IsQualifiedName(key); len(problems) > 0 {
		return []Finding{finding(path, "is not a valid key: "+strings.Join(problems, "; "))}
	}
	return nil
}

// checkText applies one of Kubernetes' rules to value, if that is a known string.
func checkText(path tree.Path, value any, rule func(string) []string) []Finding {
	if text, ok := value.(string); ok {
		if problems := rule(text); len(problems) > 0 {
			return []Finding{finding(path, "is not valid: "+strings.Join(problems, "; "))}
		}
	}
	return nil
}

// authoredAnnotations returns an object's annotations without those that tools keep for themselves.
// One of them is a copy of the spec.
func authoredAnnotations(object Object) Arguments {
	annotations := maps.Clone(tree.At[Object](object, "metadata", "annotations"))
	maps.DeleteFunc(annotations, func(key string, _ any) bool {
		return slices.Contains([]string{lastApplied, cluster.CreateMark}, key) || strings.HasPrefix(key, "meta.helm.sh/")
	})
	return annotations
}

func withoutBookkeeping(object Object) Object {
	object = tree.With(object, nil, "metadata", "managedFields")
	return tree.With(object, authoredAnnotations(object), "metadata", "annotations")
}

// dropEntry removes a key from the map under an argument, and the map if that empties it.
func dropEntry(args Arguments, name, key string) {
	rest := tree.With(tree.At[Arguments](args, name), nil, key)
	if args[name] = rest; len(rest) == 0 {
		args[name] = nil
	}
}
