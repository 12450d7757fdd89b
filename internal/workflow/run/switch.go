package run

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// choice is a data condition, or the default with no condition.
type choice struct {
	condition model.Text
	exit      model.Exit
	// isDefault holds for the default, and for a condition that leads where it does.
	isDefault bool
}

// choose returns the way out of a switch state.
func (t *task) choose() (model.Exit, error) {
	if len(t.state.DataConditions) == 0 {
		return t.chooseByEvent()
	}
	choices := t.choicesInOrder()
	for i, choice := range choices {
		if choice.isDefault {
			continue
		}
		holds, err := t.holds(choice.condition)
		if err != nil {
			return model.Exit{}, err
		}
		if holds {
			t.warnOfOverlap(choices, i)
			return choice.exit, nil
		}
	}
	fallback := slices.IndexFunc(choices, func(c choice) bool { return c.isDefault })
	if fallback < 0 {
		return model.Exit{}, t.fail("no condition is true, and there is no defaultCondition.")
	}
	return choices[fallback].exit, nil
}

// warnOfOverlap looks, among the conditions that the runtime skips, for a true one that leads elsewhere.
func (t *task) warnOfOverlap(choices []choice, chosen int) {
	taken := choices[chosen]
	for i, other := range choices {
		if i <= chosen && !other.isDefault || !other.condition.IsSet() || targetOf(other.exit) == targetOf(taken.exit) {
			continue
		}
		if value, _ := t.evaluate(other.condition, t.data); isTrue(value) {
			t.caution("%s and %s are both true, and lead to different states. The runtime does not try conditions in the order "+
				"in which they are written, and this run took the first named here. Make them exclude each other.",
				t.field(taken.condition.Path), t.field(other.condition.Path))
		}
	}
}

// targetOf returns the state to which an exit leads, or nil for an end.
func targetOf(exit model.Exit) *model.State {
	if exit.Transition == nil {
		return nil
	}
	return exit.Transition.Next.Target
}

// choicesInOrder returns the choices of the switch state in the order in which the runtime tries them.
func (t *task) choicesInOrder() []choice {
	state := t.state
	if choices := t.switches[state]; choices != nil {
		return choices
	}
	var choices []choice
	if state.Default != nil {
		choices = append(choices, choice{exit: state.Default.Exit, isDefault: true})
	}
	for _, c := range state.DataConditions {
		choices = append(choices, choice{c.Condition, c.Exit, state.Default != nil && targetOf(c.Exit) == targetOf(state.Default.Exit)})
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return slices.Compare(t.rank(a.exit), t.rank(b.exit)) })
	t.switches[state] = choices
	return choices
}

// rank says when the runtime makes the node to which an exit of the switch state connects. It makes
// the states first, then the nodes for ends, events and compensation, and last a join in front of each
// state that several exits lead to. The join of a later state is made when the switch needs it.
func (t *task) rank(exit model.Exit) []int {
	switch target := targetOf(exit); {
	case target == nil || len(exit.Transition.Produce) > 0 || exit.Transition.Compensate.Value:
		return []int{1}
	case t.inflow(target) == 1:
		return []int{0, position(target)}
	default:
		return []int{2, min(position(target), position(t.state))}
	}
}

func position(state *model.State) int { return state.Path[len(state.Path)-1].Index }

// inflow returns the number of exits that lead to a state.
func (t *task) inflow(target *model.State) int {
	if t.inflows == nil {
		t.inflows = map[*model.State]int{}
		for _, w := range t.scenario.workflows {
			for _, state := range w.States {
				for _, exit := range state.Exits() {
					t.inflows[targetOf(exit)]++
				}
			}
		}
	}
	return t.inflows[target]
}

// chooseByEvent returns the way out of a switch state that has event conditions.
func (t *task) chooseByEvent() (exit model.Exit, err error) {
	conditions := t.state.EventConditions
	receive := func() error {
		refs := make([]model.Ref[model.Event], len(conditions))
		for i, condition := range conditions {
			refs[i] = condition.Event
		}
		index, event, err := t.await(refs...)
		if err != nil {
			return err
		}
		exit = conditions[index].Exit
		return t.consume(event, refs[index].Target, conditions[index].Filter)
	}
	if t.state.Default == nil {
		err = receive() // the runtime sets a timer only if there is a default to take
	} else {
		exit = t.state.Default.Exit
		_, err = t.withEventTimeout(receive)
	}
	return exit, err
}
