package workflow

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// sample is a public workflow with its expected verdict.
type sample struct {
	name, reason string
	accept       bool
	flow         any
	options      check.Options
}

// needsImage reports whether the workflow has something that only the gitops profile can run.
func (s sample) needsImage() bool {
	return strings.Contains(s.reason, "gitops-only")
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

// corpus returns each workflow file as in the gitops profile, and each manifest as in its own.
func corpus(t testing.TB) []sample {
	t.Helper()
	var samples []sample
	for _, row := range strings.Split(strings.TrimSpace(sharedFile(t, "corpus", "verdicts.tsv")), "\n")[1:] {
		columns := strings.Split(row, "\t")
		text := sharedFile(t, "corpus", columns[0])
		s := sample{name: columns[0], accept: columns[1] == "accept", reason: columns[2], flow: text, options: check.Options{Target: check.Image}}
		if strings.HasPrefix(s.name, "manifests/") {
			manifest := parse(t, text)
			annotations := tree.Get(manifest, "metadata", "annotations")
			s.flow = tree.Get(manifest, "spec", "flow")
			s.options.Language = tree.At[string](annotations, "sonataflow.org/expressionLang")
			if tree.Get(annotations, "sonataflow.org/profile") != "gitops" {
				s.options.Target = check.Operator
			}
		}
		samples = append(samples, s)
	}
	return samples
}

// corpusReasons maps the words of a verdict's reason to the name of our finding.
var corpusReasons = map[string]string{
	"warn:unclosed-expression":            "unclosed-expression",
	"warn:jq-undefined-function":          "jq-function",
	"warn:switch-without-default":         "no-default-condition",
	"warn:undeclared-namespaced-function": "needs-add-on",
	"warn:unknown-key":                    "unknown-key",
	"no-states":                           "missing-key",
	"refers to other files":               "file-reference",
	"undefined-ref":                       "undefined-name",
	"yaml-syntax":                         "",
	"bad-duration":                        "invalid-duration",
	"a handled error has no code":         "error-without-code",
	"a state is unreachable":              "unreachable-state",
	"has a default and no eventTimeout":   "missing-event-timeout",
}

func TestCorpusVerdicts(t *testing.T) {
	for _, s := range corpus(t) {
		findings := findingsWith(s.options, s.flow)
		if finding.HasError(findings) == s.accept {
			t.Errorf("%s (%s) gives:\n%s", s.name, s.reason, report(findings))
		}
		for words, name := range corpusReasons {
			isExpected := func(f finding.Finding) bool { return f.Name == name && f.Warning == s.accept }
			if strings.Contains(s.reason, words) && !slices.ContainsFunc(findings, isExpected) {
				t.Errorf("%s: no finding for %q in:\n%s", s.name, words, report(findings))
			}
		}
		if s.accept {
			form := stored.Form{Prebuilt: s.options.Target == check.Image}
			if refusals := stored.Unreadable(load(t, s.flow).Flow(form)); refusals != nil {
				t.Errorf("%s is accepted, and the operator cannot read it: %v", s.name, refusals)
			}
		}
	}
}

func TestPubliclyReportedMistakesAreErrors(t *testing.T) {
	for file, name := range map[string]string{"month-timeout": "invalid-duration", "orphan-event": "unreachable-state", "dashed-subflow": "invalid-subflow-id"} {
		if findings := findingsOf(sharedFile(t, "reports", file+".sw.yaml")); len(findings) != 1 || findings[0].Warning || findings[0].Name != name {
			t.Errorf("%s gives:\n%s", file, report(findings))
		}
	}
}
