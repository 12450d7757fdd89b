package platform

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The names of the findings.
const (
	unusableBuild       = "unusable-build"
	replicasIgnored     = "replicas-ignored"
	invalidServiceName  = "invalid-service-name"
	unusedBroker        = "unused-broker"
	propertyGarbled     = "property-garbled"
	propertiesUnmounted = "properties-unmounted"
	buildsOutdated      = "builds-outdated"
)

// guardBroker finds a broker with no ref, on which the operator panics when it connects a service to it.
func guardBroker(_ kind.Arguments, object kind.Object) []finding.Finding {
	broker := tree.At[kind.Object](object, "spec", "eventing", "broker")
	usesBroker := func(s service) bool {
		settings := tree.At[kind.Object](object, "spec", "services", s.key)
		return settings != nil && tree.KnownAt(settings, "source", "ref") == nil
	}
	if broker == nil || broker["ref"] != nil || !slices.ContainsFunc(services, usesBroker) {
		return nil
	}
	return []finding.Finding{finding.ErrorAt(tree.PathOf("eventing", "broker"), "has no ref, which makes the operator panic when the platform has a service").
		WithDetail("A uri is not enough. Add a ref that names a Knative Broker.")}
}

// BrokerProblem says why the operator would make no Trigger for a Knative reference, or returns "".
func BrokerProblem(apiVersion, refKind any) string {
	const brokerVersion = "eventing.knative.dev/v1"
	switch {
	case tree.IsSet(refKind) && refKind != "Broker":
		return "is not a Broker"
	case apiVersion != brokerVersion && !tree.IsUnknown(apiVersion):
		return "does not have the API version " + brokerVersion
	}
	return ""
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
	if ref := tree.At[kind.Object](object, "spec", "eventing", "broker", "ref"); ref != nil {
		if problem := BrokerProblem(ref["apiVersion"], ref["kind"]); problem != "" {
			findings = append(findings, finding.WarningAt(tree.PathOf("eventing", "broker", "ref"), problem+", so no workflow gets events from it").Named(unusedBroker))
		}
	}
	findings = append(findings, checkProperties(args)...)
	for _, service := range services {
		findings = append(findings, service.checkPod(args)...)
		name, isSet := tree.At[string](args, "name"), tree.At[kind.Object](object, "spec", "services", service.key) != nil
		if isSet && validation.IsDNS1123Subdomain(name) == nil && validation.IsDNS1035Label(name+service.suffix) != nil {
			findings = append(findings, finding.ErrorAt(tree.PathOf("name"), `followed by "`+service.suffix+`" cannot be the name of the Service that the operator makes`).
				WithDetail("Together they may have 63 lower-case letters, digits and hyphens, and must begin with a letter.").Named(invalidServiceName))
		}
	}
	return findings
}
