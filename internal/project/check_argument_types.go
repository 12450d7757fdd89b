package project

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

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
		if c.flow.model.Language.Value == model.JQ {
			return c.evaluatedType(argument)
		}
	}
	return ""
}

// evaluatedType returns the type that the runtime makes of a string, or "" if that shows only at run time.
func (c *argumentCheck) evaluatedType(text string) string {
	code := model.Unwrap(text)
	if code == "" || strings.HasPrefix(code, "fn:") {
		return ""
	}
	var constant any
	if json.Unmarshal([]byte(code), &constant) == nil {
		switch constant := constant.(type) {
		case string:
			return "string"
		case float64:
			return c.literalType(tree.Number(constant))
		}
		return c.literalType(constant)
	}
	if model.IsWrapped(text) || strings.ContainsAny(code, `$|()[]{}"`) || code[0] == '.' {
		return "" // If it is not valid jq, it has a finding of its own.
	}
	if expression, err := jq.Parse(code); err != nil || len(expression.Missing) > 0 {
		return "string"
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

// checkInside checks the items of a list, or the fields of an object.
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
			"is dropped: the body of %s has no such field.%s", c.id, tree.Suggest(name, absent(names, object)))
	}
}
