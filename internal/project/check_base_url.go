package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// baseURLCheck finds the REST clients that have no base URL. Functions in several workflows may share one.
type baseURLCheck struct {
	project *Project
	defined *definedProperties
	checked map[string]bool // by the client's key
}

func (c *baseURLCheck) check(f *flow, b *binding) []finding.Finding {
	// A configKey is an expression, which chooses among several clients at run time.
	metadata := b.function.Metadata
	if !c.defined.complete || metadata.Unknown || tree.Get(metadata.Value, "configKey") != nil {
		return nil
	}
	name, known := c.project.clientName(f, b, c.defined)
	key := properties.Underscored(name)
	if !known || c.checked[key] {
		return nil
	}
	c.checked[key] = true
	property := "quarkus.rest-client." + key + ".url"
	if c.isNoURL(property) {
		return []finding.Finding{warningAt(b.function.Operation.Path, baseURLMissing, "has no base URL: the value of %s is not a URL.", property).
			WithDetail("Write it with its scheme, as in http://stock:8080, and with no quotes and no comment after it.")}
	}
	if hasServer(b.spec) || c.mayHaveURL(key) {
		return nil
	}
	detail := fmt.Sprintf("Set %s in properties or application.properties, unless the platform's properties have it.", property)
	if slip, found := tree.Closest(property, slices.Collect(maps.Keys(c.defined.values))); found {
		detail += fmt.Sprintf(" Is %s meant to be it?", slip)
	}
	return []finding.Finding{warningAt(b.function.Operation.Path, baseURLMissing,
		"has no base URL: %s names no server, and %s is not set.", c.project.folder.display(b.spec.path), property).WithDetail(detail)}
}

// isNoURL reports whether a property has a value that is surely no URL. An empty one may only be unknown yet.
func (c *baseURLCheck) isNoURL(property string) bool {
	value := strings.TrimSpace(c.defined.values[property])
	if value == "" || strings.Contains(value, "$") || slices.Contains(c.defined.variables, variableOf(property)) {
		return false
	}
	return !strings.Contains(value, "/") || strings.ContainsAny(value, `"' `)
}

// mayHaveURL reports whether any property may give a client its base URL.
func (c *baseURLCheck) mayHaveURL(key string) bool {
	d := c.defined
	return d.has("quarkus.rest-client."+key+".url") || d.has("quarkus.rest-client."+key+".uri") ||
		d.has(generatorProperty(key, "config-key")) ||
		d.hasAny(variableOf(key), "_MP_REST_URL") ||
		// A client may also be configured by the name of its generated class.
		d.hasAny("ORG_KIE_KOGITO_OPENAPI_", "_URL") || d.hasAny("QUARKUS_REST_CLIENT_ORG_KIE_KOGITO_OPENAPI_", "_URL")
}

// hasServer reports whether a specification says on which host its operations are.
func hasServer(spec *file) bool {
	url := spec.root().Get("servers", "0", "url").Text()
	return strings.Contains(url, "//") || strings.HasPrefix(url, "{") || spec.root().Get("host").Text() != ""
}
