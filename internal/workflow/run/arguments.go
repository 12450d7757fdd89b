package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/eval"
)

// arguments evaluates the arguments of a call. The runtime leaves out those that are written as null.
func (t *task) arguments(arguments model.Data, input any) any {
	if !arguments.IsSet() {
		return map[string]any{}
	}
	written := t.budget.Copy(arguments.Value)
	if object, isObject := written.(map[string]any); isObject {
		maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
	}
	return mapStrings(written, arguments.Path, func(text string, path tree.Path) any {
		code := t.expand(text)
		if object, isObject := t.fromJava(code).(map[string]any); isObject {
			return t.template(object, path, input)
		}
		return t.valueOrText(text, code, code, path, input)
	})
}

// template evaluates each string in a value.
func (t *task) template(value any, path tree.Path, input any) any {
	return mapStrings(t.budget.Copy(value), path, func(text string, path tree.Path) any {
		return t.valueOrText(text, model.Unwrap(text), text, path, input)
	})
}

// valueOrText evaluates code, which is a written string without its ${ } or fn:. If that fails, the
// runtime sends fallback in silence, so it warns unless the string was plainly meant as text.
func (t *task) valueOrText(written, code, fallback string, path tree.Path, input any) any {
	program := t.compile(code)
	outputs, err := program.Run(input, scope{t})
	if err == nil {
		return valueOf(outputs)
	}
	isProse := program.Invalid != nil || program.CallsMissing
	if isMarked := code != strings.TrimSpace(written) || looksLikeExpression(code); isMarked || !isProse {
		t.caution("%s is sent as text, because its expression failed: %s", t.field(path), t.conceal(err.Error()))
	}
	return fallback
}

// looksLikeExpression reports whether text starts as `.name` or `"Order " + ` does.
func looksLikeExpression(text string) bool {
	return len(text) > 1 && (eval.ChainOfKeys(text[:2]) != nil || text[0] == '"' && strings.Contains(text, "+"))
}

// mapStrings replaces the strings in a value in place, in the order of their keys.
func mapStrings(value any, path tree.Path, replace func(string, tree.Path) any) any {
	switch value := value.(type) {
	case string:
		return replace(value, path)
	case []any:
		for i, item := range value {
			value[i] = mapStrings(item, path.Index(i), replace)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = mapStrings(value[key], path.Key(key), replace)
		}
	}
	return value
}
