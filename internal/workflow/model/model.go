// Package model holds a workflow as SonataFlow's Java runtime understands it: short forms
// expanded, quoted booleans read, defaults applied and references resolved. What the runtime
// ignores, such as retries and schedules, is not in it.
//
// Resolve accepts any tree. A value that is unknown until apply, or that has the wrong type,
// becomes a part whose Unknown is set. An unknown list becomes a list of one unknown item.
//
// A model shares its data with the tree that it came from, so its readers must not change it.
package model

import (
	"iter"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Part is what every piece of a workflow has.
type Part struct {
	// Path is where the author wrote it. For a short form, that is the lone value.
	Path tree.Path
	// Unknown says that it is set, or may be, to something that cannot be read.
	Unknown bool
}

// IsSet reports whether the author wrote the part, known or not.
func (p Part) IsSet() bool { return p.Path != nil }

// IsKnown reports whether the author wrote the part, and it can be read.
func (p Part) IsKnown() bool { return p.IsSet() && !p.Unknown }

// Text is a string. Like the runtime, it takes a number or a boolean for its text.
type Text struct {
	Part
	Value string
}

// Flag is a boolean. Value is the default unless the flag is known.
type Flag struct {
	Part
	Value bool
}

// Data is a tree of the author's own. It may hold tree.Unknown at any depth.
type Data struct {
	Part
	Value any
}

// Ref is a name, and the definition that has it. Target is nil if there is none.
type Ref[T any] struct {
	Text
	Target *T
}

// The values of Workflow.Language that the runtime has.
const (
	JQ       = "jq"
	JSONPath = "jsonpath"
)

// The values of Event.Kind.
const (
	Consumed = "consumed"
	Produced = "produced"
)

// Workflow is a whole workflow.
type Workflow struct {
	ID, Name Text
	// Language is expressionLang, and JQ by default.
	Language Text
	// Start leads to the first state if the author named none.
	Start      Ref[State]
	KeepActive Flag
	// Constants is an object, or the name of a JSON file.
	Constants Data
	Metadata  Data
	// Auth has the credentials with which the build fetches specifications.
	Auth Data
	// InputSchema names a JSON Schema by file or URL. An object here is an inline schema, which the runtime cannot read.
	InputSchema Data
	// These say that the runtime fails on data that does not match InputSchema, or OutputSchema.
	EnforcesInputSchema, EnforcesOutputSchema bool
	// Correlations holds, for each type of event, the sorted names of the attributes in its correlation.
	Correlations map[string][]string
	// ExecTimeout is timeouts.workflowExecTimeout.
	ExecTimeout *ExecTimeout
	// EventTimeout is the default for states. State.EventTimeout has it applied.
	EventTimeout Text

	// The definitions, in the order of the file.
	States    []*State
	Functions []*Function
	Events    []*Event
	Errors    []*Error

	// Extensions are the ids of all extensions. The next three fields come from those that the runtime has.
	Extensions   []Text
	OutputSchema Data
	// URIAliases maps an alias of workflow-uri-definitions to its URI.
	URIAliases map[string]Text
	// URIAliasFile names a JSON file that holds the aliases instead. It is unknown if they are.
	URIAliasFile Text

	states    map[string]*State
	functions map[string]*Function
	events    map[string]*Event
	errors    map[string]*Error
}

// State returns the first state of a name, or nil.
func (w *Workflow) State(name string) *State { return w.states[name] }

// Function returns the first function of a name, or nil.
func (w *Workflow) Function(name string) *Function { return w.functions[name] }

// AllActions yields the actions of all states.
func (w *Workflow) AllActions() iter.Seq[*Action] {
	var all []*Action
	for _, state := range w.States {
		all = slices.AppendSeq(all, state.AllActions())
	}
	return slices.Values(all)
}

// ExecTimeout limits a whole run.
type ExecTimeout struct {
	Part
	Duration Text
}

// Function is an entry of functions.
type Function struct {
	Part
	Name Text
	// Type is "rest" by default.
	Type      Text
	Operation Text
	Metadata  Data
}

// Event is an entry of events.
type Event struct {
	Part
	Name, Type, Source Text
	// Kind is Consumed by default.
	Kind     Text
	DataOnly Flag
	Metadata Data
}

// Error is an entry of errors.
type Error struct {
	Part
	Name, Code Text
}
