package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkHeader checks what concerns the workflow as a whole.
func (c *checker) checkHeader() {
	w := c.workflow
	if c.Language == "" {
		c.Language = w.Language.Value
		if languages := []string{model.JQ, model.JSONPath}; w.Language.IsKnown() && !slices.Contains(languages, c.Language) {
			c.errorf(UnsupportedLanguage, w.Language.Path, "is %s, and the runtime has only jq and jsonpath.%s",
				tree.Quote(c.Language), c.suggester.didYouMean(c.Language, languages))
		}
	}
	if c.Target == Operator && w.ID.IsKnown() && c.ResourceName != "" && w.ID.Value != c.ResourceName {
		c.warnf(idIgnored, w.ID.Path, "%s is ignored: at run time the id is the resource's name, %s.", tree.Quote(w.ID.Value), tree.Quote(c.ResourceName)).
			Detail = "Callers must use the resource's name in the URL. Make the two equal, or remove the id."
	}
	if !w.Start.IsSet() {
		c.refusedAsWritten(nil, "has no start", "Name the first state in start.")
	}
	c.checkInputSchema()
	c.checkExtensions()
	c.checkMetadata(w.Metadata)
	for _, function := range w.Functions {
		c.checkMetadata(function.Metadata)
	}
	for _, event := range w.Events {
		c.checkMetadata(event.Metadata)
	}
}

// checkVersion takes the version as written, which the model has turned into text.
func (c *checker) checkVersion(version any) {
	switch version.(type) {
	case int64, float64:
		c.warnf(numericVersion, tree.PathOf("version"), "is a number, in which 1.10 is 1.1 and 1.0 is 1. Put it in quotes.")
	}
}

func (c *checker) checkInputSchema() {
	if c.workflow.InputSchema == nil {
		return
	}
	location := c.workflow.InputSchema.Location
	if _, isObject := location.Value.(map[string]any); isObject || strings.HasPrefix(strings.TrimSpace(tree.At[string](location.Value)), "{") {
		c.errorf(inlineSchema, location.Path, "is an inline schema, and the runtime reads one only from a file.").
			Detail = "Put the schema in a JSON file beside the workflow, and write its path, as in dataInputSchema: schemas/input.json."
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

func (c *checker) checkMetadata(metadata model.Data) {
	entries := tree.At[map[string]any](metadata.Value)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		switch value := entries[key].(type) {
		case []any, map[string]any:
			c.errorf(nestedMetadata, metadata.Path.Key(key), "is %s, and the runtime takes only text in metadata.", tree.Describe(value)).
				Detail = "Write it as one string, or as several keys."
		}
	}
}
