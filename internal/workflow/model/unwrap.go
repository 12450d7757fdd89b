package model

import (
	"errors"
	"strings"
)

// Unwrap returns an expression without the ${ } or {{ }} around it. As in the runtime,
// the closing braces are optional, and so is the whole wrapper.
func Unwrap(text string) string {
	text = strings.TrimSpace(text)
	if inner, found := strings.CutPrefix(text, "${"); found {
		text = strings.TrimSuffix(inner, "}")
	} else if inner, found := strings.CutPrefix(text, "{{"); found {
		text = strings.TrimSuffix(inner, "}}")
	}
	return strings.TrimSpace(text)
}

// IsWrapped reports whether text starts with ${ or {{.
func IsWrapped(text string) bool {
	return Unwrap(text) != strings.TrimSpace(text)
}

// IsComputed reports whether a duration or a count is written as an expression.
func IsComputed(text string) bool {
	return IsWrapped(text) || strings.IndexAny(text, `.$("`) == 0 || strings.HasPrefix(text, "if ") || strings.HasPrefix(text, "fn:")
}

// FunctionReference returns the name in an expression that is fn:name, wrapped or not.
// The runtime takes all that follows "fn:" for the name.
func FunctionReference(text string) (name string, found bool) {
	return strings.CutPrefix(Unwrap(text), "fn:")
}

// The errors of Expand. The runtime's build fails with either.
var (
	ErrNoSuchFunction = errors.New("fn: names no function of type expression")
	ErrFunctionCycle  = errors.New("fn: leads back to itself")
)

// Expand is Unwrap that also replaces fn:name with that function's expression. The runtime does so in
// conditions, state filters, fromStateData, results, arguments other than sysout's and script's, an event
// filter's data outside the start state, and expression functions. Elsewhere it only unwraps.
func (w *Workflow) Expand(text string) (string, error) {
	for range len(w.Functions) + 1 {
		name, isReference := FunctionReference(text)
		if !isReference {
			return Unwrap(text), nil
		}
		function := w.Function(name)
		if function == nil || function.Type.Value != ExpressionFunction {
			return "", ErrNoSuchFunction
		}
		text = function.Operation.Value
	}
	return "", ErrFunctionCycle
}
