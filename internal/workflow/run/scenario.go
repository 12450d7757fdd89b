package run

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// scenario is the world around a workflow.
type scenario struct {
	input any
	// variables are the keys that a request has beside workflowdata.
	variables map[string]any
	outcomes  map[string][]outcome
	events    []*event
	// workflows holds the main workflow and the sub-flows by id.
	workflows           map[string]*model.Workflow
	properties, headers map[string]any
}

// outcome is how one call ends.
type outcome struct {
	path           tree.Path
	result         any
	error, message string
	headers        map[string]any
}

// event is an event that arrives.
type event struct {
	path       tree.Path
	eventType  string
	data       any
	attributes map[string]any
	// after is the time since the event before it, or nil if it comes as soon as it is awaited.
	after *time.Duration
}

func (e *event) String() string { return fmt.Sprintf("%s, of type %q,", e.path, e.eventType) }

// scenarioReader collects all mistakes in a scenario. None of them quotes a value that may be secret.
type scenarioReader struct{ findings []finding.Finding }

// readScenario reads a scenario for a workflow, which is nil if it could not be loaded.
func readScenario(value any, main *model.Workflow) (*scenario, []finding.Finding) {
	var r scenarioReader
	path := tree.PathOf("scenario")
	root := r.object(value, path, "input", "functions", "events", "subflows", "properties", "headers")
	s := &scenario{
		outcomes:   map[string][]outcome{},
		workflows:  map[string]*model.Workflow{},
		properties: r.texts(root["properties"], path.Key("properties")),
		headers:    r.texts(root["headers"], path.Key("headers")),
	}
	s.input, s.variables = splitRequest(root["input"])
	for i, item := range r.list(root["events"], path.Key("events")) {
		s.events = append(s.events, r.event(item, path.Key("events").Index(i)))
	}

	isComplete := main != nil
	if isComplete {
		s.workflows[main.ID.Value] = main
	}
	for i, flow := range r.list(root["subflows"], path.Key("subflows")) {
		isComplete = r.subflow(flow, path.Key("subflows").Index(i), s.workflows) && isComplete
	}

	functions, names := r.object(root["functions"], path.Key("functions")), functionNames(s.workflows)
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		path := path.Key("functions").Key(name)
		if _, exists := slices.BinarySearch(names, name); isComplete && !exists {
			r.refuse(path, "is not a function of the workflow or its sub-flows.%s", tree.Suggest(name, names))
		}
		for i, item := range r.list(functions[name], path) {
			s.outcomes[name] = append(s.outcomes[name], r.outcome(item, path.Index(i)))
		}
	}
	return s, r.findings
}

// splitRequest reads the body of a request that starts a workflow, in which the data may stand under workflowdata.
func splitRequest(body any) (data any, variables map[string]any) {
	if data = tree.Get(body, "workflowdata"); data != nil {
		return data, tree.With(body.(map[string]any), nil, "workflowdata")
	}
	if body == nil {
		return map[string]any{}, nil
	}
	return body, nil
}

// functionNames returns, sorted, the functions that workflows define or call.
func functionNames(workflows map[string]*model.Workflow) []string {
	var names []string
	for _, w := range workflows {
		for _, function := range w.Functions {
			names = append(names, function.Name.Value)
		}
		for _, state := range w.States {
			for action := range state.AllActions() {
				if action.Call != nil && action.Call.Function.Target == nil {
					names = append(names, action.Call.Function.Value)
				}
			}
		}
	}
	slices.Sort(names)
	return names
}

func (r *scenarioReader) subflow(flow any, path tree.Path, workflows map[string]*model.Workflow) (isLoaded bool) {
	subflow, findings := load(flow, path, check.SubFlow)
	r.findings = append(r.findings, findings...)
	switch {
	case subflow == nil:
		return false
	case subflow.ID.Value == "":
		r.refuse(path, "has no id, which is what a subFlowRef names.")
	case workflows[subflow.ID.Value] != nil:
		r.refuse(path, "has the id %q, which another workflow has too.", subflow.ID.Value)
	default:
		workflows[subflow.ID.Value] = subflow
		return true
	}
	return false
}

func (r *scenarioReader) outcome(value any, path tree.Path) outcome {
	object := r.object(value, path, "result", "error", "message", "headers")
	o := outcome{
		path:    path,
		result:  object["result"],
		error:   r.text(object["error"], path.Key("error")),
		message: r.text(object["message"], path.Key("message")),
		headers: r.texts(object["headers"], path.Key("headers")),
	}
	if o.error == "" && (object["error"] == "" || o.message != "") {
		r.refuse(path, `needs an error, such as "503" or "java.net.ConnectException".`)
	}
	return o
}

func (r *scenarioReader) event(value any, path tree.Path) *event {
	before := len(r.findings)
	object := r.object(value, path, "type", "data", "attributes", "after")
	e := &event{
		path:       path,
		eventType:  r.text(object["type"], path.Key("type")),
		data:       object["data"],
		attributes: r.texts(object["attributes"], path.Key("attributes")),
	}
	if e.eventType == "" && len(r.findings) == before {
		r.refuse(path, "has no type.")
	}
	if object["after"] != nil {
		after, isDuration := model.ParseDuration(r.text(object["after"], path.Key("after")))
		e.after = &after
		if !isDuration {
			r.refuse(path.Key("after"), `is not a duration such as "PT5M" or "P2D".`)
		}
	}
	return e
}

func (r *scenarioReader) refuse(path tree.Path, format string, arguments ...any) {
	r.findings = append(r.findings, finding.ErrorAt(path, fmt.Sprintf(format, arguments...)))
}

// object reads an object that may have only certain keys, or any if none is given.
func (r *scenarioReader) object(value any, path tree.Path, keys ...string) map[string]any {
	object, isObject := value.(map[string]any)
	if value != nil && !isObject {
		r.refuse(path, "is %s, but must be an object.", tree.Describe(value))
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if len(keys) > 0 && !slices.Contains(keys, key) {
			r.refuse(path.Key(key), "is not one of %s.%s", strings.Join(keys, ", "), tree.Suggest(key, keys))
		}
	}
	return object
}

func (r *scenarioReader) list(value any, path tree.Path) []any {
	list, isList := value.([]any)
	if value != nil && !isList {
		r.refuse(path, "is %s, but must be a list. Put [ ] around it.", tree.Describe(value))
	}
	return list
}

// text reads a string, for which a number or a boolean may stand.
func (r *scenarioReader) text(value any, path tree.Path) string {
	switch value.(type) {
	case nil:
	case []any, map[string]any:
		r.refuse(path, "is %s, but must be a string.", tree.Describe(value))
	default:
		return fmt.Sprint(value)
	}
	return ""
}

// texts reads an object of strings.
func (r *scenarioReader) texts(value any, path tree.Path) map[string]any {
	object, texts := r.object(value, path), map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if object[key] != nil {
			texts[key] = r.text(object[key], path.Key(key))
		}
	}
	return texts
}
