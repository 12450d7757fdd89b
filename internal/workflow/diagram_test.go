package workflow

import (
	"html"
	"regexp"
	"strings"
	"testing"
)

func TestDiagram(t *testing.T) {
	got := load(t, edit(t, orders(t), "transition: Rest", "transition: Nowhere")).Diagram()
	for _, line := range []string{
		`s2{"Route<br/><i>switch</i>"}`,
		`missing9["Nowhere<br/><i>not defined</i>"]`,
		`start --> s1`,
		`s2 -->|"fn#58;is-large"| s3`,
		`s2 -->|"free"| finish`,
		`s2 -->|"default"| s4`,
		`s4 -.->|"error declined (compensate)"| s9`,
		`s4 -.-o|"compensated by"| s8`,
		`s6 --> missing9`,
		`s7 --> finish`,
	} {
		if !strings.Contains(got, "    "+line+"\n") {
			t.Errorf("no line %s in:\n%s", line, got)
		}
	}
}

func TestNamesInADiagramStayText(t *testing.T) {
	node := regexp.MustCompile(`(?m)^    s1\["((?:[\pL\pN .,=()?!/-]|#\d+;)+)<br/><i>inject</i>"\]$`)
	for _, name := range []string{
		"end", `a"] --> x["b`, "<b>bold</b>", "`*a*`", "%%{init: {}}%%", "#quot; &amp;", "a|b;c", "fa:fa-car", "$$x$$", "1. a", "заказ 😀", `a\nb`,
	} {
		diagram := load(t, map[string]any{"states": []any{map[string]any{"name": name, "type": "inject", "end": true}}}).Diagram()
		if label := node.FindStringSubmatch(diagram); label == nil || html.UnescapeString(strings.ReplaceAll(label[1], "#", "&#")) != name {
			t.Errorf("%q gives:\n%s", name, diagram)
		}
	}
}
