// Package grammar is the table of keys, types, short forms and defaults of Serverless
// Workflow 0.8, as the operator's Go types have them. Tests hold it to those types and to the CRD.
package grammar

import (
	"math"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// Kind is the type of value that a shape takes.
type Kind uint8

// The kinds of shape.
const (
	Text    Kind = iota
	Version      // text, or a number that stands for it
	Flag
	Count // a 32-bit integer, or text
	List
	Object
	Data    // an object of the author's own
	AnyData // anything of the author's own, of which the operator takes only an object
	Payload // an object, a list or a string of the author's own
	TextMap // an object of strings
	Opaque  // anything
)

// Shape describes what may stand at one place in a workflow.
type Shape struct {
	Kind Kind
	Enum []string
	// Hint says what to write in place of a value of the wrong type.
	Hint string

	Item     *Shape
	NonEmpty bool

	Fields []Field
	// Short is the field that a lone string or boolean stands for.
	Short string
	// Closed says that the CRD spells this object out, so it holds no short form and no other key.
	Closed bool
	// Selector is the field whose value picks one of the Variants.
	Selector string
	Variants map[string]*Shape
}

// Trait is a set of facts about a field.
type Trait uint16

// The traits of a field.
const (
	Required      Trait = 1 << iota
	AlwaysWritten       // the operator writes it back even when the author did not set it
	LosesFalse          // the operator's write-back drops false, and the default is true
	FileOnly            // it belongs to the workflow's file and has no place in spec.flow
	Includable          // the language allows a file name or URL here, and the operator does not
	Common              // every variant of the object has it
	Ignored             // the runtime reads it and does nothing with it
	Unstorable          // no value suits both the CRD and the operator
)

// Field is a key of an object.
type Field struct {
	Name  string
	Shape *Shape
	// Default is nil where the default is the type's zero value.
	Default any
	traits  Trait
}

// Is reports whether the field has the trait.
func (f *Field) Is(trait Trait) bool {
	return f.traits&trait != 0
}

// Field returns the field of a name, or nil.
func (s *Shape) Field(name string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return &s.Fields[i]
		}
	}
	return nil
}

// Keys returns the names of the fields.
func (s *Shape) Keys() []string {
	keys := make([]string, len(s.Fields))
	for i := range s.Fields {
		keys[i] = s.Fields[i].Name
	}
	return keys
}

// Variant returns the shape that an object selects, as a state does by its type.
// If it selects none, the result is s, which has the fields of all variants.
func (s *Shape) Variant(object map[string]any) *Shape {
	if s.Selector == "" {
		return s
	}
	selected := object[s.Selector]
	if selected == nil {
		selected = s.Field(s.Selector).Default
	}
	if name, ok := selected.(string); ok && s.Variants[name] != nil {
		return s.Variants[name]
	}
	return s
}

// IsShort reports whether value is the short form of an object of this shape.
func (s *Shape) IsShort(value any) bool {
	switch value.(type) {
	case bool:
		return s == End
	case string:
		return s.Short != "" && s != End
	}
	return false
}

// Long returns value as an object, if it is one or the short form of one.
func (s *Shape) Long(value any) (map[string]any, bool) {
	if s.IsShort(value) {
		return map[string]any{s.Short: value}, true
	}
	object, ok := value.(map[string]any)
	return object, ok
}

// Unquote returns the boolean that "true" or "false" stands for where the shape takes one, and any other value as it is.
func (s *Shape) Unquote(value any) any {
	if s.Kind == Flag || s == End {
		if flag, ok := model.Boolean(value); ok {
			return flag
		}
	}
	return value
}

// Accepts reports whether the value is of the shape's type. It does not look inside.
func (s *Shape) Accepts(value any) bool {
	if s.Kind == Opaque || s.Kind == AnyData {
		return true
	}
	switch value := value.(type) {
	case string:
		return s.Kind == Text || s.Kind == Version || s.Kind == Count || s.Kind == Payload || s.IsShort(value)
	case bool:
		return s.Kind == Flag || s.IsShort(value)
	case int64:
		return s.Kind == Version || s.Kind == Count && math.MinInt32 <= value && value <= math.MaxInt32
	case float64:
		return s.Kind == Version
	case []any:
		return s.Kind == List || s.Kind == Payload
	case map[string]any:
		return s.Kind == Object || s.Kind == Data || s.Kind == Payload || s.Kind == TextMap
	}
	return false
}

// TakesAsText reports whether the value is a number or a boolean where the shape wants free
// text, as in `code: 404`. The runtime reads that as text, and the operator does not.
func (s *Shape) TakesAsText(value any) bool {
	switch value.(type) {
	case bool, int64, float64:
		return s.Kind == Text && s.Enum == nil
	}
	return false
}

// Allows reports whether text is one of the shape's values, if it lists them.
func (s *Shape) Allows(text string) bool {
	return s.Enum == nil || slices.Contains(s.Enum, text)
}
