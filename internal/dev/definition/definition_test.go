package definition

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var parts = []string{"spec", "status"}

func TestTheEmbeddedSchemasAreUpToDate(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", "..", "crd", path)); string(got) != string(want) {
			t.Errorf("%s is stale: run make generate (%v)", path, err)
		}
	}
}

func TestARuleThatTheValidatorWouldIgnoreIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{properties: {a: {items: {multipleOf: 2}}}}`:              `a[0]: json: unknown field "multipleOf"`,
		`{additionalProperties: {type: number}}`:                   "type: number",
		`{type: string, format: uuid}`:                             "format: uuid",
		`{x-kubernetes-list-type: set}`:                            "x-kubernetes-list-type",
		`{anyOf: [{required: [a]}]}`:                               "anyOf",
		`{maxProperties: 1}`:                                       "maxProperties",
		`{x-kubernetes-validations: [{rule: "self.a != self.b"}]}`: "x-kubernetes-validations",
	} {
		var schema node
		if err := yaml.Unmarshal([]byte(text), &schema); err != nil {
			t.Fatal(err)
		}
		if err := reduce(schema, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestTheSchemasCoverTheOldestDefinitions(t *testing.T) {
	for _, name := range Names() {
		coversRoot(t, name, rootSchema(load(name, Oldest)))
	}
}

func TestTheSchemasCoverTheOperatorsOwn(t *testing.T) {
	dir := os.Getenv("KUBECR_SHARED_DIR")
	if dir == "" {
		t.Skip("KUBECR_SHARED_DIR is not set")
	}
	first := []string{"clusterprofile", "sonataflow", "syncerservice"}
	for folder, names := range map[string][]string{"schemas": first, "upstream": first, "newest": {"sonataflowclusterplatform", "sonataflowplatform"}} {
		for _, name := range names {
			files, _ := filepath.Glob(filepath.Join(dir, folder, name+".*"))
			if len(files) != 1 {
				t.Fatalf("%s has %d files for %s", folder, len(files), name)
			}
			text, err := os.ReadFile(files[0])
			var document node
			if err != nil || yaml.Unmarshal(text, &document) != nil {
				t.Fatalf("cannot read %s: %v", files[0], err)
			}
			root := document
			for _, served := range tree.At[[]any](document, "spec", "versions") {
				if tree.Get(served, "name") == version(load(name, Oldest))["name"] {
					root = tree.At[node](served, "schema", "openAPIV3Schema")
				}
			}
			t.Run(folder+"/"+name, func(t *testing.T) { coversRoot(t, name, root) })
		}
	}
}

func coversRoot(t *testing.T, name string, root node) {
	t.Helper()
	for _, part := range parts {
		if property(root, part) == nil {
			t.Fatalf("%s has no %s", name, part)
		}
		var ours node
		text, _ := json.Marshal(schemaOf(name, part))
		if err := json.Unmarshal(text, &ours); err != nil {
			t.Fatal(err)
		}
		covers(t, name+"."+part, ours, property(root, part))
	}
}

// covers fails the test unless ours has each of their fields, with its type and default, and requires no more.
func covers(t *testing.T, path string, ours, theirs node) {
	t.Helper()
	if ours == nil {
		t.Errorf("%s is missing", path)
		return
	}
	if ours[preserveUnknown] == true || theirs[preserveUnknown] == true {
		return
	}
	// A plain JSON schema lists "null" as a second type.
	types := append(tree.At[[]any](theirs, "type"), theirs["type"])
	if !tree.Equal(ours["type"], types[0]) {
		t.Errorf("%s has the type %v, want %v", path, ours["type"], types[0])
	}
	if theirs["default"] != nil && !tree.Equal(ours["default"], theirs["default"]) {
		t.Errorf("%s has the default %v, want %v", path, ours["default"], theirs["default"])
	}
	for _, value := range tree.At[[]any](theirs, "enum") {
		if !slices.Contains(tree.At[[]any](ours, "enum"), value) {
			t.Errorf("%s lacks the value %v", path, value)
		}
	}
	for _, key := range tree.At[[]any](ours, "required") {
		if !slices.Contains(tree.At[[]any](theirs, "required"), key) {
			t.Errorf("%s requires %v", path, key)
		}
	}
	for key := range tree.At[node](theirs, "properties") {
		covers(t, path+"."+key, property(ours, key), property(theirs, key))
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if inner, ok := theirs[key].(node); ok {
			covers(t, path+"[*]", tree.At[node](ours, key), inner)
		}
	}
}
