package run

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// branchOfSwitch is a data condition, or the default with no condition.
type branchOfSwitch struct {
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
	branches := t.branchesInOrder()
	chosen := slices.IndexFunc(branches, func(b branchOfSwitch) bool { return b.isDefault })
	for i, branch := range branches {
		if branch.isDefault {
			continue
		}
		holds, err := t.holds(branch.condition)
		if err != nil {
			return model.Exit{}, err
		}
		if holds {
			t.warnOfOverlap(branches, i)
			return branch.exit, nil
		}
	}
	if chosen < 0 {
		return model.Exit{}, t.fail("no condition is true, and there is no defaultCondition.")
	}
	return branches[chosen].exit, nil
}

// warnOfOverlap looks, among the conditions that the runtime skips, for a true one that leads elsewhere.
func (t *task) warnOfOverlap(branches []branchOfSwitch, chosen int) {
	taken := branches[chosen]
	for i, other := range branches {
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

// branchesInOrder returns the branches of the switch state in the order in which the runtime tries them.
func (t *task) branchesInOrder() []branchOfSwitch {
	state := t.state
	if branches := t.switches[state]; branches != nil {
		return branches
	}
	var branches []branchOfSwitch
	if state.Default != nil {
		branches = append(branches, branchOfSwitch{exit: state.Default.Exit, isDefault: true})
	}
	for _, c := range state.DataConditions {
		branches = append(branches, branchOfSwitch{c.Condition, c.Exit, state.Default != nil && targetOf(c.Exit) == targetOf(state.Default.Exit)})
	}
	slices.SortStableFunc(branches, func(a, b branchOfSwitch) int { return slices.Compare(t.rank(a.exit), t.rank(b.exit)) })
	t.switches[state] = branches
	return branches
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
