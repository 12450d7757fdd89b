package check

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// vertex is a state in the graph of a workflow.
type vertex struct {
	*model.State
	next, previous []*vertex
	compensation   *vertex
	// ends says that a run or a compensation can end here.
	ends bool
	// unsure says that some way out is unknown, or has been reported as a mistake.
	unsure bool
}

type graph map[*model.State]*vertex

func (c *checker) checkGraph() {
	g, all := graph{}, make([]*vertex, len(c.workflow.States))
	for i, s := range c.workflow.States {
		all[i] = &vertex{State: s, unsure: s.Type.Unknown}
		g[s] = all[i]
	}
	for _, v := range all {
		c.link(g, v)
	}
	start := g[c.target(c.workflow.Start)]
	if start == nil {
		return
	}
	if start.UsedForCompensation.Value {
		c.errorf(invalidCompensation, start.UsedForCompensation.Path, "is set on the state in which a run starts.")
	}
	c.checkLoopToStart(start)
	reached := reach([]*vertex{start}, func(v *vertex) []*vertex { return append(slices.Clip(v.next), v.compensation) })
	if !slices.ContainsFunc(all, func(v *vertex) bool { return v.unsure && reached[v] }) {
		c.checkReached(all, reached)
	}
	c.checkEnds(all, reached)
}

// target returns the state that a reference names or, having reported it, the one that it probably meant.
func (c *checker) target(ref model.Ref[model.State]) *model.State {
	if ref.Target != nil {
		return ref.Target
	}
	return c.workflow.State(c.undefined(ref.Text, c.catalogs.states))
}

// link adds the edges that leave a state.
func (c *checker) link(g graph, v *vertex) {
	for i, exit := range v.Exits() {
		if exit.Transition == nil {
			// The first exit is the state's own, which a switch never takes.
			v.ends = v.ends || i > 0 || v.Type.Value != model.SwitchState
			continue
		}
		to := g[c.target(exit.Transition.Next)]
		v.ends = v.ends || exit.End != nil
		if to == nil {
			v.unsure = true
			continue
		}
		v.next, to.previous = append(v.next, to), append(to.previous, v)
		c.checkCrossing(v.State, exit.Transition)
	}
	if v.CompensatedBy.IsSet() {
		v.compensation = g[c.target(v.CompensatedBy)]
		v.unsure = v.unsure || v.compensation == nil
		c.checkCompensatedBy(v.State)
	}
}

// checkCrossing finds a transition into or out of a compensation. An error handler may leave one.
func (c *checker) checkCrossing(from *model.State, transition *model.Transition) {
	next := transition.Next
	switch {
	case next.Target == nil || from.UsedForCompensation.Unknown || next.Target.UsedForCompensation.Unknown:
	case !from.UsedForCompensation.Value && next.Target.UsedForCompensation.Value:
		c.errorf(invalidCompensation, next.Path, "%s is used for compensation, so only compensatedBy can lead to it.", tree.Quote(next.Value))
	case from.UsedForCompensation.Value && !next.Target.UsedForCompensation.Value && transition == from.Transition:
		c.errorf(invalidCompensation, next.Path, "%s leaves the compensation. Set usedForCompensation on that state, or remove the transition.", tree.Quote(next.Value))
	}
}

func (c *checker) checkCompensatedBy(s *model.State) {
	switch by := s.CompensatedBy; {
	case by.Target == nil:
	case s.UsedForCompensation.Value:
		c.errorf(invalidCompensation, by.Path, "is not allowed in a state that is itself used for compensation.")
	case by.Target.Type.Value == model.EventState:
		c.errorf(invalidCompensation, by.Path, "%s is an event state, which cannot compensate.", tree.Quote(by.Value))
	case !mayCompensate(by.Target):
		c.errorf(invalidCompensation, by.Path, "%s needs usedForCompensation: true.", tree.Quote(by.Value))
	}
}

// checkLoopToStart finds a second way into the start state, where the runtime's node for it takes only one.
func (c *checker) checkLoopToStart(start *vertex) {
	takesOne := slices.Contains([]string{model.InjectState, model.SleepState, model.SwitchState, model.ParallelState}, start.Type.Value)
	hasOneEvent := len(start.OnEvents) == 1 && start.OnEvents[0].IsKnown() && len(start.OnEvents[0].Events) == 1
	if len(start.previous) > 0 && (takesOne || hasOneEvent || start.InputFilter.IsKnown()) {
		c.warnf(loopToStart, start.Path, "is the start and also the target of a transition, which fails the build for a state like this one.").
			Detail = "Lead the transition to a copy of this state, or start in a new inject state that leads here."
	}
}

func (c *checker) checkReached(all []*vertex, reached map[*vertex]bool) {
	for _, v := range all {
		// A state with no name, or a duplicate, has been reported as that.
		if !reached[v] && !mayCompensate(v.State) && c.workflow.State(v.Name.Value) == v.State {
			c.errorf(unreachableState, v.Path, "is unreachable: nothing leads to it from the start.").
				Detail = "The runtime refuses to build such a workflow. Add a transition to the state, or remove it."
		}
	}
}

func (c *checker) checkEnds(all []*vertex, reached map[*vertex]bool) {
	exits := slices.DeleteFunc(slices.Clone(all), func(v *vertex) bool { return !v.ends && !v.unsure && len(v.next) > 0 })
	if len(exits) == 0 {
		c.errorf(noEnd, tree.PathOf("states"), "has no end anywhere, and the runtime needs one.").Detail = "Add a condition or an error handler with end: true."
		return
	}
	finishes := reach(exits, func(v *vertex) []*vertex { return v.previous })
	walks := map[*vertex]*vertex{}
	for _, v := range all {
		if reached[v] && !finishes[v] {
			if member := findLoop(v, walks); member != nil {
				c.warnf(endlessLoop, member.Path, "is in a loop with no way to an end.")
			}
		}
	}
}

// reach returns the vertices that can be reached from any of the given ones.
func reach(from []*vertex, neighbours func(*vertex) []*vertex) map[*vertex]bool {
	reached := make(map[*vertex]bool, len(from))
	for len(from) > 0 {
		v := from[len(from)-1]
		from = from[:len(from)-1]
		if v != nil && !reached[v] {
			reached[v] = true
			from = append(from, neighbours(v)...)
		}
	}
	return reached
}

// findLoop follows a state that cannot finish to a member of its loop. It returns
// nil if an earlier walk, noted in walks, has found that loop.
func findLoop(start *vertex, walks map[*vertex]*vertex) *vertex {
	if walks[start] != nil {
		return nil
	}
	v := start
	for ; walks[v] == nil; v = v.next[0] {
		walks[v] = start
	}
	if walks[v] != start {
		return nil
	}
	return v
}
