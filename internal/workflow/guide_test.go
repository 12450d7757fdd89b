package workflow

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheGuidesExamplesAreTrue(t *testing.T) {
	guide := readFile(t, "../../templates/guides/workflow-checks.md.tmpl")
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```\n\n```(text|mermaid)\n(.*?)```").FindAllStringSubmatch(guide, -1)
	if len(examples) == 0 || len(examples) != strings.Count(guide, "```yaml") {
		t.Fatalf("only %d examples are followed by their result", len(examples))
	}
	for _, example := range examples {
		flow, got, want := example[1], report(findingsOf(example[1]))+"\n", example[3]
		if example[2] == "mermaid" {
			got = load(t, flow).Diagram()
		}
		if got != want {
			t.Errorf("the example\n%s\ngives\n%s", flow, got)
		}
	}
}
