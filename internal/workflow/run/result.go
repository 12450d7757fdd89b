package run

import (
	"errors"
	"math"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/eval"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// The values of Result.Status.
const (
	Completed = "completed"
	Waiting   = "waiting"
	Failed    = "failed"
)

// Result is what a run did. Its values are trees.
type Result struct {
	Status string
	// Output is the workflow's data at the end, whatever the status.
	Output any
	// Path holds the states of the main workflow in the order in which they were entered.
	Path     []string
	Calls    []Call
	Produced []ProducedEvent
	// Logs are the messages of sysout functions.
	Logs []string
	// Error names the state and the cause of a failure.
	Error    string
	Warnings []string
}

// Call is a call to a function outside the workflow.
type Call struct {
	Function  string
	Arguments any
}

// ProducedEvent is an event that the workflow sent.
type ProducedEvent struct {
	Type             string
	Data, Attributes any
}

// Tree returns the result as the provider function does.
func (r *Result) Tree() map[string]any {
	text := func(text string) any { return text }
	result := map[string]any{
		"status": r.Status,
		"output": r.Output,
		"path":   listOf(r.Path, text),
		"calls": listOf(r.Calls, func(c Call) any {
			return map[string]any{"function": c.Function, "arguments": c.Arguments}
		}),
		"produced": listOf(r.Produced, func(e ProducedEvent) any {
			return map[string]any{"type": e.Type, "data": e.Data, "attributes": e.Attributes}
		}),
		"logs":     listOf(r.Logs, text),
		"error":    nil,
		"warnings": listOf(r.Warnings, text),
	}
	if r.Status == Failed {
		result["error"] = r.Error
	}
	return result
}

func listOf[T any](items []T, convert func(T) any) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

var errResultSize = errors.New("the result grows past the limit of about 16 MB in memory")

// record returns a value as a tree for the result, whose size it counts towards the limit.
func (r *run) record(value any) any {
	if r.resultSize += r.budget.Weigh(value); r.resultSize > limit.MaxSize {
		limit.Stop(errResultSize)
	}
	return toTree(value)
}

func toTree(value any) any {
	switch value := value.(type) {
	case int:
		return int64(value)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return eval.JavaNumber(value) // as Jackson writes what JSON has no number for
		}
		return tree.Number(value)
	case string:
		return strings.ToValidUTF8(value, "\uFFFD")
	case []any:
		return listOf(value, toTree)
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[strings.ToValidUTF8(key, "\uFFFD")] = toTree(item)
		}
		return object
	}
	return value
}
