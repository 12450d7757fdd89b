package workflow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

func BenchmarkLoadAndCheck(b *testing.B) {
	for _, states := range []int{4, 500, 5000} {
		text := chain(states)
		for _, form := range []sample{
			{name: "yaml", flow: text},
			{name: "json", flow: toJSON(b, parse(b, text))},
			{name: "object", flow: parse(b, text)},
			{name: "all wrong", flow: strings.ReplaceAll(text, "transition: Step", "transition: Stpe")},
		} {
			b.Run(fmt.Sprintf("%d states/%s", states, form.name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					load(b, form.flow).Check(asOrders)
				}
			})
		}
	}
}

// BenchmarkValidate is all that validate does to a text that it has not seen: load, check and the last gate.
func BenchmarkValidate(b *testing.B) {
	for _, states := range []int{4, 500, 5000} {
		text, edits := chain(states), 0
		b.Run(fmt.Sprintf("%d states", states), func(b *testing.B) {
			for b.Loop() {
				edits++
				document := load(b, fmt.Sprintf("annotations: [a%d]\n%s", edits, text))
				if findings := append(document.Check(asOrders), stored.Unreadable(document.Flow(stored.Form{}))...); findings != nil {
					b.Fatal(findings)
				}
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, text := range pastTheLimits() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Load(text)
			}
		})
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, states := range []int{4, 500} {
		document := load(b, chain(states))
		want := document.Flow(stored.Form{})
		defaulted := load(b, edit(b, chain(states), "name: call", "name: call\n    type: rest")).Flow(stored.Form{})
		rewritten := rewrites(b, want)[0]
		edited := rewrites(b, load(b, edit(b, chain(states), ".order.id", ".order.key")).Flow(stored.Form{}))[0]
		for name, run := range map[string]func(){
			"Holds with defaults":    func() { stored.Holds(want, defaulted) },
			"Holds after write-back": func() { stored.Holds(want, rewritten) },
			"Drifted":                func() { document.Drifted(stored.Form{}, edited, nil) },
			"Diagram":                func() { document.Diagram() },
		} {
			b.Run(fmt.Sprintf("%d states/%s", states, name), func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}
