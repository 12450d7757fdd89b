package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

const undefinedPlaceholder = "warning placeholder-undefined: application.properties line…"

// Each of these has been read against its project, and is true.
var sharedWarnings = map[string][]string{
	"azure":                  {undefinedPlaceholder + "AZURE_URL"},
	"cluster-onboarding":     {undefinedPlaceholder + "KUBE_TOKEN"},
	"create-ocp-project":     {"warning argument-dropped: create-ocp-project.sw.yaml line 155", undefinedPlaceholder + "JIRA_URL"},
	"escalation":             {"warning argument-dropped: subflows/jiraSwf.sw.yaml line…update", undefinedPlaceholder + "JIRA_URL"},
	"escalation-service-now": {undefinedPlaceholder + "SN_SERVER", "warning property-overridden: application.properties line 12"},
	"modify-vm-resources":    {undefinedPlaceholder + "JIRA_URL"},
	"move2kube":              {undefinedPlaceholder + "MOVE2KUBE_URL"},
	"patch-k8s-resource":     {undefinedPlaceholder + "MYCLUSTER_URL"},
	"service-now-aap-job":    {undefinedPlaceholder + "AAP_URL"},
	"tekton":                 {undefinedPlaceholder + "OCP_API_SERVER_URL", "warning property-overridden: application.properties line 17"},
}

// realProjects returns the folders of the public projects by name.
func realProjects(t testing.TB) map[string]string {
	t.Helper()
	shared := os.Getenv("KUBECR_SHARED_DIR")
	if shared == "" {
		t.Skip("KUBECR_SHARED_DIR is not set")
	}
	index, err := os.ReadFile(filepath.Join(shared, "projects", "index.tsv"))
	must(t, err)
	dirs := map[string]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		dirs[name] = filepath.Join(shared, "projects", name)
	}
	return dirs
}

func TestRealProjects(t *testing.T) {
	for name, dir := range realProjects(t) {
		for _, profile := range []Profile{Dev, Preview, GitOps} {
			t.Run(name+"/"+string(profile), func(t *testing.T) {
				p := mustLoad(t, Config{Dir: dir, Name: name, Profile: profile})
				var own []finding.Finding // the checks inside a sub-flow have their own tests
				for _, f := range p.Check() {
					if !f.Warning || slices.Contains(FindingNames(), f.Name) {
						own = append(own, f)
					}
				}
				want := slices.DeleteFunc(slices.Clone(sharedWarnings[name]), func(warning string) bool {
					return profile == GitOps && strings.HasPrefix(warning, undefinedPlaceholder) // The image may define it.
				})
				expect(t, own, want...)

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
