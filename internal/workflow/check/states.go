package check

import (
	"strconv"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

func (c *checker) checkStates() {
	for _, s := range c.workflow.States {
		c.checkHandlers(s)
		c.checkAwaited(s.Event)
		for _, onEvent := range s.OnEvents {
			c.checkAwaited(onEvent.Events...)
		}
		for action := range s.AllActions() {
			c.checkAction(action)
		}
		switch {
		case s.Type.Unknown:
		case s.Type.Value == model.SwitchState:
			c.checkSwitch(s)
		default:
			c.checkExit(s.Part, s.Exit, mayCompensate(s))
			c.checkByType(s)
		}
	}
}

// mayCompensate reports whether a state is used for compensation, or may turn out to be.
func mayCompensate(s *model.State) bool {
	return s.UsedForCompensation.Value || s.UsedForCompensation.Unknown
}

func (c *checker) checkByType(s *model.State) {
	switch {
	case s.Type.Value == model.ParallelState:
		c.checkParallel(s)
	case s.Type.Value == model.ForEachState && !s.IterationParam.IsSet():
		c.errorf(missingIterationParam, s.Path, "has no iterationParam, for which the runtime has no default.").
			Detail = "Add iterationParam: item, and read the item as $item."
	case s.Type.Value == model.CallbackState && s.Actions == nil && c.Target == Operator:
		c.errorf(missingKey, s.Path, "has no action, in whose place the operator writes an empty one that fails the build.").
			Detail = "To only wait, use an event state."
	}
}

// choice is one of several keys of which an object needs exactly one.
type choice struct {
	key  string
	part model.Part
}

func (c *checker) exactlyOne(holder model.Part, optional bool, choices ...choice) {
	var keys, set []string
	for _, choice := range choices {
		keys = append(keys, choice.key)
		if choice.part.IsKnown() {
			set = append(set, choice.key)
		}
		optional = optional || choice.part.Unknown // which may also turn out to be null
	}
	switch {
	case len(set) > 1:
		c.errorf(conflictingKeys, holder.Path, "has both %s and %s. Keep one.", set[0], set[1])
	case len(set) == 1 || optional:
	case len(keys) == 2:
		c.errorf(missingKey, holder.Path, "has neither %s nor %s, and needs one.", keys[0], keys[1])
	default:
		c.errorf(missingKey, holder.Path, "needs one of %s.", tree.Either(keys))
	}
}

func exitChoices(exit model.Exit) []choice {
	choices := []choice{{key: "transition"}, {key: "end"}}
	if exit.Transition != nil {
		choices[0].part = exit.Transition.Part
	}
	if exit.End != nil {
		choices[1].part = exit.End.Part
	}
	return choices
}

// checkExit checks that a state or a handler says what comes next. A compensation
// need not, since it ends by returning to where it was started.
func (c *checker) checkExit(holder model.Part, exit model.Exit, mayReturn bool) {
	c.checkProduced(exit.ProducedEvents()...)
	c.exactlyOne(holder, mayReturn, exitChoices(exit)...)
}

// checkInnerExit is checkExit for a condition or an error handler.
func (c *checker) checkInnerExit(holder model.Part, exit model.Exit, mayReturn bool) {
	c.checkExit(holder, exit, mayReturn)
	if exit.End != nil && exit.End.Compensate.Value {
		c.noteIgnored(exit.End.Compensate.Path, ignoredFeature{compensateIgnored, "nothing is compensated at the end of a condition or an error handler",
			"Use a transition with compensate: true, to a state that ends."})
	}
}

func (c *checker) checkHandlers(s *model.State) {
	for _, handler := range s.OnErrors {
		if s.HandlesErrors() {
			c.checkHandled(handler)
			c.checkInnerExit(handler.Part, handler.Exit, false)
		} else if handler.IsKnown() {
			c.noteIgnored(handler.Path, ignoredFeature{onErrorsIgnored, "an inject, sleep or switch state never handles an error",
				"Put the handler on the state whose action can fail."})
		}
	}
}

func (c *checker) checkAction(a *model.Action) {
	choices := []choice{{key: "functionRef"}, {key: "eventRef"}, {"subFlowRef", a.SubFlow.Part}}
	if a.Call != nil {
		choices[0].part = a.Call.Part
	}
	if a.Produce != nil {
		choices[1].part = a.Produce.Part
		c.checkProduced(a.Produce)
	}
	c.exactlyOne(a.Part, false, choices...)
}

func (c *checker) checkSwitch(s *model.State) {
	c.checkProduced(s.ProducedEvents()...)
	for _, own := range exitChoices(s.Exit) {
		if own.part.IsKnown() {
			c.errorf(conflictingKeys, own.part.Path, "is not a key of switch states. Move it into defaultCondition.")
		}
	}
	if s.InputFilter.IsKnown() && s.DataConditions != nil {
		c.warnf(switchInputFilter, s.InputFilter.Path, "fails the build in a switch on data.").Detail = "Move it to stateDataFilter.output of the state before."
	}
	onData, onEvents := choice{key: "dataConditions"}, choice{key: "eventConditions"}
	for _, condition := range s.DataConditions {
		onData.part = condition.Part
		c.checkInnerExit(condition.Part, condition.Exit, mayCompensate(s))
	}
	for _, condition := range s.EventConditions {
		onEvents.part = condition.Part
		c.checkAwaited(condition.Event)
		c.checkInnerExit(condition.Part, condition.Exit, mayCompensate(s))
	}
	c.exactlyOne(s.Part, false, onData, onEvents)
	if s.Default != nil {
		c.checkInnerExit(s.Default.Part, s.Default.Exit, mayCompensate(s))
	}
	if onData.part.IsKnown() != onEvents.part.IsKnown() {
		c.checkDefault(s, onEvents.part.IsKnown())
	}
}

func (c *checker) checkDefault(s *model.State, waitsForEvents bool) {
	advice := "Add a defaultCondition with a transition or an end."
	if waitsForEvents {
		advice = "Add timeouts.eventTimeout, and a defaultCondition for when it expires."
	}
	switch {
	case s.Default != nil:
		if waitsForEvents && s.Default.IsKnown() && !s.EventTimeout.IsSet() {
			c.errorf(missingEventTimeout, s.Default.Path, "is taken when the wait for an event times out, and there is no eventTimeout.").
				Detail = "Add timeouts: {eventTimeout: PT1H} to the state or to the workflow."
		}
	case len(s.DataConditions)+len(s.EventConditions) == 1:
		c.errorf(singlePath, s.Path, "has one condition and no defaultCondition, and the runtime needs two ways out of a switch.").Detail = advice
	case c.Target == Operator:
		c.warnf(noDefaultCondition, s.Path, "has no defaultCondition, in whose place the operator writes an empty one that the runtime refuses.").Detail = advice
	case !waitsForEvents:
		c.warnf(noDefaultCondition, s.Path, "has no defaultCondition, so a run fails when no condition is met.").Detail = advice
	}
}

func (c *checker) checkParallel(s *model.State) {
	last := s.Branches[len(s.Branches)-1] // the grammar requires one
	if len(s.Branches) == 1 && last.IsKnown() {
		c.errorf(singlePath, last.Path, "is the only branch, and the runtime needs two or more.").Detail = "Add a branch, or use an operation state."
	}
	count := s.NumCompleted
	needed, err := strconv.Atoi(count.Value)
	switch isAtLeast := s.CompletionType.Value == "atLeast"; {
	case count.Unknown, s.CompletionType.Unknown, model.IsComputed(count.Value) && isAtLeast:
	case !isAtLeast:
		if count.IsSet() && count.Value != "0" {
			c.noteIgnored(count.Path, ignoredFeature{modeIgnored, "the state waits for all its branches", "Add completionType: atLeast."})
		}
	case !count.IsSet():
		c.errorf(missingKey, s.CompletionType.Path, "is atLeast, which needs a numCompleted.")
	case err != nil, needed < 1:
		c.errorf(invalidValue, count.Path, "must be a whole number from 1, or an expression.")
	case last.IsKnown() && needed > len(s.Branches):
		c.errorf(invalidValue, count.Path, "is %d, which is more than the number of branches, %d.", needed, len(s.Branches))
	}
}
