package model

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Role is what the runtime does with a string that it evaluates.
type Role uint8

// The roles of an expression.
const (
	// Filter must be an expression: a condition, a filter, a collection, or a computed duration or count.
	Filter Role = iota
	// Destination is a Filter that also says where to store a value: toStateData and outputCollection.
	Destination
	// Attempt is tried as an expression, and sent as text if that fails: a string in arguments or in an event.
	Attempt
	// ErrorMessage is State.ErrorMessage.
	ErrorMessage
)

// Expression is a known string that the runtime evaluates.
type Expression struct {
	Text
	Role Role
	// Expands says that it may be fn:name. See Workflow.Expand.
	Expands bool
	// State is where it stands. For the operation of an expression function, Function is set instead.
	State    *State
	Function *Function
	// InAction says that it is part of one of the state's actions, and so sees a foreach state's item.
	InAction bool
}

// Strings yields the known strings in a tree of the author's own, in the order of their keys.
func (d Data) Strings() iter.Seq[Text] {
	return func(yield func(Text) bool) { yieldStrings(node{d.Value, d.Path}, yield) }
}

func yieldStrings(n node, yield func(Text) bool) bool {
	switch value := n.value.(type) {
	case string:
		return yield(n.text())
	case []any:
		for i, item := range value {
			if !yieldStrings(node{item, n.path.Index(i)}, yield) {
				return false
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !yieldStrings(n.key(key), yield) {
				return false
			}
		}
	}
	return true
}

// Expressions returns every string that the runtime evaluates.
func (w *Workflow) Expressions() []Expression {
	var c collector
	for _, function := range w.Functions {
		if function.Type.Value == ExpressionFunction {
			c.place = Expression{Function: function}
			c.addFilters(function.Operation)
		}
	}
	c.place = Expression{}
	c.addComputed(w.EventTimeout)
	for _, state := range w.States {
		c.addState(w, state)
	}
	return c.found
}

type collector struct {
	found []Expression
	place Expression // holds State, Function and InAction for what is added next
}

func (c *collector) add(text Text, role Role, expands bool) {
	if text.IsKnown() {
		expression := c.place
		expression.Text, expression.Role, expression.Expands = text, role, expands
		c.found = append(c.found, expression)
	}
}

func (c *collector) addFilters(filters ...Text) {
	for _, filter := range filters {
		c.add(filter, Filter, true)
	}
}

func (c *collector) addComputed(values ...Text) {
	for _, value := range values {
		if IsComputed(value.Value) {
			c.add(value, Filter, false)
		}
	}
}

func (c *collector) addAttempts(data Data, expands bool) {
	for text := range data.Strings() {
		c.add(text, Attempt, expands)
	}
}

func (c *collector) addEvents(events ...*ProducedEvent) {
	for _, event := range events {
		c.addAttempts(event.Data, false)
		c.addAttempts(event.ContextAttributes, false)
	}
}

func (c *collector) addEventFilter(filter EventFilter, expands bool) {
	if filter.UseData.Value {
		c.add(filter.Data, Filter, expands)
		c.add(filter.ToStateData, Destination, false)
	}
}

func (c *collector) addState(w *Workflow, s *State) {
	c.place = Expression{State: s}
	c.addFilters(s.InputFilter, s.OutputFilter)
	c.add(s.InputCollection, Filter, false)
	c.add(s.OutputCollection, Destination, false)
	c.add(s.ErrorMessage, ErrorMessage, false)
	c.addComputed(s.Duration, s.NumCompleted)
	if s.HasOwnEventTimeout() {
		c.addComputed(s.EventTimeout)
	}
	c.addEventFilter(s.EventFilter, true)
	for _, onEvent := range s.OnEvents {
		c.addEventFilter(onEvent.Filter, s != w.Start.Target)
	}
	for _, condition := range s.DataConditions {
		c.addFilters(condition.Condition)
	}
	for _, condition := range s.EventConditions {
		c.addEventFilter(condition.Filter, true)
	}
	for _, exit := range s.Exits() {
		c.addEvents(exit.ProducedEvents()...)
	}
	c.place.InAction = true
	for action := range s.AllActions() {
		c.addAction(action)
	}
}

func (c *collector) addAction(a *Action) {
	c.addFilters(a.Condition, a.FromStateData)
	c.addComputed(a.SleepBefore, a.SleepAfter)
	if a.Call != nil {
		c.addAttempts(a.Call.evaluatedArguments())
	}
	if a.Produce != nil {
		c.addEvents(a.Produce)
	}
	if a.UseResults.Value {
		c.addFilters(a.Results)
		c.add(a.ToStateData, Destination, false)
	}
}

// evaluatedArguments returns the arguments that are tried as expressions, and whether they may be fn:name.
func (c *Call) evaluatedArguments() (arguments Data, expands bool) {
	function := c.Function.Target
	if function == nil {
		return c.Arguments, true
	}
	operation, _ := function.ParseOperation()
	switch {
	case function.Type.Value == ExpressionFunction, function.Type.Unknown, function.Operation.Unknown:
		return Data{}, false
	case operation.Prefix == Sysout:
		return node{c.Arguments.Value, c.Arguments.Path}.key("message").data(), false
	case operation.Prefix == Script && strings.EqualFold(operation.Rest, "python"):
		return Data{c.Arguments.Part, tree.With(tree.At[map[string]any](c.Arguments.Value), nil, "script")}, true
	case operation.Prefix == Script:
		return Data{}, false
	}
	return c.Arguments, true
}
