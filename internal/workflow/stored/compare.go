package stored

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// Same reports whether two spec.flow trees mean the same. Short forms and defaults do not count.
func Same(a, b map[string]any) bool {
	return canonical.matches(a, b)
}

// Holds reports whether the cluster's flow is want, or what the operator's lossy
// write-back makes of want. An edit that happens to look like one of those losses
// is told apart because the rest of the flow is not as the operator writes it.
func Holds(want, live map[string]any) bool {
	return Same(want, live) || isWrittenBack(grammar.Workflow, live) && afterWriteBack.matches(want, live)
}

// matches reports whether want, once normalized, means the same as live.
func (n normalizer) matches(want, live map[string]any) bool {
	want, live = withStart(want), withStart(live)
	for key, value := range want {
		// The server adds no default to states, so most of a flow is equal to the letter.
		if (n != canonical || !tree.Equal(value, live[key])) && !n.entryMatches(grammar.Workflow, key, value, live[key]) {
			return false
		}
	}
	for key, value := range live {
		if _, compared := want[key]; !compared && canonical.entry(grammar.Workflow, key, value) != nil {
			return false
		}
	}
	return true
}

func (n normalizer) entryMatches(s *grammar.Shape, key string, want, live any) bool {
	return equal(n.entry(s, key, want), canonical.entry(s, key, live))
}

// equal is tree.Equal for a want that may hold rounded numbers.
func equal(want, live any) bool {
	switch want := want.(type) {
	case []any:
		live, ok := live.([]any)
		return ok && slices.EqualFunc(want, live, equal)
	case map[string]any:
		live, ok := live.(map[string]any)
		return ok && maps.EqualFunc(want, live, equal)
	case rounded:
		return want.is(live)
	}
	return want == live
}
