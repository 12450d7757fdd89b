package project

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

// clientNameCheck finds the specifications from whose names the runtime's build cannot make Java classes.
//
// The build puts a client's classes, one for each tag, in a package that is named after the letters of the
// client's name. So stock-v1.yaml and stock-v2.yaml share a package, and the later one's classes replace the other's.
type clientNameCheck struct {
	project *Project
	defined *definedProperties
	// packages has the clients that have been checked, by their Java package.
	packages map[string][]client
}

const otherStrategy = "the property kogito.sw.operationIdStrategy=FUNCTION_NAME, which names each client after its function."

// client is one specification under one name.
type client struct {
	name string
	*binding
}

func (c *clientNameCheck) check(f *flow) []finding.Finding {
	if c.project.config.MoreProperties { // they may choose another strategy
		return nil
	}
	var findings []finding.Finding
	for _, b := range f.clients {
		if name, known := c.project.clientName(f, b, c.defined); known {
			findings = append(findings, c.checkClient(client{name, b})...)
		}
	}
	return findings
}

func (c *clientNameCheck) checkClient(this client) []finding.Finding {
	stem := strings.ToLower(strings.TrimSuffix(this.name, path.Ext(this.name)))
	javaPackage := strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	earlier := c.packages[javaPackage]
	if slices.ContainsFunc(earlier, func(other client) bool { return other.name == this.name && other.hasSameSpec(this) }) {
		return nil
	}
	c.packages[javaPackage] = append(earlier, this)

	place := this.function.Operation.Path
	if javaPackage == "" || strings.IndexFunc(stem, unicode.IsDigit) == 0 {
		return []finding.Finding{errorAt(place, specNameUnusable, "has a specification whose name %q does not begin with a letter, which fails the build.", this.name).
			WithDetail("The runtime makes the names of Java classes from it. Rename it, or set " + otherStrategy)}
	}
	for _, other := range earlier {
		switch {
		case other.name == this.name:
			return []finding.Finding{errorAt(place, specNamesCollide, "has another specification than the function %q, under the same name %q, so the build keeps only one.",
				other.function.Name.Value, this.name).WithDetail("Rename one, or set " + otherStrategy)}
		case !other.hasSameSpec(this) && other.sharesClassWith(this) && !c.hasOwnClasses(this) && !c.hasOwnClasses(other):
			return []finding.Finding{errorAt(place, specNamesCollide, "has the specification %q, whose Java classes replace those of %q, because only the letters of a name count.",
				this.name, other.name).WithDetail(fmt.Sprintf("Rename one, or set the property %s to a package of its own.", this.generatorProperty("base-package")))}
		}
	}
	return nil
}

func (c *clientNameCheck) hasOwnClasses(of client) bool {
	return c.defined.has(of.generatorProperty("base-package")) || c.defined.has(of.generatorProperty("api-name-suffix"))
}

func (c client) generatorProperty(name string) string {
	return generatorProperty(properties.Underscored(c.name), name)
}

func generatorProperty(clientKey, name string) string {
	return "quarkus.openapi-generator.codegen.spec." + clientKey + "." + name
}

// hasSameSpec is also true of two copies of one file. A URL is not fetched, so it equals only itself.
func (c client) hasSameSpec(other client) bool {
	if c.spec == nil || other.spec == nil {
		return c.uri == other.uri
	}
	return c.spec.text == other.spec.text
}

func (c client) sharesClassWith(other client) bool {
	return c.spec != nil && other.spec != nil && c.spec.operations.tags.HasAny(other.spec.operations.tags.UnsortedList()...)
}
