package check

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// scope checks the functions and variables that expressions use against those that the runtime gives them.
type scope struct {
	*checker
	// items are the variables of all foreach states. itemsUnknown says that there may be more.
	items        []string
	itemsUnknown bool
	// readsItem holds the foreach states that use their variable, and readsKey those that read a key of its name.
	readsItem map[*model.State]bool
	readsKey  map[*model.State]tree.Path
	// functionReadsItem says that an expression function uses such a variable, for whichever state calls it.
	functionReadsItem bool
}

func (c *checker) newScope() *scope {
	s := &scope{checker: c, readsItem: map[*model.State]bool{}, readsKey: map[*model.State]tree.Path{}}
	for _, state := range c.workflow.States {
		s.itemsUnknown = s.itemsUnknown || state.Type.Unknown || state.Type.Value == model.ForEachState && !state.IterationParam.IsKnown()
		if state.IterationParam.IsKnown() {
			s.items = append(s.items, "$"+state.IterationParam.Value)
		}
	}
	slices.Sort(s.items)
	return s
}

func (s *scope) check(e model.Expression, expression *jq.Expression) {
	for _, function := range expression.Missing {
		s.missingFunction(e, function)
	}
	for _, variable := range expression.Variables {
		switch variable.Name {
		case jq.Constants:
			s.checkConstant(e, variable.Keys)
		case jq.Workflow:
			s.checkWorkflowKey(e, variable.Keys)
		default:
			s.checkVariable(e, variable.Name)
		}
	}
	if e.InAction && e.State.IterationParam.IsKnown() && s.readsKey[e.State] == nil && readsKey(e.Value, e.State.IterationParam.Value) {
		s.readsKey[e.State] = e.Path
	}
}

// consequence says what becomes of an expression that throws.
func consequence(e model.Expression) string {
	if e.Role == model.Attempt {
		return "so it is sent as text"
	}
	return "so the build or the run fails"
}

var functionNames = sync.OnceValue(func() []string {
	return append(slices.Sorted(maps.Keys(jq.Functions())), "true", "false", "null")
})

func (s *scope) missingFunction(e model.Expression, function jq.Signature) {
	name := quoteUnlessSecret(e.Path, function.Name, "a function")
	if jq.Functions()[function.Name] != nil {
		s.warnf(jqFunction, e.Path, "calls %s with the wrong number of arguments, %s.", name, consequence(e))
		return
	}
	hint, advice := "", ""
	switch replacement := jq.Replacement(function.Name); {
	case isSecret(e.Path):
	case replacement != "":
		advice = "Write " + replacement + " in its place."
	case jq.IsInOtherDialects(function.Name):
		advice = "The runtime's jq is jackson-jq, which lacks some of jq's functions."
	default:
		hint = s.suggester.didYouMean(function.Name, functionNames())
		if function.Arity == 0 {
			advice = `A field starts with a dot, one with a dash is written ."first-name", and a string needs double quotes.`
		}
	}
	s.warnf(jqFunction, e.Path, "calls %s, which the runtime's jq does not have, %s.%s", name, consequence(e), hint).Detail = advice
}

func (s *scope) checkConstant(e model.Expression, keys []string) {
	constants := s.workflow.Constants
	if !constants.IsSet() {
		s.warnf(jqVariable, e.Path, "reads $CONST, which is null: the workflow has no constants.").
			Detail = "Write the value into the expression, or set it in an inject state. Constants work only in the gitops profile and in sub-flows."
		return
	}
	value := constants.Value
	for _, key := range keys {
		object, isObject := value.(map[string]any)
		if _, defined := object[key]; isObject && !defined {
			s.warnf(jqVariable, e.Path, "reads %s, which is not in constants, and so is null.%s",
				quoteUnlessSecret(e.Path, key, "a key"), s.didYouMeanUnlessSecret(e.Path, key, slices.Collect(maps.Keys(object))))
		}
		value = object[key]
	}
}

func (s *scope) checkWorkflowKey(e model.Expression, keys []string) {
	if len(keys) > 0 && !slices.Contains(jq.WorkflowKeys(), keys[0]) {
		s.warnf(jqVariable, e.Path, "reads %s, which $WORKFLOW does not have, %s.%s",
			quoteUnlessSecret(e.Path, keys[0], "a key"), consequence(e), s.didYouMeanUnlessSecret(e.Path, keys[0], jq.WorkflowKeys())).
			Detail = "It has " + tree.Either(jq.WorkflowKeys()) + "."
	}
}

func (s *scope) checkVariable(e model.Expression, name string) {
	defined := jq.Variables()
	_, isItem := slices.BinarySearch(s.items, name)
	inForEach := e.InAction && e.State.Type.Value == model.ForEachState
	switch {
	case slices.Contains(defined, name):
		return
	case e.Function != nil && s.itemsUnknown, inForEach && !e.State.IterationParam.IsKnown(): // it may be the item
		return
	case e.Function != nil && isItem:
		s.functionReadsItem = true
		return
	case inForEach && name == "$"+e.State.IterationParam.Value:
		s.readsItem[e.State] = true
		return
	case inForEach:
		defined = append(defined, "$"+e.State.IterationParam.Value)
	}
	hint := s.didYouMeanUnlessSecret(e.Path, name, defined)
	// A workflow that reaches the runtime as a file may be a sub-flow, which sees its caller's item.
	mayBeInherited := s.Target != Operator && hint == "" && !isItem && !inForEach && name != strings.ToUpper(name) && !strings.HasPrefix(name, "$__")
	if !mayBeInherited {
		s.warnf(jqVariable, e.Path, "uses %s, which is not defined here, %s.%s", quoteUnlessSecret(e.Path, name, "a variable"), consequence(e), hint)
	}
}

var topLevelKey = lazyregexp.New(`(?:^|[\s(\[{,:+])\.(\w+)`)

func readsKey(text, key string) bool {
	return strings.Contains(text, "."+key) &&
		slices.ContainsFunc(topLevelKey().FindAllStringSubmatch(text, -1), func(match []string) bool { return match[1] == key })
}

// checkItems finds a foreach state that reads .item, as the specification has it, and never $item.
func (s *scope) checkItems() {
	for _, state := range s.workflow.States {
		if at := s.readsKey[state]; at != nil && !s.readsItem[state] && !s.functionReadsItem {
			param := state.IterationParam.Value
			s.warnf(itemIsVariable, at, "reads .%s, a key of the data. The runtime gives each item as the variable $%s.", param, param)
		}
	}
}
