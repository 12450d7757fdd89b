package stored

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// Plain returns a cluster's flow as a person would write it: in short forms, with no defaults.
func Plain(flow map[string]any) map[string]any {
	return forPeople.object(grammar.Workflow, flow)
}

// normalizer rewrites all flows of one meaning alike, so that they can be compared.
type normalizer uint8

const (
	canonical      normalizer = iota // in short forms, and with nothing that is empty or a default
	forPeople                        // canonical, but with the keys that the language requires
	afterWriteBack                   // canonical, and less what the operator's write-back loses
)

// field returns nil for a value that means the same as none.
func (n normalizer) field(f *grammar.Field, value any) any {
	if value == nil || f.Is(grammar.FileOnly) || n == afterWriteBack && f.Is(grammar.LosesFalse) && value == false {
		return nil
	}
	if f.Shape == grammar.End && value == false {
		return nil
	}
	value = n.value(f.Shape, value)
	if !isDefault(f, value) || n == forPeople && f.Is(grammar.Required) {
		return value
	}
	return nil
}

func isDefault(f *grammar.Field, value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0 && f.Shape.Kind == grammar.List
	case map[string]any:
		presenceCounts := f.Shape == grammar.Start || f.Shape == grammar.End || f.Shape == grammar.InjectData || f.Shape.Kind == grammar.Payload
		return len(value) == 0 && !presenceCounts && f.Shape.Accepts(value)
	case string:
		return value == f.Default || value == "" && f.Shape.Kind == grammar.Text
	case bool:
		return f.Shape.Kind == grammar.Flag && value == (f.Default == true)
	}
	return value == f.Default
}

func (n normalizer) value(s *grammar.Shape, value any) any {
	switch s.Kind {
	case grammar.List:
		if items, ok := value.([]any); ok {
			list := make([]any, 0, len(items))
			for _, item := range items {
				if item != nil {
					list = append(list, n.value(s.Item, item))
				}
			}
			return list
		}
	case grammar.Object:
		if object, ok := s.Long(value); ok {
			object = n.object(s.Variant(object), object)
			// Other tools refuse the short form of a default condition.
			if len(object) == 1 && s.IsShort(object[s.Short]) && s != grammar.DefaultCondition {
				return object[s.Short]
			}
			return object
		}
	case grammar.TextMap:
		value, _ = (&converter{}).value(s, value, scope{}) // drops the nulls
	case grammar.Data, grammar.AnyData, grammar.Payload:
		if n == afterWriteBack {
			return rewrittenData(s, value)
		}
	default:
	}
	return value
}

func (n normalizer) object(s *grammar.Shape, object map[string]any) map[string]any {
	normalized := make(map[string]any, len(object))
	for key, value := range object {
		if value = n.entry(s, key, value); value != nil {
			normalized[key] = value
		}
	}
	return normalized
}

func (n normalizer) entry(s *grammar.Shape, key string, value any) any {
	if f := s.Field(key); f != nil {
		return n.field(f, value)
	}
	if n == afterWriteBack {
		return nil
	}
	return value
}

// withStart returns flow with its start, which is the first state unless it says otherwise.
func withStart(flow map[string]any) map[string]any {
	first := firstStateName(flow)
	if flow["start"] != nil || first == "" {
		return flow
	}
	flow = maps.Clone(flow)
	flow["start"] = first
	return flow
}

func firstStateName(flow map[string]any) string {
	for _, state := range tree.At[[]any](flow, "states") {
		if state != nil {
			return tree.At[string](state, "name")
		}
	}
	return ""
}
