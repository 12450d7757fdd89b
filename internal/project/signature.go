package project

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
)

// parameter is a path, query, header or cookie parameter, or a form field of Swagger 2.
type parameter struct {
	name, in string
	required bool
	schema   value
}

// signature is what an operation takes.
type signature struct {
	parameters []parameter
	// body is nil if there is none.
	body         *schema
	bodyRequired bool
	// partial says that it has parameters behind a $ref that leads to a URL, or nowhere.
	partial bool
}

func (o *operation) signature() signature {
	var s signature
	for _, list := range []value{o.get("parameters"), o.item.get("parameters")} {
		for _, item := range list.Items() {
			s.add(value{list.file, item}.resolved(), o.template)
		}
	}
	if o.Get("requestBody") != nil {
		body := o.get("requestBody").resolved()
		s.body, s.bodyRequired = &schema{open: true}, body.Get("required").IsTrue()
		// The code generator takes the first media type.
		if media := body.Get("content").Keys(); len(media) > 0 {
			s.body = readSchema(body.get("content", media[0], "schema"))
		}
	}
	return s
}

func (s *signature) add(v value, template string) {
	p := parameter{name: v.Get("name").Text(), in: v.Get("in").Text(), schema: v.get("schema")}
	if p.schema.Node == nil {
		p.schema = v // Swagger 2 has the type on the parameter itself
	}
	switch {
	case v.Node == nil:
		s.partial = true
	case p.in == "body":
		s.body, s.bodyRequired = readSchema(p.schema), v.Get("required").IsTrue()
	case s.parameter(p.name) == nil:
		// OpenAPI has a client set these headers by itself, whatever a parameter says.
		isOwnHeader := p.in == "header" && slices.Contains([]string{"accept", "authorization", "content-type"}, strings.ToLower(p.name))
		p.required = v.Get("required").IsTrue() && !isOwnHeader && p.schema.resolved().Get("default") == nil
		if p.in == "path" {
			p.required = strings.Contains(template, "{"+p.name+"}")
		}
		s.parameters = append(s.parameters, p)
	}
}

func (s *signature) parameter(name string) *parameter {
	if i := slices.IndexFunc(s.parameters, func(p parameter) bool { return p.name == name }); i >= 0 {
		return &s.parameters[i]
	}
	return nil
}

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
	if v = v.resolved(); seen[v.Node] {
		return
	}
	seen[v.Node] = true
	s.addFields(v)
	additional := v.Get("additionalProperties")
	s.open = s.open || v.Node == nil || additional != nil && additional.Text() != "false" ||
		v.Get("patternProperties") != nil || v.Get("discriminator") != nil ||
		!always && v.Get("properties") == nil && v.Get("allOf") == nil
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
