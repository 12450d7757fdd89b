package model

import "slices"

// HasTimer reports whether a run may set a timer: for a sleep, a wait that times out, or its own time limit.
func (w *Workflow) HasTimer() bool {
	return w.ExecTimeout != nil && w.ExecTimeout.Duration.IsKnown() || slices.ContainsFunc(w.States, w.setsTimer)
}

func (w *Workflow) setsTimer(s *State) bool {
	for action := range s.AllActions() {
		if action.SleepBefore.IsKnown() || action.SleepAfter.IsKnown() {
			return true
		}
	}
	switch s.Type.Value {
	case SleepState:
		return true
	case EventState:
		return s.EventTimeout.IsKnown() && s != w.Start.Target
	case SwitchState:
		return s.EventTimeout.IsKnown() && s.EventConditions != nil && s.Default != nil
	}
	return s.EventTimeout.IsKnown()
}
