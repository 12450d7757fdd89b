package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const yamlAttribute = "yaml"

// ManifestFields returns the attributes of the data source that renders an object.
func ManifestFields(k *kind.Kind) []kind.Field {
	fields := slices.Clone(k.Fields)
	for i, field := range fields {
		if field.Role == kind.Defaulted && field.Default == nil {
			fields[i].Role = kind.Optional
		}
	}
	if k.Project != nil {
		fields = append(fields, slices.DeleteFunc(slices.Clone(k.Project.Fields), func(field kind.Field) bool {
			return !slices.Contains(k.Project.Rendered, field.Name)
		})...)
	}
	if versions := k.APIVersions(); len(versions) > 1 {
		fields = append(fields, kind.Field{Name: kind.APIVersion, Doc: "The manifest's `apiVersion`: `" + versions[0] + "` if unset, or `" + versions[1] + "`."})
	}
	return append(fields, skipValidationField, kind.ChecksField, kind.Field{
		Name: yamlAttribute, Role: kind.Computed, Sensitive: true,
		Doc: "What the resource would create, but for a Secret, as YAML for `kubectl apply`. It is sensitive, because it repeats " +
			"every argument. Pass it through `nonsensitive()` to show it in a plan.",
	})
}

// Manifest renders the object that config describes. It needs no cluster.
func Manifest(k *kind.Kind, config State) Result {
	project, args, refusals := k.LoadProject(nil, config)
	object, findings := k.Object(args)
	if findings = append(refusals, findings...); finding.HasError(findings) {
		return Result{Findings: about(subject(k, config), findings)}
	}
	if version := config[kind.APIVersion]; version != nil {
		object["apiVersion"] = version
	}
	if object["status"] != nil {
		findings = append(findings, finding.Finding{
			Warning: true, Summary: "the manifest has a status, which a plain `kubectl apply` ignores",
			Detail: "Apply it a second time with --server-side --subresource=status.",
		})
	}
	// A fixed time, so that the text changes only with the configuration.
	text, err := render(k, k.Stamp(object, time.Unix(0, 0)), project.Companions)
	if err != nil {
		findings = append(findings, finding.Finding{Summary: "cannot write the manifest", Detail: err.Error()})
	}
	set := defaults(k, config)
	set[yamlAttribute] = text
	return Result{Set: set, Findings: about(subject(k, config), findings)}
}

// render returns an object as YAML, after its companions. A Secret is only named, in a comment:
// with its values it would give them away, and without them it would blank them.
func render(k *kind.Kind, object kind.Object, specs []companion.Spec) (string, error) {
	var documents []string
	var records []companion.Record
	var notes strings.Builder
	for _, spec := range specs {
		if records = append(records, spec.Record()); spec.IsSecret {
			fmt.Fprintf(&notes, "# This needs the Secret %s, with the keys %s.\n", spec.Name, strings.Join(slices.Sorted(maps.Keys(spec.Entries)), ", "))
			continue
		}
		document, err := tree.YAML(spec.Object(tree.At[string](object, "metadata", "namespace")))
		if err != nil {
			return "", err
		}
		documents = append(documents, document)
	}
	if records != nil {
		object = k.Project.Usage.Attach(object, nil, object, nil, records)
	}
	document, err := tree.YAML(object)
	return strings.Join(append(documents, notes.String()+document), "---\n"), err
}
