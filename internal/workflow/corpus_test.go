package workflow

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// sample is a public workflow with its expected verdict.
type sample struct {
	name, reason string
	accept       bool
	flow         any
	language     string
}

func sharedFile(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("KUBECR_SHARED_DIR")
	if dir == "" {
		t.Skip("KUBECR_SHARED_DIR is not set")
	}
	return readFile(t, filepath.Join(dir, filepath.Join(path...)))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func parse(t testing.TB, text string) map[string]any {
	t.Helper()
	file, problems := source.Parse(text, isVersion)
	if len(problems) > 0 {
		t.Fatalf("%v in:\n%s", problems, text)
	}
	return tree.At[map[string]any](file.Value)
}

func corpus(t testing.TB) []sample {
	t.Helper()
	var samples []sample
	for _, row := range strings.Split(strings.TrimSpace(sharedFile(t, "corpus", "index.tsv")), "\n")[1:] {
		columns := strings.Split(row, "\t")
		text := sharedFile(t, "corpus", columns[0])
		s := sample{name: columns[0], accept: columns[1] == "accept", reason: columns[2], flow: text}
		if strings.HasPrefix(s.name, "manifests/") {
			manifest := parse(t, text)
			s.flow = tree.Get(manifest, "spec", "flow")
			s.language = tree.At[string](manifest, "metadata", "annotations", "sonataflow.org/expressionLang")
		}
		samples = append(samples, s)
	}
	return samples
}

// corpusWording maps the labels of the corpus's index to the words of our findings.
var corpusWording = map[string]string{
	"warn:unclosed-expression":            "does not end with }",
	"warn:jq-undefined-function":          "unknown jq function",
	"warn:switch-without-default":         "has no defaultCondition",
	"warn:undeclared-namespaced-function": "is not in functions",
	"warn:operator-flips-false":           "turns into true",
	"warn:unknown-key":                    "does not belong here",
	"drop:extensions":                     "are left out",
	"operator-cannot-decode":              "arguments must be an object",
	"crd-cannot-store":                    "constants cannot be used",
	"no-states":                           "has no states",
	"refers to other files":               "is a file name or URL",
	"undefined-ref":                       `" is not a`,
	"yaml-syntax":                         "not valid YAML",
	"bad-duration":                        "is not an ISO 8601 duration",
}

func TestCorpusVerdicts(t *testing.T) {
	for _, s := range corpus(t) {
		t.Run(s.name, func(t *testing.T) {
			document, findings := Load(s.flow)
			if document != nil {
				findings = document.WithLanguage(s.language).Check("")
			}
			unexpected := slices.Clone(findings)
			for label, words := range corpusWording {
				if !strings.Contains(s.reason, label) {
					continue
				}
				matches := func(f finding.Finding) bool { return strings.Contains(f.Summary, words) && f.Warning == s.accept }
				if !slices.ContainsFunc(findings, matches) {
					t.Errorf("no finding for %s in %v", label, findings)
				}
				unexpected = slices.DeleteFunc(unexpected, matches)
			}
			if s.accept && len(unexpected) > 0 {
				t.Errorf("false alarms: %v", unexpected)
			}
			if !s.accept && !slices.ContainsFunc(findings, func(f finding.Finding) bool { return !f.Warning }) {
				t.Errorf("accepted, but: %s", s.reason)
			}
			t.Log(unexpected)
		})
	}
}
