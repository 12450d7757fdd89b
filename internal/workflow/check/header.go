package check

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkLanguage returns the language of the workflow's expressions.
func (c *checker) checkLanguage() string {
	if c.Language != "" {
		return c.Language
	}
	written, supported := c.workflow.Language, []string{model.JQ, model.JSONPath}
	if written.IsKnown() && !slices.Contains(supported, written.Value) {
		c.errorf(UnsupportedLanguage, written.Path, "is %s, and the runtime has only jq and jsonpath.%s",
			tree.Quote(written.Value), c.suggester.didYouMean(written.Value, supported))
	}
	return written.Value
}

// checkHeader checks what concerns the workflow as a whole.
func (c *checker) checkHeader() {
	w := c.workflow
	if c.Target == Operator && w.ID.IsKnown() && c.ResourceName != "" && w.ID.Value != c.ResourceName {
		c.warnf(idIgnored, w.ID.Path, "%s is ignored: at run time the id is the resource's name, %s.", tree.Quote(w.ID.Value), tree.Quote(c.ResourceName)).
			Detail = "Callers must use the resource's name in the URL. Make the two equal, or remove the id."
	}
	if !w.Start.IsSet() {
		c.refusedAsWritten(nil, "has no start", "Name the first state in start.")
	}
	c.checkInputSchema()
	c.checkExtensions()
}

// checkVersion takes the version as written, which the model has turned into text.
func (c *checker) checkVersion(version any) {
	switch version.(type) {
	case int64, float64:
		c.warnf(numericVersion, tree.PathOf("version"), "is a number, in which 1.10 is 1.1 and 1.0 is 1. Put it in quotes.")
	}
}

func (c *checker) checkInputSchema() {
	location := c.workflow.InputSchema
	if _, isObject := location.Value.(map[string]any); isObject || strings.HasPrefix(strings.TrimSpace(tree.At[string](location.Value)), "{") {
		c.errorf(inlineSchema, location.Path, "is an inline schema, and the runtime reads one only from a file.").
			Detail = "Put the schema in a JSON file beside the workflow, and write its path, as in dataInputSchema: schemas/input.json."
	} else {
		c.checkDeployed(location.Path, tree.At[string](location.Value))
	}
}

func (c *checker) checkExtensions() {
	var ids []string
	for _, id := range c.workflow.Extensions {
		switch known := []string{model.URIDefinitions, model.OutputSchema, model.FunctionNamespaces}; {
		case id.Unknown:
			continue
		case !id.IsSet():
			c.refusedAsWritten(tree.PathOf("extensions"), "has an entry with no extensionid", "The key is in small letters.")
		case !slices.Contains(known, id.Value):
			c.refusedAsWritten(id.Path, "names no extension that the runtime has", "It has "+tree.Either(known)+".")
		}
		ids = append(ids, tree.Quote(id.Value))
	}
	if c.Target == Operator && ids != nil {
		c.warnf(extensionsIgnored, tree.PathOf("extensions"), "(%s) are left out: the CRD has no place for them.", strings.Join(ids, ", ")).
			Detail = "They take effect only in the gitops profile, where the image holds the workflow's file."
	}
}
