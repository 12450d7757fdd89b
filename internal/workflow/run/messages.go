package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// explain writes the reason for which the run was stopped as a message that names the state.
func (r *run) explain(stop error) string {
	text := r.current.place() + ": " + stop.Error()
	if !strings.HasSuffix(text, "?") {
		text = strings.TrimSuffix(text, ".") + "."
	}
	isEndless := errors.Is(stop, limit.ErrWork) || errors.Is(stop, errResultSize)
	if path := r.result.Path; isEndless && len(path) > len(r.main.States) {
		const shown = 6
		text += fmt.Sprintf(" It visited %d states, the last being %s. If that is a retry or a poll, give the function a last outcome that ends it.",
			len(path), strings.Join(path[max(len(path)-shown, 0):], ", "))
	}
	return text
}

// warn adds a warning, unless the result has it already.
func (r *run) warn(format string, arguments ...any) {
	const workToWarn = 40
	r.budget.Spend(workToWarn)
	if text := fmt.Sprintf(format, arguments...); !r.warned[text] {
		r.warned[text] = true
		r.record(text)
		r.result.Warnings = append(r.result.Warnings, text)
	}
}

// caution adds a warning about the task's state.
func (t *task) caution(format string, arguments ...any) {
	t.warn("%s: %s", t.place(), fmt.Sprintf(format, arguments...))
}

// place names where the task is, for a message.
func (t *task) place() string {
	state := cmp.Or(t.state, t.workflow.Start.Target)
	if t.isSubflow {
		return fmt.Sprintf("state %q of the sub-flow %q", state.Name.Value, t.workflow.ID.Value)
	}
	return fmt.Sprintf("state %q", state.Name.Value)
}

// field names a part of the task's state for a message, or a part of the workflow that is outside it.
func (t *task) field(path tree.Path) string {
	if inState := len(t.state.Path); len(path) > inState && slices.Equal(path[:inState], t.state.Path) {
		path = path[inState:]
	}
	return path.String()
}
