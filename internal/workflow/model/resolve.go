package model

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The ids of the extensions that the runtime has. It cannot read a workflow with any other.
const (
	URIDefinitions     = "workflow-uri-definitions"
	OutputSchema       = "workflow-output-schema"
	FunctionNamespaces = "workflow-function-namespaces"
)

// Resolve returns the model of a workflow file's tree, which may be tree.Unknown.
// Definitions that are given as a file name are unknown, so inline them first.
func Resolve(flow any) *Workflow {
	root := node{flow, tree.Path{}}
	timeouts := root.key("timeouts")
	w := &Workflow{
		ID:           root.key("id").text(),
		Name:         root.key("name").text(),
		Language:     root.key("expressionLang").textOr(JQ),
		KeepActive:   root.key("keepActive").flag(false),
		Constants:    root.key("constants").data(),
		Metadata:     root.key("metadata").data(),
		Auth:         root.key("auth").data(),
		ExecTimeout:  optional(timeouts.key("workflowExecTimeout"), readExecTimeout),
		EventTimeout: timeouts.key("eventTimeout").text(),
		Functions:    each(root.key("functions"), readFunction),
		Events:       each(root.key("events"), readEvent),
		Errors:       each(root.key("errors"), readError),
	}
	w.InputSchema, w.EnforcesInputSchema = readSchema(root.key("dataInputSchema"))
	w.Correlations = readCorrelations(root.key("events"))
	w.functions = byName(w.Functions, func(f *Function) Text { return f.Name })
	w.events = byName(w.Events, func(e *Event) Text { return e.Name })
	w.errors = byName(w.Errors, func(e *Error) Text { return e.Name })
	w.Extensions = each(root.key("extensions"), w.readExtension)
	w.readStates(root.key("states"))

	_, start := root.key("start").expand("stateName")
	w.Start = refer(start, w.states)
	if !root.key("start").isSet() && len(w.States) > 0 {
		w.Start.Value, w.Start.Target = w.States[0].Name.Value, w.States[0]
	}
	return w
}

// readStates names all states before it reads any, since they refer to each other.
func (w *Workflow) readStates(list node) {
	nodes := each(list, func(n node) node { return n })
	for _, n := range nodes {
		w.States = append(w.States, &State{Part: n.part(), Name: n.key("name").text(), Type: n.key("type").text()})
	}
	w.states = byName(w.States, func(s *State) Text { return s.Name })
	for i, n := range nodes {
		w.readState(w.States[i], n)
	}
}

func readSchema(n node) (location Data, isEnforced bool) {
	object, schema := n.expand("schema")
	return schema.data(), n.isSet() && object.key("failOnValidationErrors").flag(true).Value
}

// readCorrelations leaves out contextAttributeValue, which the runtime never compares.
func readCorrelations(events node) map[string][]string {
	correlations := map[string][]string{}
	for _, event := range each(events, func(n node) node { return n }) {
		names := each(event.key("correlation"), func(n node) string { return n.key("contextAttributeName").text().Value })
		if len(names) > 0 {
			slices.Sort(names)
			correlations[event.key("type").text().Value] = names
		}
	}
	return correlations
}

func readExecTimeout(n node) *ExecTimeout {
	n, duration := n.expand("duration")
	return &ExecTimeout{Part: n.part(), Duration: duration.text()}
}

func readFunction(n node) *Function {
	return &Function{
		Part:      n.part(),
		Name:      n.key("name").text(),
		Type:      n.key("type").textOr(RESTFunction),
		Operation: n.key("operation").text(),
		Metadata:  n.key("metadata").data(),
	}
}

func readEvent(n node) *Event {
	return &Event{
		Part:     n.part(),
		Name:     n.key("name").text(),
		Type:     n.key("type").text(),
		Source:   n.key("source").text(),
		Kind:     n.key("kind").textOr(Consumed),
		DataOnly: n.key("dataOnly").flag(true),
		Metadata: n.key("metadata").data(),
	}
}

func readError(n node) *Error {
	return &Error{Part: n.part(), Name: n.key("name").text(), Code: n.key("code").text()}
}

// readExtension returns the extension's id. Of two with one id, the first counts.
func (w *Workflow) readExtension(n node) Text {
	id := n.key("extensionid").text()
	switch {
	case id.Unknown:
		w.URIAliasFile = id
	case id.Value == OutputSchema && !w.OutputSchema.IsSet():
		w.OutputSchema, w.EnforcesOutputSchema = readSchema(n.key("outputSchema"))
	case id.Value == URIDefinitions && w.URIAliases == nil:
		definitions := n.key("definitions")
		aliases, isObject := definitions.value.(map[string]any)
		w.URIAliases = make(map[string]Text, len(aliases))
		for alias := range aliases {
			w.URIAliases[alias] = definitions.key(alias).text()
		}
		if !definitions.isSet() {
			w.URIAliasFile = n.key("uri").text()
		} else if !isObject {
			w.URIAliasFile = definitions.unknown().text()
		}
	}
	return id
}
