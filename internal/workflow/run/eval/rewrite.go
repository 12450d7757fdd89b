package eval

import (
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
)

// rewrite returns a query that does on gojq what the expression does on the runtime.
func rewrite(expression *jq.Expression) *gojq.Query {
	expression.Visit(jq.Visitor{Query: regroup, Term: expandShorthand})
	var r rewriter
	expression.Visit(jq.Visitor{Query: r.operator, Term: r.term, Text: interpolate})
	return &gojq.Query{FuncDefs: r.definitions, Term: group(expression.Query)}
}

// regroup applies the runtime's precedence, in which `a or b and c` is `(a or b) and c`,
// and `.a = .b // 1` is `.a = (.b // 1)`.
func regroup(q *gojq.Query) {
	switch {
	case q.Op == gojq.OpOr && q.Right.Op == gojq.OpAnd:
		left := &gojq.Query{Left: q.Left, Op: gojq.OpOr, Right: q.Right.Left}
		regroup(left)
		q.Left, q.Op, q.Right = left, gojq.OpAnd, q.Right.Right
	case q.Op == gojq.OpAlt && isAssignment(q.Left.Op):
		right := &gojq.Query{Left: q.Left.Right, Op: gojq.OpAlt, Right: q.Right}
		q.Left, q.Op, q.Right = q.Left.Left, q.Left.Op, right
	}
}

func isAssignment(op gojq.Operator) bool {
	return gojq.OpAssign <= op && op <= gojq.OpUpdateAlt
}

// expandShorthand writes {$x} as {x: $x}, and @uri "\(.x)" as "\(.x | @uri)".
func expandShorthand(t *gojq.Term, _ bool) {
	switch {
	case t.Object != nil:
		for _, entry := range t.Object.KeyVals {
			if key, isVariable := strings.CutPrefix(entry.Key, "$"); isVariable && entry.Val == nil {
				entry.Key, entry.Val = key, call(entry.Key)
			}
		}
	case t.Format != "" && t.Str != nil:
		eachInterpolation(t.Str, &gojq.Term{Type: gojq.TermTypeFormat, Format: t.Format})
		t.Type, t.Format = gojq.TermTypeString, ""
	}
}

// interpolate has each \(.x) of a string written as the runtime writes it.
func interpolate(s *gojq.String) { eachInterpolation(s, call("_interpolate").Term) }

func eachInterpolation(s *gojq.String, filter *gojq.Term) {
	for i, part := range s.Queries {
		if part.Term.Str == nil {
			s.Queries[i] = &gojq.Query{Term: group(pipe(part, &gojq.Query{Term: new(*filter)}))}
		}
	}
}

// rewriter collects the definitions that the rewritten calls need.
type rewriter struct{ definitions []*gojq.FuncDef }

// callDefinition returns a call to one of the definitions in builtins.go.
func (r *rewriter) callDefinition(definition *gojq.FuncDef, arguments ...*gojq.Query) *gojq.Query {
	if !slices.Contains(r.definitions, definition) {
		r.definitions = append(r.definitions, definition)
	}
	return call(definition.Name, arguments...)
}

// operator replaces an operator that computes or assigns with a call.
func (r *rewriter) operator(q *gojq.Query) {
	var replacement *gojq.Query
	switch q.Op {
	case 0, gojq.OpPipe, gojq.OpComma, gojq.OpAnd, gojq.OpOr, gojq.OpAlt:
		return
	case gojq.OpAssign:
		replacement = r.callDefinition(definitionOf("=/2"), q.Left, q.Right)
	case gojq.OpModify:
		replacement = r.callDefinition(definitionOf("|=/2"), q.Left, q.Right)
	default:
		if symbol := q.Op.String(); isAssignment(q.Op) {
			replacement = r.callDefinition(definitionOf("op=/3"), q.Left, literal(strings.TrimSuffix(symbol, "=")), q.Right)
		} else {
			replacement = call("_operate", literal(symbol), q.Left, q.Right)
		}
	}
	*q = gojq.Query{FuncDefs: q.FuncDefs, Term: replacement.Term}
}

// term replaces a call, a format or a variable with what stands for it, and adds the checks of cost.
func (r *rewriter) term(t *gojq.Term, isBound bool) {
	head, suffixes := &gojq.Query{Term: new(*t)}, t.SuffixList
	head.Term.SuffixList = nil
	switch {
	case isBound:
	case t.Type == gojq.TermTypeIndex:
		head.Term = &gojq.Term{Type: gojq.TermTypeIdentity}
		suffixes = slices.Insert(suffixes, 0, &gojq.Suffix{Index: t.Index})
	case t.Type == gojq.TermTypeRecurse:
		head = r.callDefinition(definitionOf("../0"))
	case t.Object != nil:
		for _, entry := range t.Object.KeyVals {
			if entry.KeyQuery != nil {
				entry.KeyQuery = pipe(entry.KeyQuery, call("_key"))
			}
		}
		head.Term = group(pipe(&gojq.Query{Term: head.Term}, call("_touch")))
	case t.Format != "":
		head = r.builtin(t.Format)
	case t.Unary != nil:
		head = call("_operate", literal("-"), &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeNumber, Number: "0"}}, &gojq.Query{Term: t.Unary.Term})
	case t.Func != nil && strings.HasPrefix(t.Func.Name, "$"):
		head, suffixes = variable(t.Func.Name, suffixes)
	case t.Func != nil:
		head = r.builtin(t.Func.Name, t.Func.Args...)
	}
	*t = *withSuffixes(head.Term, suffixes)
}

// withSuffixes returns a term with its suffixes, and a check of the value before each that needs one.
func withSuffixes(t *gojq.Term, suffixes []*gojq.Suffix) *gojq.Term {
	for i, suffix := range suffixes {
		switch index := suffix.Index; {
		case suffix.Iter:
			t = group(pipe(&gojq.Query{Term: t}, call("_weigh_items")))
		case index != nil && index.IsSlice:
			t = group(pipe(&gojq.Query{Term: t}, call("_touch")))
		case index != nil && index.Start != nil:
			index.Start = pipe(index.Start, call("_key"))
			check := call("_refuse_string")
			if i+1 < len(suffixes) && suffixes[i+1].Optional {
				check.Term.SuffixList = []*gojq.Suffix{{Optional: true}}
			}
			t = group(pipe(&gojq.Query{Term: t}, check))
		}
		t.SuffixList = append(t.SuffixList, suffix)
	}
	return t
}

// variable returns what reads a variable that the expression does not bind, and the suffixes that
// are left. $SECRET and $WORKFLOW are no plain objects: they answer for the keys that are asked of them.
func variable(name string, suffixes []*gojq.Suffix) (*gojq.Query, []*gojq.Suffix) {
	const maxArguments = 30 // of a function of gojq
	var keys []*gojq.Query
	for _, suffix := range suffixes[:min(len(suffixes), maxArguments)] {
		key := keyOf(suffix.Index)
		if key == nil {
			break
		}
		keys = append(keys, key)
	}
	switch {
	case name == jq.Secrets && len(keys) > 0:
		return call("_property", keys...), suffixes[len(keys):]
	case name == jq.Workflow && len(keys) > 0:
		return call("_workflow_key", keys[0]), suffixes[1:]
	}
	return call("_variable", literal(name)), suffixes
}

// keyOf returns the key in .key, ."key" or .[key], and nil for any other suffix.
func keyOf(index *gojq.Index) *gojq.Query {
	switch {
	case index == nil || index.IsSlice:
		return nil
	case index.Start != nil:
		return index.Start
	case index.Str != nil:
		return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeString, Str: index.Str}}
	}
	return literal(index.Name)
}

func call(name string, arguments ...*gojq.Query) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: name, Args: arguments}}}
}

func literal(text string) *gojq.Query {
	return &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeString, Str: &gojq.String{Str: text}}}
}

func pipe(left, right *gojq.Query) *gojq.Query {
	return &gojq.Query{Left: left, Op: gojq.OpPipe, Right: right}
}

func group(q *gojq.Query) *gojq.Term { return &gojq.Term{Type: gojq.TermTypeQuery, Query: q} }
