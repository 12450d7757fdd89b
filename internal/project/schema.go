package project

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
)

// schema is the top level of a JSON Schema, as the class that is generated from it.
type schema struct {
	// kind is its type, or "" if it has none or several.
	kind     string
	fields   map[string]value
	required []string
	items    value
	// open says that it takes any field, or may.
	open bool
}

func readSchema(v value) *schema {
	s := &schema{fields: map[string]value{}}
	s.merge(v, true, map[*document.Node]bool{})
	if s.kind == "" && len(s.fields) > 0 && !s.open {
		s.kind = "object"
	}
	s.open = s.open || len(s.fields) == 0 || s.kind != "object"
	return s
}

// merge adds a schema's fields. Unless it always applies, it is one of several alternatives.
func (s *schema) merge(v value, always bool, seen map[*document.Node]bool) {
	if v.Ref() != "" {
		s.addFields(v) // OpenAPI 3.1 allows them beside a $ref
	}
	v = v.resolved()
	if seen[v.Node] {
		return
	}
	seen[v.Node] = true
	s.addFields(v)
	isAlternativeWithoutFields := !always && v.Get("properties") == nil && v.Get("allOf") == nil
	s.open = s.open || takesUnlistedFields(v) || isAlternativeWithoutFields
	if always {
		if kind := typeOf(v); kind != "" {
			s.kind = kind
		}
		if v.Get("items") != nil {
			s.items = v.get("items")
		}
		for _, name := range v.Get("required").Items() {
			s.required = append(s.required, name.Text())
		}
	}
	for _, keyword := range []string{"allOf", "oneOf", "anyOf"} {
		for _, part := range v.Get(keyword).Items() {
			s.merge(value{v.file, part}, always && keyword == "allOf", seen)
		}
	}
}

// takesUnlistedFields is also true of a schema that cannot be read.
func takesUnlistedFields(v value) bool {
	additional := v.Get("additionalProperties")
	return v.Node == nil || additional != nil && additional.Text() != "false" || v.Get("patternProperties") != nil || v.Get("discriminator") != nil
}

func (s *schema) addFields(v value) {
	for _, field := range v.Get("properties").Items() {
		if _, repeated := s.fields[field.Key()]; repeated {
			s.fields[field.Key()] = value{} // which of its schemas counts is up to the code generator
		} else {
			s.fields[field.Key()] = value{v.file, field}
		}
	}
}

// typeOf also reads OpenAPI 3.1's [string, "null"].
func typeOf(v value) string {
	types := slices.DeleteFunc(v.Get("type").Items(), func(item *document.Node) bool { return item.Text() == "null" })
	if len(types) == 1 {
		return types[0].Text()
	}
	return v.Get("type").Text()
}

// needs reports whether a request must have a field.
func (s *schema) needs(name string) bool {
	field := s.fields[name]
	isSupplied := func(v value) bool { return v.Get("readOnly").IsTrue() || v.Get("default") != nil }
	return field.Node != nil && !isSupplied(field) && !isSupplied(field.resolved())
}

func (s *schema) has(field string) bool {
	_, found := s.fields[field]
	return found
}
