package workflow

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// survives runs everything on a text, and checks the laws that hold for any text.
func survives(t *testing.T, text string) {
	t.Helper()
	document, findings := Load(text)
	if document != nil {
		findings = document.Check(asOrders)
		document.Diagram()
		other := load(t, "states:\n- name: a\n  end: true\n")
		for mine, live := range map[*Document]map[string]any{document: other.Flow(stored.Form{}), other: document.Flow(stored.Form{})} {
			if !stored.Holds(load(t, mine.Drifted(stored.Form{}, live, nil)).Flow(stored.Form{}), live) {
				t.Errorf("%q: Drifted does not describe %v", text, live)
			}
		}
	}
	seen := map[string]bool{}
	for _, finding := range findings {
		if seen[finding.Summary] || strings.Contains(finding.Summary, "\n") {
			t.Errorf("%q: repeated, or not one line: %q", text, finding.Summary)
		}
		seen[finding.Summary] = true
	}
}

func TestScrapsOfYAML(t *testing.T) {
	scraps := []string{
		"\nstates:", "\nstart: ", "\nmetadata: ", "name: ", "end: ", "type: ", "a", "é", "1", "1e", "true", "inject", "\n", "\n", "\n- ", "\n  ", "- ", "\r",
		"\u2028", " ", "\t", ": ", "? ", ",", "[", "]", "{", "}", "[]", "{}", `"`, "'", "&a ", "*a ", "<<: ", "!!map ", "! ", "|", ">", " #", "\n---\n", "\n...",
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		var text strings.Builder
		text.WriteString(scraps[random.IntN(3)])
		for range random.IntN(9) {
			text.WriteString(scraps[random.IntN(len(scraps))])
		}
		survives(t, text.String())
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(lossyOrders(f))
	f.Add(toJSON(f, parse(f, chain(2))))
	f.Add("a: &a {b: [1, 0x2, .5]}\nstates:\n- <<: *a\n  name: |\n    x\n  ? y\n  : z\n")
	f.Fuzz(survives)
}

func FuzzStrings(f *testing.F) {
	for _, seed := range []string{"${ fn:is-large | not }", `${ "a\(.b)" }`, "def f(g): $x | h(g; 1); f(.)", "P1Y2M3WT1.5H", `"Order " + .id +`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range findingsOf(map[string]any{
			"states": []any{map[string]any{
				"type": "sleep", "duration": text, "stateDataFilter": map[string]any{"input": text},
			}, map[string]any{
				"type": "operation", "actions": []any{map[string]any{"functionRef": map[string]any{"refName": text, "arguments": text}}},
			}},
		}) {
			if strings.Contains(finding.Summary, "\n") {
				t.Errorf("not one line: %q", finding.Summary)
			}
		}
	})
}
