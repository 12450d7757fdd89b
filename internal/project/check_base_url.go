package project

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// clientKey returns the KEY in quarkus.rest-client.KEY.url.
func (p *Project) clientKey(f *flow, b *binding, strategy string) string {
	name := path.Base(b.spec.path)
	switch {
	case b.alias != "":
		name = b.alias
	case strategy == "FULL_URI":
		name = strings.TrimLeft(strings.TrimPrefix(b.uri, "classpath:"), "/")
	case strategy == "FUNCTION_NAME":
		name = p.id(f) + "_" + b.function.Name.Value
	case strategy == "SPEC_TITLE":
		name = b.spec.root().Get("info", "title").Text()
	}
	return properties.Underscored(name)
}

func (p *Project) checkBaseURL(f *flow, b *binding, defined *definedProperties) []finding.Finding {
	const strategyProperty = "kogito.sw.operationIdStrategy"
	function := b.function
	strategy := strings.TrimSpace(defined.values[strategyProperty])
	strategyUnknown := strategy == "" && defined.has(strategyProperty) || strings.Contains(strategy, "$") || strategy == "FUNCTION_NAME" && p.id(f) == ""
	// A configKey is an expression, which chooses among several clients at run time.
	if !defined.complete || strategyUnknown || hasServer(b.spec) || function.Metadata.Unknown || tree.Get(function.Metadata.Value, "configKey") != nil {
		return nil
	}
	key := p.clientKey(f, b, strategy)
	property := "quarkus.rest-client." + key + ".url"
	if defined.clients[key] || defined.has(property) || defined.has("quarkus.rest-client."+key+".uri") ||
		defined.has("quarkus.openapi-generator.codegen.spec."+key+".config-key") ||
		defined.hasAny(variableOf(key), "_MP_REST_URL") ||
		// A client may also be configured by the name of its generated class.
		defined.hasAny("ORG_KIE_KOGITO_OPENAPI_", "_URL") || defined.hasAny("QUARKUS_REST_CLIENT_ORG_KIE_KOGITO_OPENAPI_", "_URL") {
		return nil
	}
	defined.clients[key] = true
	detail := fmt.Sprintf("Set %s in properties or application.properties, unless the platform's properties have it.", property)
	if slip, found := tree.Closest(property, slices.Collect(maps.Keys(defined.values))); found {
		detail += fmt.Sprintf(" Is %s meant to be it?", slip)
	}
	return []finding.Finding{warningAt(function.Operation.Path, baseURLMissing,
		"has no base URL: %s names no server, and %s is not set.", p.folder.display(b.spec.path), property).WithDetail(detail)}
}

// hasServer reports whether a specification says on which host its operations are.
func hasServer(spec *file) bool {
	url := spec.root().Get("servers", "0", "url").Text()
	return strings.Contains(url, "//") || strings.HasPrefix(url, "{") || spec.root().Get("host").Text() != ""
}
