package workflow

import (
	"slices"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// The grammar alone stands between a flow and the API server, so it must refuse all that the CRD does.
func TestGrammarIsAsStrictAsTheCRD(t *testing.T) {
	for _, text := range definition.Definitions(definition.Newest) {
		if crd := parse(t, string(text)); tree.Get(crd, "spec", "names", "kind") == "SonataFlow" {
			root := tree.Get(tree.At[[]any](crd, "spec", "versions")[0], "schema", "openAPIV3Schema")
			compareWithCRD(t, "flow", grammar.Workflow, tree.Get(root, "properties", "spec", "properties", "flow"))
			return
		}
	}
	t.Fatal("there is no definition of SonataFlow")
}

func compareWithCRD(t *testing.T, path string, s *grammar.Shape, schema any) {
	t.Helper()
	crdType := tree.At[string](schema, "type")
	if schema == nil && path == "flow" {
		t.Fatal("the definition has no flow")
	}
	if crdType == "" {
		return
	}
	if want := map[string]grammar.Kind{"string": grammar.Text, "boolean": grammar.Flag, "array": grammar.List, "object": grammar.Object}[crdType]; s.Kind != want {
		t.Fatalf("%s is not of type %s", path, crdType)
	}
	enum := slices.DeleteFunc(tree.At[[]any](schema, "enum"), func(value any) bool { return grammar.Replacement(tree.At[string](value)) != "" })
	if len(enum) != len(s.Enum) || slices.ContainsFunc(s.Enum, func(value string) bool { return !slices.Contains(enum, any(value)) }) {
		t.Errorf("%s takes %v, and %v in the CRD", path, s.Enum, enum)
	}
	if s.Kind == grammar.List {
		compareWithCRD(t, path+"[]", s.Item, tree.Get(schema, "items"))
	}
	if s.Kind == grammar.Object && s.Closed == (s == grammar.State) {
		t.Errorf("%s: of the CRD's objects, all but states are closed", path)
	}
	properties := tree.At[map[string]any](schema, "properties")
	for key := range properties {
		if s.Field(key) == nil && !grammar.IsWrapper(key) {
			t.Errorf("the grammar has no %s.%s", path, key)
		}
	}
	for _, f := range s.Fields {
		property, fallback := properties[f.Name], tree.Get(properties[f.Name], "default")
		isRequired := slices.Contains(tree.At[[]any](schema, "required"), any(f.Name)) && fallback == nil
		switch {
		case property == nil && s.Closed && !f.Is(grammar.FileOnly):
			t.Errorf("the CRD has no %s.%s", path, f.Name)
		case isRequired && !f.Is(grammar.Required) && f.Name != "failOnValidationErrors": // which Flow adds
			t.Errorf("the CRD requires %s.%s", path, f.Name)
		case fallback != nil && fallback != f.Default:
			t.Errorf("%s.%s defaults to %v in the CRD", path, f.Name, fallback)
		}
		if !f.Is(grammar.Unstorable) {
			compareWithCRD(t, path+"."+f.Name, f.Shape, property)
		}
	}
}
