package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// Each of these has been read against its project, and is true.
var sharedWarnings = map[string][]string{
	"create-ocp-project":     {"warning argument-dropped: create-ocp-project.sw.yaml line 155"},
	"escalation":             {"warning argument-dropped: subflows/jiraSwf.sw.yaml line…update"},
	"escalation-service-now": {"warning property-overridden: application.properties line 12"},
	"tekton":                 {"warning property-overridden: application.properties line 17"},
}

func TestRealProjects(t *testing.T) {
	shared := os.Getenv("KUBECR_SHARED_DIR")
	if shared == "" {
		t.Skip("KUBECR_SHARED_DIR is not set")
	}
	index, err := os.ReadFile(filepath.Join(shared, "projects", "index.tsv"))
	must(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		columns := strings.Split(row, "\t")
		name, dir := columns[0], filepath.Join(shared, "projects", columns[0])
		for _, profile := range []Profile{Dev, Preview, GitOps} {
			t.Run(name+"/"+string(profile), func(t *testing.T) {
				p := mustLoad(t, Config{Dir: dir, Name: name, Profile: profile})
				var own []finding.Finding // the checks inside a sub-flow have their own tests
				for _, f := range p.Check() {
					if !f.Warning || slices.Contains(FindingNames(), f.Name) {
						own = append(own, f)
					}
				}
				expect(t, own, sharedWarnings[name]...)

				specs, _ := filepath.Glob(filepath.Join(dir, "s*", "*.*"))
				for _, spec := range specs {
					relative, _ := filepath.Rel(dir, spec)
					if text, _ := os.ReadFile(spec); deployed(t, p, filepath.ToSlash(relative)) != strings.ReplaceAll(string(text), "\r\n", "\n") {
						t.Errorf("%s is not deployed as it is", relative)
					}
				}
			})
		}
	}
}
