package project

import (
	"slices"
	"strings"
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
	// undeclared are the names in its path's template that are no parameters.
	undeclared []string
}

func (o *operation) signature() signature {
	var s signature
	for _, list := range []value{o.get("parameters"), o.item.get("parameters")} {
		for _, item := range list.Items() {
			s.add(value{list.file, item}.resolved(), o.template)
		}
	}
	for _, part := range strings.Split(o.template, "{")[1:] {
		if name, _, _ := strings.Cut(part, "}"); !s.partial && s.parameter(name) == nil {
			s.undeclared = append(s.undeclared, name)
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

// add takes a parameter of an operation with that path template. Of two with one name, the first counts.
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
