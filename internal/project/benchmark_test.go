package project

import (
	"math"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
)

func benchmarkValidate(b *testing.B, project files, remember bool) {
	config := preview(project.write(b))
	for b.Loop() {
		if !remember {
			contents.Clear()
		}
		expect(b, mustLoad(b, config).Check())
	}
}

func BenchmarkValidate(b *testing.B) {
	large := largeSpec(10 << 20)
	root, _ := document.Parse(largeSpec(15 << 20))
	asJSON, _ := root.Cut(nil, math.MaxInt)
	for _, c := range []struct{ name, spec string }{
		{"1 kB", stockSpec}, {"300 kB", largeSpec(300 << 10)}, {"10 MB of YAML", large}, {"10 MB of JSON", asJSON},
	} {
		project := orders().with("specs/stock.yaml", c.spec)
		b.Run(c.name+"/first", func(b *testing.B) {
			b.SetBytes(int64(len(c.spec)))
			benchmarkValidate(b, project, false)
		})
		b.Run(c.name+"/again", func(b *testing.B) { benchmarkValidate(b, project, true) })
	}
}

// BenchmarkRealProjects checks each public project once, as a process that has just started does.
func BenchmarkRealProjects(b *testing.B) {
	dirs := realProjects(b)
	for b.Loop() {
		contents.Clear()
		for name, dir := range dirs {
			mustLoad(b, Config{Dir: dir, Name: name, Profile: Preview}).Check()
		}
	}
}
