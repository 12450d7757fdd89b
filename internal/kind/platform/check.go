package platform

import (
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The names of the findings.
const (
	unusableBuild      = "unusable-build"
	replicasIgnored    = "replicas-ignored"
	invalidServiceName = "invalid-service-name"
)

// guardTimeouts finds a text that the API server stores and the operator cannot decode, which stops
// it for every platform in the cluster.
func guardTimeouts(_ kind.Arguments, object kind.Object) []finding.Finding {
	var findings []finding.Finding
	for _, part := range []string{"config", "template"} {
		text, isSet := tree.Get(object, "spec", "build", part, "timeout").(string)
		if _, err := time.ParseDuration(text); isSet && err != nil {
			findings = append(findings, finding.ErrorAt(tree.PathOf("build", part, "timeout"), crd.NotADuration))
		}
	}
	return findings
}

// check finds what the API server stores and the operator does not do as written.
func check(args kind.Arguments, object kind.Object) []finding.Finding {
	var findings []finding.Finding
	if limit, err := time.ParseDuration(tree.At[string](object, buildConfig("timeout")...)); err == nil && (limit <= 0 || limit%time.Second != 0) {
		findings = append(findings, finding.ErrorAt(tree.PathOf("build", "config", "timeout"), "must be one or more whole seconds").Named(unusableBuild))
	}
	if text, isSet := tree.Get(object, buildConfig("strategyOptions", cacheOption)...).(string); isSet && text != "false" {
		if cached, _ := strconv.ParseBool(text); !cached {
			findings = append(findings, finding.ErrorAt(tree.PathOf("build", "config", "strategyOptions", cacheOption), `must be "true" or "false"`).Named(unusableBuild))
		}
	}
	if strings.Contains(tree.At[string](object, buildConfig("registry", "address")...), "://") {
		findings = append(findings, finding.ErrorAt(tree.PathOf("build", "config", "registry", "address"), "must have no scheme, because it begins each image's name").
			WithDetail("For a registry without TLS, set insecure = true.").Named(unusableBuild))
	}
	if tree.At[int64](object, "spec", "services", "jobService", "podTemplate", "replicas") > 1 {
		findings = append(findings, finding.WarningAt(tree.PathOf("services", "jobService", "podTemplate", "replicas"), "has no effect: the operator runs one Jobs Service pod at most").Named(replicasIgnored))
	}
	for _, service := range services {
		name, isSet := tree.At[string](args, "name"), tree.At[kind.Object](object, "spec", "services", service.key) != nil
		if isSet && validation.IsDNS1123Subdomain(name) == nil && validation.IsDNS1035Label(name+service.suffix) != nil {
			findings = append(findings, finding.ErrorAt(tree.PathOf("name"), `followed by "`+service.suffix+`" cannot be the name of the Service that the operator makes`).
				WithDetail("Together they may have 63 lower-case letters, digits and hyphens, and must begin with a letter.").Named(invalidServiceName))
		}
	}
	return findings
}
