package project

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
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
		case c.partial || c.body != nil && c.body.open || slices.Contains(c.undeclared, name):
			sendsBody = true
		default:
			c.reportDropped(at, name)
		}
	}
	c.checkRequired(call, sendsBody)
	return c.findings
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

// absent returns the names that are no keys of given.
func absent(names []string, given map[string]any) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := given[name]
		return found
	})
}

func (c *argumentCheck) reportDropped(at tree.Path, name string) {
	innerKeys := slices.Collect(maps.Keys(tree.At[map[string]any](c.arguments, name)))
	closest, isSlip := tree.Closest(name, absent(c.names(), c.arguments))
	if c.body != nil && (name == "body" || name == "requestBody" || !isSlip && slices.ContainsFunc(innerKeys, c.body.has)) {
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
		c.misplaced[closest], hint = true, tree.DidYouMean(closest)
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
			c.reportMissingInPath(at, parameter.name)
		default:
			missing = append(missing, parameter.name)
		}
	}
	for _, name := range absent(c.undeclared, c.arguments) {
		c.findings = append(c.findings, errorAt(at, pathParameterMissing,
			"has nothing for {%s} in the path of %s, which declares no such parameter, so every call fails.", name, c.id))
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

func (c *argumentCheck) reportMissingInPath(at tree.Path, parameter string) {
	known := c.names()
	dropped := slices.DeleteFunc(slices.Collect(maps.Keys(c.arguments)), func(name string) bool { return slices.Contains(known, name) })
	hint := ""
	if slip, found := tree.Closest(parameter, dropped); found {
		hint = fmt.Sprintf(" Is %q meant to be it?", slip)
	}
	c.findings = append(c.findings, errorAt(at, pathParameterMissing, "lacks %q, a path parameter of %s, so every call fails.%s", parameter, c.id, hint))
}
