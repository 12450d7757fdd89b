package grammar

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// KeyHomes maps every key of the language to the objects that have it.
var KeyHomes = sync.OnceValue(func() map[string][]string {
	homes := map[string][]string{}
	var visit func(home string, s *Shape)
	visit = func(home string, s *Shape) {
		if s.Item != nil {
			visit(home+"[]", s.Item)
		}
		for _, name := range slices.Sorted(maps.Keys(s.Variants)) {
			visit(home, s.Variants[name])
		}
		for _, f := range s.Fields {
			if !slices.Contains(homes[f.Name], home) {
				homes[f.Name] = append(homes[f.Name], home)
			}
			visit(f.Name, f.Shape)
		}
	}
	visit("the workflow", Workflow)
	return homes
})

// IsWrapper reports whether key is like operationState, which the CRD lists in a state and no real state has.
func IsWrapper(key string) bool {
	stateType, found := strings.CutSuffix(strings.ToLower(key), "state")
	return found && (State.Variants[stateType] != nil || Replacement(stateType) != "")
}

// StateTypesWith returns the types of state that have a key.
func StateTypesWith(key string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(State.Variants)), func(stateType string) bool {
		return State.Variants[stateType].Field(key) == nil
	})
}

// Replacement returns what took the place of a type of state from before version 0.8, or "".
func Replacement(retiredType string) string {
	switch retiredType {
	case "delay":
		return "a sleep state with a duration"
	case "subflow":
		return "an operation state with a subFlowRef action"
	}
	return ""
}
