package workflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// Check returns every error and warning, in the order of the workflow. Unknown
// values are skipped. An empty resourceName skips the check of the id.
func (d *Document) Check(resourceName string) []finding.Finding {
	if d.root == nil {
		return nil
	}
	c := &checker{resourceName: resourceName, usesJQ: d.usesJQ()}
	if d.file != nil {
		c.lines = d.file.Lines()
	}
	c.object(&place{step: source.Step{Index: -1}}, workflowShape, d.root)
	c.checkExpressions()
	c.checkReferences()
	c.checkGraph()
	return c.findings()
}

// checker walks a workflow once, and keeps for later what needs the whole of it.
type checker struct {
	resourceName string
	usesJQ       bool
	lines        *source.Lines // nil unless the workflow is text

	places      int
	remarks     []*remark
	catalogs    [catalogCount]catalog
	references  []reference
	expressions []expressionUse
	states      []*state
	entry       state // leads to the states in which a run can begin
	hasStart    bool
	suggester   suggester
}

func (c *checker) child(parent *place, step source.Step) *place {
	c.places++
	child := *parent
	child.parent, child.step, child.order = parent, step, c.places
	return &child
}

func (c *checker) key(parent *place, key string) *place {
	return c.child(parent, source.Step{Key: key, Index: -1})
}

func (c *checker) value(at *place, s *shape, value any) {
	if tree.IsUnknown(value) {
		c.unreadable(at, s)
		return
	}
	if !s.accepts(value) {
		c.wrongType(at, s, value)
		c.unreadable(at, s)
		return
	}
	switch s.kind {
	case textKind:
		text, _ := value.(string)
		c.text(at, s, text)
	case listKind:
		list, _ := value.([]any)
		c.list(at, s, list)
	case objectKind:
		if object, isLong := value.(map[string]any); isLong {
			c.object(at, s, object)
		} else {
			c.shortForm(at, s, value)
		}
	case textMapKind:
		object, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			c.attribute(c.key(at, key), object[key])
		}
	case dataKind, payloadKind:
		c.payload(at, s, value)
	default:
	}
}

// unreadable notes what can no longer be said for sure because a value is unknown or malformed.
func (c *checker) unreadable(at *place, s *shape) {
	c.catalogs[s.defines].incomplete = true
	if s.contains(func(s *shape) bool { return s.refers == stateCatalog || s == endShape }) {
		c.origin(at).unsure = true
	}
}

func (c *checker) shortForm(at *place, s *shape, value any) {
	if value == "" && s != inputSchemaShape {
		c.errorf(at, " is empty.")
		c.unreadable(at, s)
		return
	}
	c.value(at, s.field(s.short).shape, value)
}

func (c *checker) text(at *place, s *shape, text string) {
	c.checkJoin(at, text)
	switch {
	case s == stateShape.field("type").shape && retiredTypes[text] != "":
		c.errorf(at, " %s is from before version 0.8 of the language. Write %s.", quote(text), retiredTypes[text])
	case s.enum != nil && !slices.Contains(s.enum, text):
		c.errorf(at, "%s is not %s.%s", at.show(text), either(s.enum), c.suggester.didYouMean(text, s.enum))
	case text == "":
	case s.refers != noCatalog:
		c.references = append(c.references, reference{at: at, name: text, shape: s})
	default:
		c.checkSyntax(at, s.syntax, text)
	}
}

func (c *checker) list(at *place, s *shape, list []any) {
	if s.nonEmpty && !hasItems(list) {
		c.errorf(at, " is empty, and needs at least one item.")
		c.unreadable(at, s)
	}
	names := &c.catalogs[s.defines]
	if s.defines == noCatalog {
		names = &catalog{}
	}
	for i, item := range list {
		if item == nil {
			continue
		}
		itemAt := c.child(at, source.Step{Index: i})
		object, isObject := item.(map[string]any)
		if isObject && (s.defines != noCatalog || s == branchesShape) {
			c.define(names, c.object(itemAt, s.item, object))
			continue
		}
		names.incomplete = true
		c.value(itemAt, s.item, item)
		if name, ok := item.(string); ok && (s == secretsShape || s.item.refers != noCatalog) {
			c.listed(names, itemAt, name)
		}
	}
}

// hasItems reports whether a list has more than nulls, which mean "not set".
func hasItems(list []any) bool {
	return slices.ContainsFunc(list, func(item any) bool { return item != nil })
}

func (c *checker) object(at *place, declared *shape, object map[string]any) *members {
	if declared == stateShape {
		at.state = &state{at: at}
		c.states = append(c.states, at.state)
	}
	m := c.members(at, declared, object)
	if declared == stateShape {
		at.state.describe(m.values)
	}
	for i := range m.shape.fields {
		f := &m.shape.fields[i]
		value := m.values[f.name]
		if value == nil {
			if f.is(required) && !m.wrapped {
				c.missing(m, f)
			}
			continue
		}
		fieldAt := c.member(m, f.name)
		fieldAt.secret = at.secret || f.shape.defines == authCatalog
		fieldAt.joined = at.joined || declared == stateShape && f.is(shared)
		c.field(fieldAt, f, value)
	}
	c.checkRules(m, declared)
	return m
}

func (c *checker) missing(m *members, f *field) {
	r := c.errorf(m.at, " has no %s, which is required.", f.name)
	if f.shape.enum != nil {
		r.advice = "It is one of " + either(f.shape.enum) + "."
	}
	if m.shape == workflowShape && m.values["do"] != nil {
		r.advice = "This looks like version 1.0 of the Serverless Workflow language. SonataFlow runs version 0.8."
	}
	c.unreadable(m.at, f.shape)
}

func (c *checker) field(at *place, f *field, value any) {
	text, isText := value.(string)
	switch {
	case isText && f.is(external):
		c.external(at, f, text)
		c.unreadable(at, f.shape)
	case isText && f.is(required) && f.shape.kind == textKind && f.shape.enum == nil && strings.TrimSpace(text) == "":
		c.errorf(at, " is empty.")
		c.unreadable(at, f.shape)
	case f.shape == forbidden:
		c.forbidden(at, f, value)
	case f.shape == count && count.accepts(value):
		c.count(at, f, value)
	case value == false && f.is(fragile):
		c.warnf(at, " is false, which the operator turns into true when it rewrites the object.")
	default:
		c.value(at, f.shape, value)
	}
}
