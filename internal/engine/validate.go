package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Validate returns every mistake in a resource's configuration that shows without a cluster.
func Validate(k *kind.Kind, config State) []finding.Finding {
	findings := k.Check(config)
	for _, operation := range operations {
		if text, ok := tree.Get(config, timeoutsAttribute, operation).(string); ok {
			if limit, err := time.ParseDuration(text); err != nil || limit <= 0 {
				findings = append(findings, finding.Finding{Summary: "timeouts." + operation + ` must be a positive duration, such as "90s" or "15m"`})
			}
		}
	}
	if version, ok := config[kind.APIVersion].(string); ok && !slices.Contains(k.APIVersions(), version) {
		findings = append(findings, finding.ErrorAt(tree.PathOf(kind.APIVersion), "must be "+strings.Join(k.APIVersions(), " or ")))
	}
	for _, output := range outputs(k) {
		if config[output.Name] != nil {
			findings = append(findings, finding.Finding{Summary: output.Name + " is computed and cannot be set"})
		}
	}
	return about(subject(k, config), findings)
}

// subject names an object in what validation finds.
func subject(k *kind.Kind, config State) string {
	if name := k.Ref(config).Name; name != "" {
		return name
	}
	return k.Name
}
