package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// checkStructure holds a workflow to the grammar, and returns a copy for the other checks. In the copy
// a misspelt key has its right name and a wrong or missing value is unknown, so that one mistake gives one finding.
func (c *checker) checkStructure(root map[string]any) map[string]any {
	return c.object(nil, grammar.Workflow, root)
}

// value checks a value against its shape. Like the methods that it calls, it returns the value for the copy.
func (c *checker) value(at tree.Path, s *grammar.Shape, value any) any {
	written := value
	switch value = s.Unquote(value); {
	case tree.IsUnknown(value), s.TakesAsText(value) && c.Target != Operator:
		return value
	case !s.Accepts(value):
		c.errorf(wrongType, at, "must be %s, not %s.%s", describe(s), tree.Describe(value), typeHint(s, value))
		return tree.Unknown{}
	case s == grammar.End && value == false && written != false:
		c.refusedAsWritten(at, "is in quotes, which the runtime takes for an end", "Remove it.")
	}
	switch value := value.(type) {
	case string:
		return c.text(at, s, value)
	case []any:
		if s.Kind == grammar.List {
			return c.list(at, s, value)
		}
	case map[string]any:
		if s.Kind == grammar.Object {
			return c.object(at, s, value)
		}
		if s.Kind == grammar.TextMap {
			c.textMap(at, value)
		}
	}
	return value
}

func (c *checker) textMap(at tree.Path, entries map[string]any) {
	for key, item := range entries {
		if item != nil {
			c.value(at.Key(key), grammar.String, item)
		}
	}
}

func (c *checker) text(at tree.Path, s *grammar.Shape, text string) any {
	switch {
	case text == "" && s.IsShort(text) && s != grammar.InputSchema:
		c.errorf(invalidValue, at, "is empty.")
	case s.Allows(text):
		return text
	case s == grammar.State.Field("type").Shape && grammar.Replacement(text) != "":
		c.errorf(invalidValue, at, "%q is from before version 0.8 of the language. Write %s.", text, grammar.Replacement(text))
	default:
		c.errorf(invalidValue, at, "is %s, and not %s.%s", quoteUnlessSecret(at, text, "something else"), tree.Either(s.Enum), c.suggester.didYouMean(text, s.Enum))
	}
	return tree.Unknown{}
}

func (c *checker) list(at tree.Path, s *grammar.Shape, items []any) any {
	if s.NonEmpty && !hasItems(items) {
		c.errorf(invalidValue, at, "is empty, and needs at least one item.")
		return tree.Unknown{}
	}
	repaired := make([]any, len(items))
	for i, item := range items {
		if item != nil {
			repaired[i] = c.value(at.Index(i), s.Item, item)
		}
	}
	return repaired
}

// hasItems reports whether a value is a list with more than nulls, which mean "not set".
func hasItems(list any) bool {
	return slices.ContainsFunc(tree.At[[]any](list), func(item any) bool { return item != nil })
}

func (c *checker) object(at tree.Path, declared *grammar.Shape, written map[string]any) map[string]any {
	object := make(map[string]any, len(written))
	maps.Copy(object, written)
	c.checkKeys(at, declared, object)
	s := declared.Variant(object)
	for i := range s.Fields {
		f := &s.Fields[i]
		if value := object[f.Name]; value != nil {
			object[f.Name] = c.field(at.Key(f.Name), f, value)
		} else if f.Is(grammar.Required) {
			c.missing(at, f, object)
		}
	}
	if s == grammar.ErrorHandler && tree.At[string](object, "errorRef") != "" && hasItems(object["errorRefs"]) {
		c.errorf(conflictingKeys, at, "has both errorRef and errorRefs. Keep one.")
	}
	if s == grammar.InputSchema && object["failOnValidationErrors"] == nil {
		c.refusedAsWritten(at, "has no failOnValidationErrors", "Add failOnValidationErrors: true.")
	}
	return object
}

func (c *checker) missing(at tree.Path, f *grammar.Field, object map[string]any) {
	missing := c.errorf(missingKey, at, "has no %s, which is required.", f.Name)
	if f.Shape.Enum != nil {
		missing.Detail = "It is one of " + tree.Either(f.Shape.Enum) + "."
	}
	if at == nil && object["do"] != nil {
		missing.Detail = "This looks like version 1.0 of the Serverless Workflow language. SonataFlow runs version 0.8."
	}
	object[f.Name] = tree.Unknown{}
}

func (c *checker) field(at tree.Path, f *grammar.Field, value any) any {
	text, isText := value.(string)
	takesAnyText := f.Shape.Kind == grammar.Text && f.Shape.Enum == nil
	switch {
	case f.Is(grammar.Ignored):
		c.noteIgnoredKey(at, f, value)
		return nil
	case isText && f.Is(grammar.Unstorable):
		return value // a file of constants, which like any constants works only in an image
	case isText && f.Is(grammar.Includable):
		c.fileReference(at, f, text)
	case f.Shape.Item == grammar.Auth && c.Target != Operator:
		return value // the runtime takes more forms than the operator, and the object holds what it can
	case isText && f.Is(grammar.Required) && takesAnyText && strings.TrimSpace(text) == "":
		c.errorf(invalidValue, at, "is empty.")
	case value == "" && takesAnyText:
		return nil
	default:
		return c.value(at, f.Shape, value)
	}
	return tree.Unknown{}
}

func (c *checker) fileReference(at tree.Path, f *grammar.Field, location string) {
	if c.Target == Runtime || c.Target == SubFlow {
		return
	}
	file := f.Name + ".yaml"
	if name := strings.TrimPrefix(location, "file://"); !isSecret(at) && isFileName(name) {
		file = name
	}
	// A file of timeouts is the object itself. The others repeat their key.
	inner := "." + f.Name
	if f.Shape.Kind != grammar.List {
		inner = ""
	}
	c.errorf(fileReference, at, "is a file name or URL, which the cluster cannot follow. Put the content itself in the workflow.").
		Detail = fmt.Sprintf("To keep it in a file of its own, inline it:\n\n"+
		"  flow = merge(yamldecode(file(\"workflow.sw.yaml\")), {\n    %s = yamldecode(file(%q))%s\n  })", f.Name, file, inner)
}

// isFileName reports whether text is safe to show inside HCL's quotes.
func isFileName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./", r)
	})
}

func describe(s *grammar.Shape) string {
	switch {
	case s == grammar.End:
		return "true or an object"
	case s.Short != "", s.Kind == grammar.Payload:
		return "a string or an object"
	case s.Kind == grammar.Text, s.Kind == grammar.Version:
		return "a string"
	case s.Kind == grammar.Flag:
		return "true or false"
	case s.Kind == grammar.Count:
		return "a small whole number"
	case s.Kind == grammar.List:
		return "a list"
	}
	return "an object"
}

// typeHint says what to write in place of a value of the wrong type.
func typeHint(s *grammar.Shape, value any) string {
	const maxListedKeys = 6
	for s.Short != "" && s != grammar.End {
		s = s.Field(s.Short).Shape
	}
	switch {
	case s.Hint != "":
		return " " + s.Hint
	case s.Kind == grammar.Object && s != grammar.End && len(s.Fields) <= maxListedKeys:
		return " Write one with " + tree.Either(usefulKeys(s)) + "."
	case s.Kind == grammar.List && s.Item.Accepts(value):
		return " Write even a single item as a list."
	case s.TakesAsText(value):
		return " Put it in quotes."
	}
	return ""
}

// usefulKeys returns the keys that the runtime does not ignore, or all if it ignores them all.
func usefulKeys(s *grammar.Shape) []string {
	if keys := slices.DeleteFunc(s.Keys(), func(key string) bool { return s.Field(key).Is(grammar.Ignored) }); len(keys) > 0 {
		return keys
	}
	return s.Keys()
}
