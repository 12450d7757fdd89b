package run

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// scope gives an expression what it can read in a task.
type scope struct{ *task }

// Now counts simulated time from the start of 2025.
func (s scope) Now() time.Time {
	return time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC).Add(s.now)
}

func (s scope) Variable(name string) (any, bool) {
	switch {
	case s.item != nil && name[1:] == s.state.IterationParam.Value:
		return s.item.value, true
	case name == jq.Constants:
		return s.constants, true
	case name == jq.Secrets:
		return s.allProperties(), true
	case name == jq.Workflow:
		return s.workflowKeys(), true
	}
	value, found := s.variables[name[1:]]
	return value, found
}

var errPython = errors.New("reads $WORKFLOW.python, and the variables of a Python script are not simulated")

func (s scope) WorkflowKey(key string) (any, bool) {
	if key == "python" {
		limit.Stop(errPython)
	}
	value, found := s.workflowKeys()[key]
	return value, found
}

func (s scope) workflowKeys() map[string]any {
	keys := map[string]any{
		"instanceId":       s.id,
		"id":               s.workflow.ID.Value,
		"name":             cmp.Or(s.workflow.Name.Value, s.workflow.ID.Value),
		"headers":          s.headers,
		"input":            s.input,
		"identity":         "anonymous",
		"prevActionResult": nil,
		"statusCode":       s.variables["statusCode"],
		"statusMessage":    s.variables["statusMessage"],
		"responseHeaders":  s.variables["responseHeaders"],
	}
	if s.item != nil {
		keys["prevActionResult"] = s.item.result
	}
	s.budget.Touch(keys)
	return keys
}

// Property returns an empty object for a property that is not set, or is empty, as the runtime does.
func (s scope) Property(name string) any {
	if value, _ := s.scenario.properties[name].(string); value != "" {
		s.secrets[value] = true
		return value
	}
	s.budget.Spend(40 * len(s.scenario.properties))
	s.caution("reads the property %q, which scenario.properties does not set. For such a one the runtime gives an object, not null.%s",
		s.conceal(name), tree.Suggest(name, slices.Collect(maps.Keys(s.scenario.properties))))
	return map[string]any{}
}

// allProperties returns $SECRET as a plain object, for an expression such as `$SECRET | .db.password`.
func (s scope) allProperties() any {
	var all map[string]any
	for _, name := range slices.Sorted(maps.Keys(s.scenario.properties)) {
		s.budget.Touch(all)
		all = tree.With(all, s.Property(name), strings.Split(name, ".")...)
	}
	return s.budget.Copy(all)
}
