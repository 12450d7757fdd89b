// Package eval runs jq expressions as the runtime's jackson-jq does, within a budget.
//
// It runs them on gojq, after rewriting each syntax tree: what jackson-jq does differently, and
// what could take long in a single step of gojq, becomes a call to a function of this package.
package eval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// Scope is what an expression can read besides its input.
type Scope interface {
	// Variable returns a variable that the expression does not bind. The name includes the $.
	Variable(name string) (value any, found bool)
	// WorkflowKey returns a key of $WORKFLOW.
	WorkflowKey(key string) (value any, found bool)
	// Property returns what $SECRET has for the name of a property.
	Property(name string) any
	Now() time.Time
}

// Evaluator runs the expressions of one run.
type Evaluator struct {
	budget   *limit.Budget
	programs map[string]*Program
	options  []gojq.CompilerOption
	uuids    int

	// Of the expression that is running.
	scope Scope
	steps int
}

// New returns an evaluator that spends from a budget.
func New(budget *limit.Budget) *Evaluator {
	return &Evaluator{budget: budget, programs: map[string]*Program{}}
}

// Program is a compiled expression.
type Program struct {
	// Invalid is why the runtime does not take the text for an expression, or nil if it does.
	Invalid error
	// CallsMissing says that it calls a function that does not exist, as most prose does.
	CallsMissing bool

	evaluator *Evaluator
	code      *gojq.Code
	keys      []string // if it is only a chain of keys, such as .order.id
}

// Compile compiles an expression that has been unwrapped.
func (e *Evaluator) Compile(text string) *Program {
	e.budget.Touch(text)
	program := e.programs[text]
	if program == nil {
		program = &Program{evaluator: e, keys: ChainOfKeys(text)}
		if program.keys == nil {
			program.Invalid = program.compile(text)
		}
		e.programs[text] = program
	}
	return program
}

// ChainOfKeys returns the keys of an expression such as .order.id, and nil for any other.
func ChainOfKeys(text string) []string {
	rest, found := strings.CutPrefix(text, ".")
	keys := strings.Split(rest, ".")
	if !found || slices.ContainsFunc(keys, func(key string) bool { return !isIdentifier(key) }) {
		return nil
	}
	return keys
}

func isIdentifier(word string) bool {
	const letters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return word != "" && strings.IndexByte(letters, word[0]) >= 0 && strings.Trim(word, letters+"0123456789") == ""
}

func (p *Program) compile(text string) error {
	p.evaluator.budget.Spend(len(text))
	expression, err := jq.Parse(text)
	if err != nil {
		return err
	}
	p.CallsMissing = len(expression.Missing) > 0
	if call := checkedCall(expression.Query); slices.Contains(expression.Missing, call) {
		return errors.New(noSuchFunction(call))
	}
	p.evaluator.payToCompile(expression)
	p.code, err = gojq.Compile(rewrite(expression), p.evaluator.natives()...)
	return err
}

// checkedCall returns the call that the runtime looks up when it compiles a query: the last
// operand, outside pipes and commas. It notices any other missing function only on reaching it.
func checkedCall(q *gojq.Query) jq.Signature {
	switch {
	case q == nil || q.Op == gojq.OpPipe || q.Op == gojq.OpComma:
		return jq.Signature{}
	case q.Term == nil:
		return checkedCall(q.Right)
	case q.Term.Func != nil:
		return jq.Signature{Name: q.Term.Func.Name, Arity: len(q.Term.Func.Args)}
	case q.Term.Array != nil:
		return checkedCall(q.Term.Array.Query)
	case q.Term.Unary != nil:
		return checkedCall(&gojq.Query{Term: q.Term.Unary.Term})
	}
	return checkedCall(q.Term.Query)
}

// Run returns all outputs of the expression. They may share parts with the input.
func (p *Program) Run(input any, scope Scope) ([]any, error) {
	const workToStart = 20
	e := p.evaluator
	e.budget.Spend(workToStart)
	switch {
	case p.Invalid != nil:
		return nil, p.Invalid
	case p.keys != nil:
		return readKeys(input, p.keys)
	}
	e.scope, e.steps = scope, 0
	var outputs []any
	for iterator := p.code.RunWithContext(stepCounter{context.Background(), e}, input); ; {
		output, more := iterator.Next()
		if !more {
			return outputs, nil
		}
		if err, failed := output.(error); failed {
			return nil, e.withoutValues(err)
		}
		outputs = append(outputs, output)
	}
}

func readKeys(value any, keys []string) ([]any, error) {
	for _, key := range keys {
		object, isObject := value.(map[string]any)
		if !isObject && value != nil {
			return nil, errors.New("cannot read the key " + key + " of " + Describe(value))
		}
		value = object[key]
	}
	return []any{value}, nil
}

// withoutValues returns an error that quotes no value, unless the expression itself raised it. gojq
// shows the first bytes of a value, by which a secret could no longer be recognised and removed.
func (e *Evaluator) withoutValues(err error) error {
	if raised, ok := errors.AsType[gojq.ValueError](err); ok {
		return errors.New(e.toString(raised.Value()))
	}
	text := err.Error()
	if head, rest, found := strings.Cut(text, ") cannot be applied"); found {
		name, _, _ := strings.Cut(head, "(")
		text = name + " cannot be applied" + rest
	}
	if quoted := strings.IndexAny(text, `"(`); quoted >= 0 {
		text = strings.TrimRight(text[:quoted], " :")
	}
	return errors.New(text)
}

// stepCounter counts gojq's steps, before each of which it asks its context whether to go on.
type stepCounter struct {
	context.Context
	evaluator *Evaluator
}

// maxSteps bounds one expression, since a recursion holds on to memory for each step.
const maxSteps = 2_000_000

var errEndless = errors.New("an expression does not end within the limit of 2 million steps")

func (c stepCounter) Done() <-chan struct{} {
	c.evaluator.budget.Spend(2)
	if c.evaluator.steps++; c.evaluator.steps > maxSteps {
		limit.Stop(errEndless)
	}
	return nil
}
