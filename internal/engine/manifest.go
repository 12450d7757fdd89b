package engine

import (
	"slices"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const yamlAttribute = "yaml"

// ManifestFields returns the attributes of the data source that renders an object.
func ManifestFields(k *kind.Kind) []kind.Field {
	fields := slices.Clone(k.Fields)
	if versions := k.APIVersions(); len(versions) > 1 {
		fields = append(fields, kind.Field{Name: kind.APIVersion, Doc: "The manifest's `apiVersion`: `" + versions[0] + "` if unset, or `" + versions[1] + "`."})
	}
	return append(fields, skipValidationField, kind.ChecksField, kind.Field{
		Name: yamlAttribute, Role: kind.Computed, Sensitive: true,
		Doc: "The object that the resource would create, as YAML for `kubectl apply`. It is sensitive, because it repeats " +
			"every argument. Pass it through `nonsensitive()` to show it in a plan.",
	})
}

// Manifest renders the object that config describes. It needs no cluster.
func Manifest(k *kind.Kind, config State) Result {
	object, findings := k.Object(config)
	if finding.HasError(findings) {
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
	text, err := tree.YAML(k.Stamp(object, time.Unix(0, 0)))
	if err != nil {
		findings = append(findings, finding.Finding{Summary: "cannot write the manifest", Detail: err.Error()})
	}
	set := defaults(k, config)
	set[yamlAttribute] = text
	return Result{Set: set, Findings: about(subject(k, config), findings)}
}
