package run

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The cases hold what tests of the Java runtime assert about the same workflows.
func TestRunsAgreeWithTheRuntimesOwnTests(t *testing.T) {
	dir := filepath.Join(os.Getenv("KUBECR_SHARED_DIR"), "runs")
	if dir == "runs" {
		t.Skip("KUBECR_SHARED_DIR is not set")
	}
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	var cases []struct {
		Name, Workflow   string
		Subflows         []string
		Scenario, Expect json.RawMessage
	}
	if err := json.Unmarshal([]byte(read("cases.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			scenario := parse(t, string(c.Scenario))
			scenario["subflows"] = listOf(c.Subflows, func(name string) any { return read(name) })
			result, findings := Workflow(read(c.Workflow), scenario)
			if result == nil {
				t.Fatal(findings)
			}
			if !isSubset(parse(t, string(c.Expect)), result.Tree()) {
				t.Errorf("got %+v, want %s", result, c.Expect)
			}
		})
	}
}

// isSubset reports whether a tree has all keys of another, at every depth.
func isSubset(want, got any) bool {
	object, isObject := want.(map[string]any)
	for key, value := range object {
		if !isSubset(value, tree.Get(got, key)) {
			return false
		}
	}
	return isObject || tree.Equal(want, got)
}
