package model

import (
	"iter"
	"slices"
)

// The values of State.Type.
const (
	CallbackState  = "callback"
	EventState     = "event"
	ForEachState   = "foreach"
	InjectState    = "inject"
	OperationState = "operation"
	ParallelState  = "parallel"
	SleepState     = "sleep"
	SwitchState    = "switch"
)

// State is a state of any type. The fields of other types are empty.
type State struct {
	Part
	Exit
	Name, Type                Text
	InputFilter, OutputFilter Text
	// OnErrors is as written, although inject, sleep and switch states never use it.
	OnErrors            []*ErrorHandler
	CompensatedBy       Ref[State]
	UsedForCompensation Flag
	Metadata            Data
	// ErrorMessage is metadata.errorMessage, an expression that can fail the run at the state's ends.
	ErrorMessage Text
	// EventTimeout is the state's own, or else the workflow's, in callback, event and switch states.
	EventTimeout Text

	// Actions are those of an operation or foreach state, or the one of a callback state.
	Actions []*Action

	// Of a callback state.
	Event       Ref[Event]
	EventFilter EventFilter

	// Of an event state.
	OnEvents  []*OnEvent
	Exclusive Flag

	// Of a foreach state.
	InputCollection, OutputCollection, IterationParam Text

	// Of an inject state.
	Data Data

	// Of a parallel state. CompletionType is "allOf" by default, or "atLeast".
	Branches                     []*Branch
	CompletionType, NumCompleted Text

	// Of a sleep state.
	Duration Text

	// Of a switch state.
	DataConditions  []*DataCondition
	EventConditions []*EventCondition
	Default         *DefaultCondition
}

// Exit is what comes after a state, a condition or an error handler. A valid one has exactly one
// of the two, except in a switch state and at the end of a compensation.
type Exit struct {
	Transition *Transition
	End        *End
}

// ProducedEvents returns the events that the transition and the end produce.
func (e Exit) ProducedEvents() []*ProducedEvent {
	var events []*ProducedEvent
	if e.Transition != nil {
		events = append(events, e.Transition.Produce...)
	}
	if e.End != nil {
		events = append(events, e.End.Produce...)
	}
	return events
}

// Transition leads to another state.
type Transition struct {
	Part
	Next       Ref[State]
	Produce    []*ProducedEvent
	Compensate Flag
}

// End ends a run. `end: true` does not terminate, and `end: false` is no End.
type End struct {
	Part
	Produce               []*ProducedEvent
	Terminate, Compensate Flag
}

// ProducedEvent is an entry of produceEvents, or an action's eventRef.
type ProducedEvent struct {
	Part
	Event                   Ref[Event]
	Data, ContextAttributes Data
}

// ErrorHandler is an entry of onErrors.
type ErrorHandler struct {
	Part
	Exit
	// Errors is errorRef, or else errorRefs.
	Errors []Ref[Error]
}

// EventFilter is an eventDataFilter.
type EventFilter struct {
	UseData           Flag
	Data, ToStateData Text
}

// OnEvent is an entry of an event state's onEvents.
type OnEvent struct {
	Part
	Events  []Ref[Event]
	Filter  EventFilter
	Actions []*Action
}

// Branch is a branch of a parallel state.
type Branch struct {
	Part
	Name    Text
	Actions []*Action
}

// DataCondition is an entry of dataConditions.
type DataCondition struct {
	Part
	Exit
	Name, Condition Text
	Metadata        Data
}

// EventCondition is an entry of eventConditions.
type EventCondition struct {
	Part
	Exit
	Event    Ref[Event]
	Filter   EventFilter
	Metadata Data
}

// DefaultCondition is a switch state's defaultCondition.
type DefaultCondition struct {
	Part
	Exit
}

// Action has exactly one of Call, Produce and SubFlow, if it is valid. The runtime takes the first.
type Action struct {
	Part
	Name, Condition         Text
	SleepBefore, SleepAfter Text

	// Call is the functionRef, Produce the eventRef, and SubFlow the workflowId of the subFlowRef.
	Call    *Call
	Produce *ProducedEvent
	SubFlow Text

	// The actionDataFilter.
	FromStateData, Results, ToStateData Text
	UseResults                          Flag
}

// Call is a functionRef.
type Call struct {
	Part
	// Function has no target for a name such as "camel:direct:x", which an add-on may serve.
	Function  Ref[Function]
	Arguments Data
}

// AllActions yields the state's actions, those of its branches and of its onEvents included.
func (s *State) AllActions() iter.Seq[*Action] {
	all := slices.Clip(s.Actions)
	for _, branch := range s.Branches {
		all = append(all, branch.Actions...)
	}
	for _, onEvent := range s.OnEvents {
		all = append(all, onEvent.Actions...)
	}
	return slices.Values(all)
}

// HandlesErrors reports whether the runtime uses the onErrors of a state of this type.
func (s *State) HandlesErrors() bool {
	return s.Type.Value != InjectState && s.Type.Value != SleepState && s.Type.Value != SwitchState
}

// Exits returns every way out of the state: its own, its conditions' and its error handlers'.
func (s *State) Exits() []Exit {
	exits := []Exit{s.Exit}
	for _, condition := range s.DataConditions {
		exits = append(exits, condition.Exit)
	}
	for _, condition := range s.EventConditions {
		exits = append(exits, condition.Exit)
	}
	if s.Default != nil {
		exits = append(exits, s.Default.Exit)
	}
	if s.HandlesErrors() {
		for _, handler := range s.OnErrors {
			exits = append(exits, handler.Exit)
		}
	}
	return exits
}

// HasOwnEventTimeout reports whether EventTimeout is written in the state, and not inherited from the workflow.
func (s *State) HasOwnEventTimeout() bool {
	return s.EventTimeout.IsSet() && s.EventTimeout.Path[0] == s.Path[0]
}
