package sonataflow

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

func TestASubFlowThatSleepsNeedsAJobsService(t *testing.T) {
	for state, want := range map[string]bool{"type: sleep, duration: PT1H": true, "type: inject, data: {}": false} {
		dir := t.TempDir()
		if err := os.Mkdir(filepath.Join(dir, "subflows"), 0o700); err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{
			"orders.sw.yaml":           "states: [{name: A, type: operation, actions: [{subFlowRef: packing}], end: true}]",
			"subflows/packing.sw.yaml": "id: packing\nstart: A\nstates: [{name: A, " + state + ", end: true}]",
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		project, _, refusals := Kind.LoadProject(nil, kind.Arguments{"name": "orders", kind.ProjectDir: dir})
		got := slices.ContainsFunc(project.Needs(), func(need kind.Need) bool { return need.Warning.Name == noJobsService })
		if got != want || refusals != nil {
			t.Errorf("with %q it needs a Jobs Service: %t %v", state, got, refusals)
		}
	}
}
