package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// Locate takes findings with a path in the workflow and a summary such as `"Shipp" is not a state.`
// It returns them in the order of the workflow, with the place in front:
//
//	line 14, state "Pay": transition "Shipp" is not a state.
func (d *Document) Locate(findings ...finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	indexes := map[*source.File]*source.Lines{}
	for i, f := range findings {
		if _, file, path := d.origin(f.Path); file != nil {
			if indexes[file] == nil {
				indexes[file] = file.Lines()
			}
			findings[i].Line = indexes[file].Of(path)
		}
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		fileA, _, _ := d.origin(a.Path)
		fileB, _, _ := d.origin(b.Path)
		return cmp.Or(cmp.Compare(fileA, fileB), cmp.Compare(a.Line, b.Line), slices.CompareFunc(a.Path, b.Path, compareSteps))
	})
	var located []finding.Finding
	firstAt := map[string]tree.Path{}
	for _, f := range findings {
		summary := d.summary(f, false)
		if first, seen := firstAt[summary]; seen && !slices.Equal(first, f.Path) { // several states share a line, or an anchor
			summary = d.summary(f, true)
		}
		if _, seen := firstAt[summary]; !seen {
			f.Summary = summary
			firstAt[summary], located = f.Path, append(located, f)
		}
	}
	return located
}

func compareSteps(a, b tree.Step) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index))
}

// origin returns the file that a path of the workflow leads into, which is nil for a tree, and the path there.
func (d *Document) origin(path tree.Path) (fileName string, file *source.File, inFile tree.Path) {
	if len(path) == 0 || d.included[path[0].Key] == nil {
		return d.fileName, d.file, path
	}
	included := d.included[path[0].Key]
	if !included.repeatsKey {
		path = path[1:]
	}
	return included.fileName, included.file, path
}

// summary names the place by line or by path, then the state, and then the key within it.
func (d *Document) summary(f finding.Finding, withFullPath bool) string {
	fileName, _, _ := d.origin(f.Path)
	state, where, subject := d.stateNameAt(f.Path), fmt.Sprintf("line %d", f.Line), f.Path
	switch {
	case state == "" && f.Line == 0:
		return strings.TrimSpace(fmt.Sprintf("%s %s", fileName, strings.TrimSpace(f.Path.String()+" "+f.Summary)))
	case state == "":
		return strings.TrimSpace(fmt.Sprintf("%s %s: %s %s", fileName, where, cmp.Or(subject.String(), "the workflow"), f.Summary))
	case f.Line == 0:
		where, subject = f.Path.String(), fromLastKey(f.Path[2:])
	case !withFullPath:
		subject = f.Path[2:]
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s, state %s: %s %s", fileName, where, tree.Quote(state), cmp.Or(subject.String(), "the state"), f.Summary))
}

func (d *Document) stateNameAt(path tree.Path) string {
	if len(path) < 2 || path[0].Key != "states" || !path[1].InList {
		return ""
	}
	if states := tree.At[[]any](d.root, "states"); path[1].Index < len(states) {
		return tree.At[string](states[path[1].Index], "name")
	}
	return ""
}

func fromLastKey(path tree.Path) tree.Path {
	for i, step := range slices.Backward(path) {
		if !step.InList {
			return path[i:]
		}
	}
	return path
}
