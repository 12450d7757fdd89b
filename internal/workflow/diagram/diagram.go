// Package diagram draws the paths that a run of a workflow can take.
package diagram

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// Mermaid's kinds of edge.
const (
	solidArrow     = "-->"
	dottedArrow    = "-.->"
	dottedToCircle = "-.-o"
)

// Mermaid returns a Mermaid flowchart.
func Mermaid(w *model.Workflow) string {
	chart := &flowchart{ids: map[string]string{}}
	chart.nodes.WriteString("flowchart TD\n    start((Start))\n")
	for i, state := range w.States {
		chart.declare(stateID(i), state.Name.Value, state.Type.Value)
	}
	chart.edge("start", solidArrow, "", w.Start.Value)
	for i, state := range w.States {
		chart.connect(stateID(i), state)
	}
	if chart.ends {
		chart.nodes.WriteString("    finish(((End)))\n")
	}
	return chart.nodes.String() + chart.edges.String()
}

// flowchart gives nodes generated ids, so that a name only ever stands inside a label.
type flowchart struct {
	ids          map[string]string // by the name of the state
	nodes, edges strings.Builder
	ends         bool
}

func stateID(index int) string {
	return fmt.Sprintf("s%d", index+1)
}

func (f *flowchart) declare(id, name, stateType string) {
	if f.ids[name] == "" {
		f.ids[name] = id
	}
	outline := `["%s"]`
	switch stateType {
	case model.SwitchState:
		outline = `{"%s"}`
	case model.EventState, model.CallbackState, model.SleepState:
		outline = `(["%s"])`
	case model.ParallelState, model.ForEachState:
		outline = `[["%s"]]`
	}
	label := escapeLabel(cmp.Or(name, "?")) + "<br/><i>" + escapeLabel(cmp.Or(stateType, "?")) + "</i>"
	fmt.Fprintf(&f.nodes, "    %s"+outline+"\n", id, label)
}

func (f *flowchart) connect(id string, state *model.State) {
	f.exit(id, solidArrow, "", state.Exit, true)
	for _, condition := range state.DataConditions {
		f.exit(id, solidArrow, cmp.Or(condition.Name.Value, model.Unwrap(condition.Condition.Value)), condition.Exit, false)
	}
	for _, condition := range state.EventConditions {
		f.exit(id, solidArrow, "on "+condition.Event.Value, condition.Exit, false)
	}
	if state.Default != nil {
		f.exit(id, solidArrow, "default", state.Default.Exit, false)
	}
	if state.HandlesErrors() {
		for _, handler := range state.OnErrors {
			var names []string
			for _, ref := range handler.Errors {
				names = append(names, ref.Value)
			}
			f.exit(id, dottedArrow, "error "+strings.Join(names, ", "), handler.Exit, false)
		}
	}
	f.edge(id, dottedToCircle, "compensated by", state.CompensatedBy.Value)
}

// exit draws a transition and an end. Only a state's own end can compensate.
func (f *flowchart) exit(from, arrow, label string, exit model.Exit, isOwn bool) {
	labelOf := func(compensates bool) string {
		if compensates {
			return label + " (compensate)"
		}
		return label
	}
	if exit.Transition != nil {
		f.edge(from, arrow, labelOf(exit.Transition.Compensate.Value), exit.Transition.Next.Value)
	}
	if exit.End != nil {
		f.ends = true
		f.line(from, arrow, labelOf(isOwn && exit.End.Compensate.Value), "finish")
	}
}

// edge draws a line to the state of a name, which gets a node even if it is not defined.
func (f *flowchart) edge(from, arrow, label, target string) {
	if target == "" {
		return
	}
	if f.ids[target] == "" {
		f.declare(fmt.Sprintf("missing%d", len(f.ids)), target, "not defined")
	}
	f.line(from, arrow, label, f.ids[target])
}

const maxEdgeLabel = 60

func (f *flowchart) line(from, arrow, label, to string) {
	if label = strings.Join(strings.Fields(label), " "); label != "" {
		arrow += `|"` + escapeLabel(tree.Clip(label, maxEdgeLabel)) + `"|`
	}
	fmt.Fprintf(&f.edges, "    %s %s %s\n", from, arrow, to)
}

// escapeLabel writes as an entity whatever Mermaid, Markdown or HTML could give a meaning.
func escapeLabel(text string) string {
	var label strings.Builder
	for i, r := range text {
		switch {
		case unicode.IsControl(r):
			label.WriteString("#32;")
		case r == ' ' && (i == 0 || strings.HasSuffix(text[:i], "direction")), // Mermaid finds "direction TB" even inside quotes
			r == '.' && strings.HasSuffix(text[:i], "www"),
			i == 0 && (unicode.IsDigit(r) || r == '-' || r == '='):
			fmt.Fprintf(&label, "#%d;", r)
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), strings.ContainsRune(" .,-=()?!/", r):
			label.WriteRune(r)
		default:
			fmt.Fprintf(&label, "#%d;", r)
		}
	}
	return label.String()
}
