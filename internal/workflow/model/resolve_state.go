package model

func (w *Workflow) readState(s *State, n node) {
	filter := n.key("stateDataFilter")
	s.Exit = w.readExit(n)
	s.InputFilter, s.OutputFilter = filter.key("input").text(), filter.key("output").text()
	s.OnErrors = each(n.key("onErrors"), w.readErrorHandler)
	s.CompensatedBy = refer(n.key("compensatedBy"), w.states)
	s.UsedForCompensation = n.key("usedForCompensation").flag(false)
	s.Metadata = n.key("metadata").data()
	s.ErrorMessage = n.key("metadata").key("errorMessage").text()

	switch s.Type.Value {
	case CallbackState:
		if action := n.key("action"); action.isSet() {
			s.Actions = []*Action{w.readAction(action)}
		}
		s.Event, s.EventFilter = w.eventRef(n.key("eventRef")), readEventFilter(n)
		s.EventTimeout = w.eventTimeoutOf(n)
	case EventState:
		s.OnEvents = each(n.key("onEvents"), w.readOnEvent)
		s.Exclusive = n.key("exclusive").flag(true)
		s.EventTimeout = w.eventTimeoutOf(n)
	case ForEachState:
		s.Actions = each(n.key("actions"), w.readAction)
		s.InputCollection, s.OutputCollection = n.key("inputCollection").text(), n.key("outputCollection").text()
		s.IterationParam = n.key("iterationParam").text()
	case InjectState:
		s.Data = n.key("data").data()
	case OperationState:
		s.Actions = each(n.key("actions"), w.readAction)
	case ParallelState:
		s.Branches = each(n.key("branches"), w.readBranch)
		s.CompletionType, s.NumCompleted = n.key("completionType").textOr("allOf"), n.key("numCompleted").text()
	case SleepState:
		s.Duration = n.key("duration").text()
	case SwitchState:
		s.DataConditions = each(n.key("dataConditions"), w.readDataCondition)
		s.EventConditions = each(n.key("eventConditions"), w.readEventCondition)
		s.Default = optional(n.key("defaultCondition"), w.readDefaultCondition)
		s.EventTimeout = w.eventTimeoutOf(n)
	}
}

func (w *Workflow) eventTimeoutOf(state node) Text {
	if own := state.key("timeouts").key("eventTimeout"); own.isSet() {
		return own.text()
	}
	return w.EventTimeout
}

func (w *Workflow) eventRef(n node) Ref[Event] { return refer(n, w.events) }

func (w *Workflow) errorRef(n node) Ref[Error] { return refer(n, w.errors) }

func (w *Workflow) readExit(holder node) Exit {
	return Exit{Transition: optional(holder.key("transition"), w.readTransition), End: optional(holder.key("end"), w.readEnd)}
}

func (w *Workflow) readTransition(n node) *Transition {
	n, next := n.expand("nextState")
	return &Transition{Part: n.part(), Next: refer(next, w.states), Produce: w.readProduceEvents(n), Compensate: n.key("compensate").flag(false)}
}

func (w *Workflow) readEnd(n node) *End {
	if ends, isShort := Boolean(n.value); isShort {
		if !ends {
			return nil
		}
		return &End{Part: n.part()}
	}
	return &End{
		Part:       n.part(),
		Produce:    w.readProduceEvents(n),
		Terminate:  n.key("terminate").flag(false),
		Compensate: n.key("compensate").flag(false),
	}
}

func (w *Workflow) readProduceEvents(holder node) []*ProducedEvent {
	return each(holder.key("produceEvents"), func(n node) *ProducedEvent { return w.readProducedEvent(n, "eventRef") })
}

func (w *Workflow) readProducedEvent(n node, nameKey string) *ProducedEvent {
	return &ProducedEvent{
		Part:              n.part(),
		Event:             w.eventRef(n.key(nameKey)),
		Data:              n.key("data").data(),
		ContextAttributes: n.key("contextAttributes").data(),
	}
}

func (w *Workflow) readErrorHandler(n node) *ErrorHandler {
	handler := &ErrorHandler{Part: n.part(), Exit: w.readExit(n)}
	if one := n.key("errorRef"); one.isSet() {
		handler.Errors = []Ref[Error]{w.errorRef(one)}
	} else {
		handler.Errors = each(n.key("errorRefs"), w.errorRef)
	}
	return handler
}

func readEventFilter(holder node) EventFilter {
	n := holder.key("eventDataFilter")
	return EventFilter{UseData: n.key("useData").flag(true), Data: n.key("data").text(), ToStateData: n.key("toStateData").text()}
}

func (w *Workflow) readOnEvent(n node) *OnEvent {
	return &OnEvent{
		Part:    n.part(),
		Events:  each(n.key("eventRefs"), w.eventRef),
		Filter:  readEventFilter(n),
		Actions: each(n.key("actions"), w.readAction),
	}
}

func (w *Workflow) readBranch(n node) *Branch {
	return &Branch{Part: n.part(), Name: n.key("name").text(), Actions: each(n.key("actions"), w.readAction)}
}

func (w *Workflow) readDataCondition(n node) *DataCondition {
	return &DataCondition{
		Part:      n.part(),
		Exit:      w.readExit(n),
		Name:      n.key("name").text(),
		Condition: n.key("condition").text(),
		Metadata:  n.key("metadata").data(),
	}
}

func (w *Workflow) readEventCondition(n node) *EventCondition {
	return &EventCondition{
		Part:     n.part(),
		Exit:     w.readExit(n),
		Event:    w.eventRef(n.key("eventRef")),
		Filter:   readEventFilter(n),
		Metadata: n.key("metadata").data(),
	}
}

func (w *Workflow) readDefaultCondition(n node) *DefaultCondition {
	n, transition := n.expand("transition")
	return &DefaultCondition{Part: n.part(), Exit: Exit{optional(transition, w.readTransition), optional(n.key("end"), w.readEnd)}}
}

func (w *Workflow) readAction(n node) *Action {
	filter, sleep := n.key("actionDataFilter"), n.key("sleep")
	_, subFlow := n.key("subFlowRef").expand("workflowId")
	return &Action{
		Part:          n.part(),
		Name:          n.key("name").text(),
		Condition:     n.key("condition").text(),
		SleepBefore:   sleep.key("before").text(),
		SleepAfter:    sleep.key("after").text(),
		Call:          optional(n.key("functionRef"), w.readCall),
		Produce:       optional(n.key("eventRef"), func(n node) *ProducedEvent { return w.readProducedEvent(n, "triggerEventRef") }),
		SubFlow:       subFlow.text(),
		FromStateData: filter.key("fromStateData").text(),
		Results:       filter.key("results").text(),
		ToStateData:   filter.key("toStateData").text(),
		UseResults:    filter.key("useResults").flag(true),
	}
}

func (w *Workflow) readCall(n node) *Call {
	n, name := n.expand("refName")
	return &Call{Part: n.part(), Function: refer(name, w.functions), Arguments: n.key("arguments").data()}
}
