package kind

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Object returns the object that args describe. The findings are those that keep a part
// of it from being built; Check finds the rest.
func (k *Kind) Object(args Arguments) (Object, []finding.Finding) {
	var e encoder
	object := e.fields(k.Fields, args, nil)
	object["apiVersion"] = k.Resource.GroupVersion().String()
	object["kind"] = k.Name
	if object["spec"] == nil {
		object["spec"] = Object{}
	}
	if k.Rules.Complete != nil {
		var findings []finding.Finding
		object, findings = k.Rules.Complete(args, object)
		e.findings = append(e.findings, findings...)
	}
	// The server stores no empty map here.
	for _, key := range []string{"labels", "annotations"} {
		if entries, ok := tree.Get(object, "metadata", key).(Object); ok && len(entries) == 0 {
			object = tree.With(object, nil, "metadata", key)
		}
	}
	return object, e.findings
}

type encoder struct {
	findings []finding.Finding
}

func (e *encoder) fail(path tree.Path, problem string) {
	e.findings = append(e.findings, finding.ErrorAt(path, problem))
}

func (e *encoder) fields(fields []Field, args Arguments, path tree.Path) Object {
	object := Object{}
	for i := range fields {
		field := &fields[i]
		value := args[field.Name]
		if value == nil {
			value = field.Default
		}
		if value != nil {
			object = tree.With(object, e.value(field, value, path.Key(field.Name)), field.Keys()...)
		}
	}
	return object
}

func (e *encoder) value(field *Field, value any, path tree.Path) any {
	if tree.IsUnknown(value) {
		return value
	}
	args, _ := value.(Arguments)
	switch {
	case field.Type == Document:
		return nil
	case field.Type == Block:
		return e.fields(field.Fields, args, path)
	case field.Type == Blocks:
		blocks, _ := value.([]any)
		return e.blocks(field, blocks, path)
	case field.EntryKey != "":
		return e.entries(field, args, path)
	}
	return withoutNulls(value)
}

func (e *encoder) blocks(field *Field, blocks []any, path tree.Path) any {
	if len(blocks) == 0 {
		return nil
	}
	list := make([]any, len(blocks))
	for i, block := range blocks {
		list[i] = field.placeholderOf(block)
		if args, ok := list[i].(Arguments); ok {
			list[i] = e.fields(field.Fields, args, path.Index(i))
		}
	}
	if !field.ByName {
		return list
	}
	named := Object{}
	for i, item := range list {
		name := blockName(item, i)
		if named[name] != nil {
			e.fail(path.Index(i), "repeats an earlier block's name")
		}
		if entry, ok := item.(Object); ok {
			if entry["name"] == nil {
				e.fail(path.Index(i).Key("name"), "is required")
			}
			named[name] = tree.With(entry, nil, "name")
		}
	}
	return named
}

// blockName stands in for a name that is not known, so that the rest of the block is still checked.
func blockName(block any, index int) string {
	if name, ok := tree.Get(block, "name").(string); ok {
		return name
	}
	return fmt.Sprintf("(block %d)", index)
}

func (e *encoder) entries(field *Field, values Arguments, path tree.Path) any {
	var list []any
	for _, name := range entryNames(values) {
		value := values[name]
		if text, ok := value.(string); ok && field.Type == JSONMap && !secret.HasPlaceholder(text) {
			var err error
			if value, err = tree.ParseJSON(text); err != nil {
				e.fail(path.Key(name), err.Error())
			}
		}
		list = append(list, Object{"name": name, field.EntryKey: value})
	}
	if list == nil {
		return nil
	}
	return list
}

func entryNames(values Arguments) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(name string) bool { return values[name] == nil })
}
