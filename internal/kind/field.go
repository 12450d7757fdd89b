package kind

import "strings"

// Type is an attribute's Terraform type.
type Type int

// The types of attribute. Closed structures are blocks and wide ones are dynamic, because
// Terraform silently discards a misspelt key in a nested attribute.
const (
	String Type = iota
	Bool
	Int
	StringList
	StringMap
	// JSON is a string that holds JSON, and JSONMap a map of them.
	JSON
	JSONMap
	// Dynamic is any value, with the keys that Kubernetes uses.
	Dynamic
	// Document is a dynamic value that the kind's own rules turn into its part of the object.
	Document
	Block
	Blocks
)

// Role says who gives an attribute its value.
type Role int

// The roles of an attribute.
const (
	Optional Role = iota
	Required
	// Defaulted is optional. When it is not set, the state holds its Default, or what the project has for it.
	Defaulted
	Computed
)

// Field is one attribute or block, and its place in the object.
type Field struct {
	Name string
	Type Type
	Role Role
	Doc  string
	// Managed adds to Doc what holds for the resource alone.
	Managed string
	// At is the chain of keys under the parent. The default is Name in camel case.
	At     []string
	Fields []Field
	// Default is sent when the attribute is null.
	Default any
	// Sensitive hides the value in Terraform's output.
	Sensitive bool
	// WriteOnly keeps the value out of plans and state.
	WriteOnly bool
	// Replaces marks a field that cannot change in place.
	Replaces bool
	// EntryKey marks a map that the object holds as a list of {name, EntryKey} entries.
	EntryKey string
	// ByName marks blocks that the object holds as a map, keyed by their name argument.
	ByName bool
}

// At returns its keys, for a Field's At.
func At(keys ...string) []string {
	return keys
}

// Keys returns the chain of keys under which the parent holds the field.
func (f *Field) Keys() []string {
	if f.At != nil {
		return f.At
	}
	words := strings.Split(f.Name, "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return []string{strings.Join(words, "")}
}
