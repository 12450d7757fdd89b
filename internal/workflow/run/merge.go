package run

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/eval"
)

// merge returns what the runtime makes of a new value and an old one. It may change and reuse both.
func (r *run) merge(value, old any) any {
	contains := func(list []any, wanted any) bool {
		return slices.ContainsFunc(list, func(item any) bool { return r.budget.Equal(item, wanted) })
	}
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	switch old := old.(type) {
	case nil:
		return value
	case map[string]any:
		switch {
		case len(old) == 0 && value != nil:
			return value
		case isObject:
			for key, item := range object {
				old[key] = r.merge(item, old[key])
			}
		case value != nil:
			old["response"] = value
		}
		return old
	case []any:
		switch {
		case isList:
			return value
		case contains(old, value):
			return old
		}
		return append(old, value)
	}
	if isList && !contains(list, old) {
		return slices.Insert(list, 0, old)
	}
	if isObject {
		object["_target"] = old
	}
	return value
}

// store puts a result at toStateData, or merges it into the data if that is not set.
func (t *task) store(toStateData model.Text, value any, data *any) error {
	if toStateData.IsSet() {
		return t.assign(toStateData, value, data)
	}
	*data = t.merge(t.budget.Copy(value), *data)
	return nil
}

// assign merges a value with what an expression now gives, and stores that at the keys with which
// the expression's text ends. For anything but a chain of keys, that is not where it points.
func (t *task) assign(target model.Text, value any, data *any) error {
	old, err := t.evaluate(target, *data)
	if err != nil {
		return err
	}
	code := model.Unwrap(target.Value)
	keys := eval.ChainOfKeys(code)
	merged := t.budget.Copy(value)
	if keys != nil {
		merged = t.merge(merged, old)
	} else {
		keys, merged = trailingKeys(code), t.mergeAt(target, merged, old, data)
	}
	parent, isObject := (*data).(map[string]any)
	if !isObject || len(keys) == 0 {
		return nil
	}
	for _, key := range keys[:len(keys)-1] {
		child, isObject := parent[key].(map[string]any)
		if !isObject {
			child = map[string]any{}
			parent[key] = child
		}
		parent = child
	}
	parent[keys[len(keys)-1]] = merged
	return nil
}

// mergeAt is merge for a target that is no chain of keys. Java changes an object or an array in
// place, so the data has the result wherever the merge adds to one.
func (t *task) mergeAt(target model.Text, value, old any, data *any) any {
	oldObject, _ := old.(map[string]any)
	_, wasList := old.([]any)
	_, isList := value.([]any)
	merged := t.merge(value, t.budget.Copy(old))
	code := model.Unwrap(target.Value)
	isInPlace := len(oldObject) > 0 || wasList && !isList
	if isInPlace {
		if outputs, err := t.compile(".[1] as $merged | .[0] | ("+code+"\n) = $merged").Run([]any{*data, merged}, scope{t}); err == nil {
			*data = t.budget.Copy(valueOf(outputs))
		}
	}
	if keys := trailingKeys(code); len(keys) > 0 {
		t.caution("%s is not a plain path, and the runtime reads only its end. The value is stored at .%s.", t.field(target.Path), strings.Join(keys, "."))
	} else if !isInPlace {
		t.caution("%s is not a plain path such as .order.id, so the runtime stores nothing.", t.field(target.Path))
	}
	return merged
}

// trailingKeys returns the names, separated by dots, with which an expression ends.
func trailingKeys(code string) []string {
	end := strings.TrimRightFunc(code, func(r rune) bool { return r == '.' || isJavaNameRune(r) })
	words := strings.Split(code[len(end):], ".")
	if end == "" {
		words = words[1:] // a name at the very start has nothing before it to end it
	}
	start := len(words)
	for start > 0 && words[start-1] != "" {
		start--
	}
	return words[start:]
}
