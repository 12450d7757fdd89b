package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// argumentCheck compares one call with its operation. The runtime gives each parameter the argument
// of exactly its name, and converts the other arguments to the class that is generated for the body.
type argumentCheck struct {
	flow *flow
	id   string
	signature
	arguments map[string]any
	// misplaced are the names that a finding has already traced to a misspelt or wrapped argument.
	misplaced map[string]bool
	findings  []finding.Finding
}

func checkArguments(f *flow, call *model.Call, b *binding) []finding.Finding {
	arguments, isObject := call.Arguments.Value.(map[string]any)
	if !isObject && call.Arguments.IsSet() {
		return nil // one expression gives them all
	}
	c := &argumentCheck{flow: f, id: b.id, signature: b.operation.signature(), arguments: arguments, misplaced: map[string]bool{}}
	sendsBody := false
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		at := call.Arguments.Path.Key(name)
		switch parameter := c.parameter(name); {
		case parameter != nil:
			c.checkParameter(at, arguments[name], parameter)
		case c.body != nil && c.body.has(name):
			sendsBody = true
			c.checkField(at, arguments[name], c.body.fields[name])
		case c.partial || c.body != nil && c.body.open || strings.Contains(b.operation.template, "{"+name+"}"):
			sendsBody = true
		default:
			c.reportDropped(at, name)
		}
	}
	c.checkRequired(call, sendsBody)
	return c.findings
}

func (s *schema) has(field string) bool {
	_, found := s.fields[field]
	return found
}

func (c *argumentCheck) warn(at tree.Path, name, detail, format string, args ...any) {
	c.findings = append(c.findings, warningAt(at, name, format, args...).WithDetail(detail))
}

// names returns all that the operation takes.
func (c *argumentCheck) names() []string {
	var names []string
	for _, parameter := range c.parameters {
		names = append(names, parameter.name)
	}
	if c.body != nil {
		names = append(names, slices.Sorted(maps.Keys(c.body.fields))...)
	}
	return names
}

func absent(names []string, given map[string]any) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := given[name]
		return found
	})
}

func (c *argumentCheck) reportDropped(at tree.Path, name string) {
	wrapped := tree.At[map[string]any](c.arguments, name)
	closest, isSlip := tree.Closest(name, absent(c.names(), c.arguments))
	if c.body != nil && (name == "body" || name == "requestBody" || !isSlip && slices.ContainsFunc(slices.Collect(maps.Keys(wrapped)), c.body.has)) {
		for field := range c.body.fields {
			c.misplaced[field] = true
		}
		c.warn(at, argumentUnderBody, "The fields of a request's body are arguments of their own, beside the parameters. Move them up one level.",
			"is dropped with all that is in it: the body of %s has no such field.", c.id)
		return
	}
	detail := "It takes no arguments."
	if names := c.names(); len(names) > 0 {
		detail = "It takes " + quoteAll(names) + "."
	}
	hint := ""
	if isSlip {
		c.misplaced[closest], hint = true, didYouMean(closest)
	}
	c.warn(at, argumentDropped, detail, "is dropped: %s has no such parameter or body field.%s", c.id, hint)
}

func (c *argumentCheck) checkRequired(call *model.Call, sendsBody bool) {
	at := call.Path
	if call.Arguments.IsSet() {
		at = call.Arguments.Path
	}
	var missing []string
	for _, parameter := range c.parameters {
		switch _, given := c.arguments[parameter.name]; {
		case given || !parameter.required:
		case parameter.in == "path":
			hint := ""
			others := slices.DeleteFunc(slices.Collect(maps.Keys(c.arguments)), func(name string) bool { return slices.Contains(c.names(), name) })
			if slip, found := tree.Closest(parameter.name, others); found {
				hint = fmt.Sprintf(" Is %q meant to be it?", slip)
			}
			c.findings = append(c.findings, errorAt(at, pathParameterMissing,
				"lacks %q, a path parameter of %s, so every call fails.%s", parameter.name, c.id, hint))
		default:
			missing = append(missing, parameter.name)
		}
	}
	// One argument may be the whole of an open body.
	if c.body != nil && !c.body.open && (c.bodyRequired || sendsBody) {
		for _, name := range absent(c.body.required, c.arguments) {
			if c.body.needs(name) && !slices.Contains(missing, name) {
				missing = append(missing, name)
			}
		}
	}
	if missing = slices.DeleteFunc(missing, func(name string) bool { return c.misplaced[name] }); len(missing) > 0 {
		c.warn(at, parameterMissing, "The request is sent all the same, and the service is likely to refuse it.", "lacks %s, which %s requires.", quoteAll(missing), c.id)
	}
}

var typeNames = map[string]string{
	"string": "a string", "integer": "a whole number", "number": "a number", "boolean": "a boolean", "array": "a list", "object": "an object",
}

// literalType returns the JSON Schema type that an argument has when the operation gets it, or ""
// if that shows only at run time. A string is evaluated if it is jq, so "5" is a number.
func (c *argumentCheck) literalType(argument any) string {
	switch argument := argument.(type) {
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		return "number"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	case string:
		code := model.Unwrap(argument)
		if c.flow.model.Language.Value != model.JQ || code == "" || strings.HasPrefix(code, "fn:") {
			return ""
		}
		var constant any
		if json.Unmarshal([]byte(code), &constant) == nil {
			if number, isNumber := constant.(float64); isNumber {
				return c.literalType(tree.Number(number))
			}
			if _, isText := constant.(string); isText {
				return "string"
			}
			return c.literalType(constant)
		}
		// What is meant as an expression and is none has a finding of its own.
		looksLikeCode := code != strings.TrimSpace(argument) || strings.ContainsAny(code, `$|()[]{}"`) || code[0] == '.'
		if expression, err := jq.Parse(code); !looksLikeCode && (err != nil || len(expression.Missing) > 0) {
			return "string"
		}
	}
	return ""
}

// checkParameter goes by the runtime's cast, which converts one kind of number to another and nothing else.
func (c *argumentCheck) checkParameter(at tree.Path, argument any, p *parameter) {
	wanted, got := readSchema(p.schema).kind, c.literalType(argument)
	if typeNames[wanted] == "" || wanted == "object" || got == "" || got == wanted || got == "integer" && wanted == "number" {
		return
	}
	outcome, detail := "the call fails", ""
	switch {
	case got == "number" && wanted == "integer":
		outcome = "the fraction is lost"
	case wanted == "string" && got != "array" && got != "object":
		detail = `The runtime evaluates every string as jq, so "5" is a number too. For text, write jq's own quotes inside: '"5"'`
	}
	c.warn(at, argumentType, detail, "is %s, but %s takes %s here, so %s.", typeNames[got], c.id, typeNames[wanted], outcome)
}

// checkField goes by Jackson's conversion, which turns any scalar into a string, and a string into what it spells.
func (c *argumentCheck) checkField(at tree.Path, argument any, field value) {
	wanted, got := readSchema(field), c.literalType(argument)
	if typeNames[wanted.kind] == "" || got == "" || wanted.kind == "object" && wanted.open {
		return
	}
	text, _ := argument.(string)
	text = strings.Trim(model.Unwrap(text), `"`)
	_, notANumber := strconv.ParseFloat(text, 64)
	_, spellsBoolean := model.Boolean(text)
	switch conversion := got + " to " + wanted.kind; {
	case got == wanted.kind:
		c.checkInside(at, argument, wanted)
	case slices.Contains([]string{"integer to number", "integer to boolean", "integer to string", "number to string", "boolean to string"}, conversion):
	case (conversion == "string to integer" || conversion == "string to number") && notANumber == nil:
	case conversion == "string to boolean" && spellsBoolean:
	case conversion == "number to integer":
		c.warn(at, argumentType, "", "is a number, but %s takes a whole number here, so the fraction is lost.", c.id)
	default:
		c.warn(at, argumentType, "", "is %s, but %s takes %s here, so the call fails.", typeNames[got], c.id, typeNames[wanted.kind])
	}
}

func (c *argumentCheck) checkInside(at tree.Path, argument any, wanted *schema) {
	for i, item := range tree.At[[]any](argument) {
		c.checkField(at.Index(i), item, wanted.items)
	}
	object := tree.At[map[string]any](argument)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if wanted.has(name) {
			c.checkField(at.Key(name), object[name], wanted.fields[name])
			continue
		}
		names := slices.Sorted(maps.Keys(wanted.fields))
		c.warn(at.Key(name), argumentDropped, "It takes "+quoteAll(names)+" here.",
			"is dropped: the body of %s has no such field.%s", c.id, suggest(name, absent(names, object)))
	}
}
