package run

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// fork starts the branches of a parallel state, each on its own copy of the data.
// The one that completes the state goes on to the next, while the others may still be running.
func (t *task) fork() {
	before := t.budget.Copy(t.data)
	var bodies []func(*task) error
	for i := range t.state.Branches {
		bodies = append(bodies, func(t *task) error { return t.follow(t.runBranch(i, before)) })
	}
	t.spawn(t.paths, bodies...)
}

func (t *task) runBranch(index int, before any) (*model.State, error) {
	data := t.budget.Copy(before)
	if err := t.perform(t.state.Branches[index].Actions, &data); err != nil {
		return t.leave(err)
	}
	t.warnOfOverwrites(before, t.data, data, nil)
	t.data = t.merge(data, t.data)
	if isComplete, err := t.join(index); !isComplete {
		return nil, err
	}
	return t.leave(nil)
}

// warnOfOverwrites finds the values that have changed since the fork, and that a branch's data will change again.
func (t *task) warnOfOverwrites(before, current, branch any, path tree.Path) {
	currentObject, _ := current.(map[string]any)
	if branchObject, isObject := branch.(map[string]any); isObject && currentObject != nil {
		t.budget.Spend(4 * t.budget.Touch(branch))
		for _, key := range slices.Sorted(maps.Keys(branchObject)) {
			if value, exists := currentObject[key]; exists {
				t.warnOfOverwrites(tree.Get(before, key), value, branchObject[key], path.Key(key))
			}
		}
		return
	}
	if t.budget.Equal(current, before) || t.budget.Equal(current, branch) {
		return
	}
	verb := "overwrites"
	if t.budget.Equal(branch, before) {
		verb = "undoes"
	}
	t.caution("one branch %s another's change to .%s. Each merges its whole copy of the data back, in no fixed order, "+
		"so let each write only new keys of its own.", verb, t.conceal(path.String()))
}

// join notes that a branch has ended, and reports whether that completes the state.
func (t *task) join(index int) (bool, error) {
	state := t.state
	if t.joins[state] == nil {
		t.joins[state] = make([]int, len(state.Branches))
	}
	counts := t.joins[state]
	counts[index]++
	t.budget.Spend(len(counts) / 8)
	ended := 0
	for _, count := range counts {
		ended += min(count, 1)
	}
	if state.CompletionType.Value != "atLeast" {
		if ended < len(counts) {
			return false, nil
		}
		for i := range counts {
			counts[i]--
		}
		return true, nil
	}

	needed, err := t.evaluate(state.NumCompleted, t.data)
	if err != nil || ended < asInt(needed) {
		return false, err
	}
	if ended < len(counts) {
		t.caution("it goes on after %d of its %d branches. The runtime starts them in no fixed order, and does not cancel the rest.", ended, len(counts))
	}
	clear(counts)
	return true, nil
}

// asInt converts as Jackson does, for which what is no number is 0.
func asInt(value any) int {
	if text, isText := value.(string); isText {
		value, _ = strconv.Atoi(strings.TrimSpace(text))
	}
	number, _ := gojq.ToInt(value)
	return number
}

// hasOpenJoin reports whether a state still waits for branches when all have ended. That keeps the instance active.
func (t *task) hasOpenJoin() bool {
	if len(t.joins) == 0 {
		return false
	}
	for _, state := range t.workflow.States {
		if slices.ContainsFunc(t.joins[state], func(count int) bool { return count > 0 }) {
			t.state = state
			t.caution("it waits for a branch that will never come, so the run does not complete. Use end: {terminate: true}.")
			return true
		}
	}
	return false
}
