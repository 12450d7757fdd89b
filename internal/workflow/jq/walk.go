package jq

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"
)

// Visitor is given each node of a syntax tree after the nodes inside it, and may replace its content.
type Visitor struct {
	Query func(*gojq.Query)
	// Term is also told whether the expression itself defines the function or variable that the term names.
	Term func(term *gojq.Term, isBound bool)
	Text func(*gojq.String)
}

// Visit walks the expression's syntax tree.
func (e *Expression) Visit(visitor Visitor) {
	walk := walker{Expression: &Expression{}, visit: visitor}
	walk.query(e.Query)
}

// walker collects what a syntax tree needs, and the first construct that the runtime cannot parse.
type walker struct {
	*Expression
	err   error
	visit Visitor
	// bound holds the functions and the variables that are in scope, the innermost last.
	bound []Signature
	count map[Signature]int
}

func (w *walker) bind(name string, arity int) {
	if w.count == nil {
		w.count = map[Signature]int{}
	}
	w.bound = append(w.bound, Signature{name, arity})
	w.count[Signature{name, arity}]++
}

// unbind ends the scope of all but the first names.
func (w *walker) unbind(keep int) {
	for _, name := range w.bound[keep:] {
		w.count[name]--
	}
	w.bound = w.bound[:keep]
}

func (w *walker) refuse(reason string) {
	if w.err == nil {
		w.err = errors.New(reason)
	}
}

func (w *walker) queries(queries ...*gojq.Query) {
	for _, query := range queries {
		w.query(query)
	}
}

func (w *walker) query(q *gojq.Query) {
	if q == nil {
		return
	}
	defer w.unbind(len(w.bound))
	for _, definition := range q.FuncDefs {
		w.bind(definition.Name, len(definition.Args))
		outside := len(w.bound)
		for _, parameter := range definition.Args {
			w.bind(parameter, 0)
			w.bind(strings.TrimPrefix(parameter, "$"), 0)
		}
		w.query(definition.Body)
		w.unbind(outside)
	}
	if q.Term != nil {
		w.term(q.Term)
	}
	w.query(q.Left)
	w.patterns(q.Patterns)
	w.query(q.Right)
	if w.visit.Query != nil {
		w.visit.Query(q)
	}
}

func (w *walker) patterns(alternatives []*gojq.Pattern) {
	if len(alternatives) > 1 {
		w.refuse("the runtime has no ?// operator")
	}
	for _, pattern := range alternatives {
		w.pattern(pattern)
	}
}

func (w *walker) pattern(p *gojq.Pattern) {
	if p == nil {
		return
	}
	w.bind(p.Name, 0)
	for _, item := range p.Array {
		w.pattern(item)
	}
	for _, entry := range p.Object {
		if strings.HasPrefix(entry.Key, "$") {
			w.bind(entry.Key, 0)
		}
		w.text(entry.KeyString)
		w.query(entry.KeyQuery)
		w.pattern(entry.Val)
	}
}

func (w *walker) term(t *gojq.Term) {
	w.index(t.Index)
	w.text(t.Str)
	w.query(t.Query)
	switch {
	case t.Func != nil:
		w.use(Signature{t.Func.Name, len(t.Func.Args)}, t.SuffixList)
		w.queries(t.Func.Args...)
	case t.Format != "":
		w.use(Signature{t.Format, 0}, nil)
	case t.Number != "":
		w.number(t.Number)
	case t.Object != nil:
		w.object(t.Object)
	case t.Array != nil:
		w.query(t.Array.Query)
	case t.Unary != nil:
		if t.Unary.Op == gojq.OpAdd {
			w.refuse("the runtime takes no + before a value")
		}
		w.term(t.Unary.Term)
	default:
		w.control(t)
	}
	for _, suffix := range t.SuffixList {
		w.index(suffix.Index)
	}
	if w.visit.Term != nil {
		w.visit.Term(t, t.Func != nil && w.count[Signature{t.Func.Name, len(t.Func.Args)}] > 0)
	}
}

func (w *walker) control(t *gojq.Term) {
	defer w.unbind(len(w.bound))
	switch {
	case t.If != nil:
		if t.If.Else == nil {
			w.refuse("the runtime needs an else in every if")
		}
		w.queries(t.If.Cond, t.If.Then, t.If.Else)
		for _, branch := range t.If.Elif {
			w.queries(branch.Cond, branch.Then)
		}
	case t.Try != nil:
		w.queries(t.Try.Body, t.Try.Catch)
	case t.Reduce != nil:
		w.queries(t.Reduce.Query, t.Reduce.Start)
		w.patterns(t.Reduce.Patterns)
		w.query(t.Reduce.Update)
	case t.Foreach != nil:
		w.queries(t.Foreach.Query, t.Foreach.Start)
		w.patterns(t.Foreach.Patterns)
		w.queries(t.Foreach.Update, t.Foreach.Extract)
	case t.Label != nil:
		w.query(t.Label.Body)
	}
}

// number refuses 007 and 1., which is why such arguments reach a function as text.
func (w *walker) number(text string) {
	hasLeadingZero := len(text) > 1 && text[0] == '0' && '0' <= text[1] && text[1] <= '9'
	if _, err := strconv.ParseInt(text, 10, 64); hasLeadingZero || strings.HasSuffix(text, ".") || errors.Is(err, strconv.ErrRange) && !strings.ContainsAny(text, ".eE") {
		w.refuse("the runtime takes no number with a leading zero or a final point, and no integer past 64 bits")
	}
}

func (w *walker) object(o *gojq.Object) {
	for _, entry := range o.KeyVals {
		if strings.HasPrefix(entry.Key, "$") {
			w.use(Signature{entry.Key, 0}, nil)
		}
		if goesOnAfterParentheses(entry.Val) {
			w.refuse("a value in an object that starts with ( must end at its ), so put parentheses around all of it")
		}
		w.text(entry.KeyString)
		w.queries(entry.KeyQuery, entry.Val)
	}
}

// goesOnAfterParentheses reports whether a query is like (.a) + 1 or (.a).b.
func goesOnAfterParentheses(q *gojq.Query) bool {
	first := q
	for first != nil && first.Left != nil {
		first = first.Left
	}
	return first != nil && first.Term != nil && first.Term.Type == gojq.TermTypeQuery && (first != q || len(first.Term.SuffixList) > 0)
}

func (w *walker) index(i *gojq.Index) {
	if i != nil {
		w.text(i.Str)
		w.queries(i.Start, i.End)
	}
}

func (w *walker) text(s *gojq.String) {
	if s == nil {
		return
	}
	w.queries(s.Queries...)
	if w.visit.Text != nil {
		w.visit.Text(s)
	}
}

// use notes a call, a format or a variable, and the suffixes that follow it.
func (w *walker) use(name Signature, suffixes []*gojq.Suffix) {
	const maxMissing = 32 // keeps the search for repeats short
	switch {
	case w.count[name] > 0:
	case strings.HasPrefix(name.Name, "$"):
		w.Variables = append(w.Variables, Variable{name.Name, constantKeys(suffixes)})
	case !name.IsBuiltIn() && len(w.Missing) < maxMissing && !slices.Contains(w.Missing, name):
		w.Missing = append(w.Missing, name)
	}
}

func constantKeys(suffixes []*gojq.Suffix) []string {
	var keys []string
	for _, suffix := range suffixes {
		key, isConstant := constantKey(suffix.Index)
		if !isConstant {
			break
		}
		keys = append(keys, key)
	}
	return keys
}

// constantKey returns the key in .key, ."key" or .["key"].
func constantKey(i *gojq.Index) (key string, found bool) {
	if i == nil || i.IsSlice {
		return "", false
	}
	text := i.Str
	if i.Start != nil && i.Start.Term != nil && i.Start.Term.Type == gojq.TermTypeString && len(i.Start.Term.SuffixList) == 0 {
		text = i.Start.Term.Str
	}
	if text != nil {
		return text.Str, len(text.Queries) == 0
	}
	return i.Name, i.Name != ""
}
