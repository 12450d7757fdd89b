package platform

import (
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// strayBackslash matches one that begins none of a properties file's escapes, once the doubled ones are gone.
var strayBackslash = lazyregexp.New(`\\([^tnrfu:=#! ]|$)`)

// checkProperties finds the values that do not reach a workflow as they are. The operator writes each into a properties file unescaped.
func checkProperties(args kind.Arguments) []finding.Finding {
	var findings []finding.Finding
	for i, property := range tree.At[[]any](args, "properties", "flow") {
		value, isText := tree.Get(property, "value").(string)
		var problem string
		switch {
		case !isText:
		case value == "" && tree.Get(property, "valueFrom") == nil:
			problem = "is empty, so the operator leaves the property out"
		case strings.ContainsAny(strings.TrimRight(value, "\r\n"), "\r\n"):
			problem = `has a line break, where the workflow's value ends. Write a backslash and an n in its place`
		case strayBackslash().MatchString(strings.ReplaceAll(value, `\\`, "")):
			problem = "has a backslash that the workflow loses. Double it"
		}
		if problem != "" {
			findings = append(findings, finding.WarningAt(tree.PathOf("properties", "flow").Index(i).Key("value"), problem).Named(propertyGarbled))
		}
	}
	return findings
}
