package kind

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Describe returns the arguments with which a person would write an object.
func (k *Kind) Describe(object Object) Arguments {
	args := decodeFields(k.Fields, k.Schema().WithoutDefaults(WithoutBookkeeping(object)))
	if k.Rules.Simplify != nil {
		k.Rules.Simplify(args)
	}
	return args
}

// Show returns the arguments for all of an object, with the labels and annotations that other arguments imply.
func (k *Kind) Show(object Object) Arguments {
	args := k.Describe(object)
	editArguments(k.Fields, args, func(field Field, value any) any {
		if value == nil {
			return field.Default
		}
		return value
	})
	args["labels"] = tree.At[Object](object, "metadata", "labels")
	args["annotations"] = authoredAnnotations(object)
	return args
}

// editArguments replaces the value of each attribute in freshly decoded args, in blocks too.
func editArguments(fields []Field, args Arguments, edit func(field Field, value any) any) {
	for _, field := range fields {
		switch value := args[field.Name]; {
		case field.Type == Blocks:
			for _, block := range tree.At[[]any](value) {
				editArguments(field.Fields, tree.At[Arguments](block), edit)
			}
		case field.Type != Block:
			args[field.Name] = edit(field, value)
		case value != nil:
			editArguments(field.Fields, tree.At[Arguments](value), edit)
		}
	}
}

// WithoutDocument returns object without the bulk that a list does not show.
func (k *Kind) WithoutDocument(object Object) Object {
	if k.Document == nil {
		return object
	}
	return tree.With(object, nil, "spec", k.MainKey)
}

func decodeFields(fields []Field, object any) Arguments {
	args := make(Arguments, len(fields))
	for i := range fields {
		field := &fields[i]
		value := tree.Get(object, field.Keys()...)
		if field.Role != Defaulted && value == field.Default {
			value = nil
		}
		args[field.Name] = field.decode(value)
	}
	return args
}

func (f *Field) decode(value any) any {
	switch {
	case f.Type == Blocks:
		return f.decodeBlocks(value)
	case value == nil:
		return nil
	case f.Type == Block:
		return decodeFields(f.Fields, value)
	case f.Type == Int:
		if _, isWhole := value.(int64); !isWhole {
			return nil
		}
	case f.Type == JSON:
		return tree.JSON(value)
	case f.EntryKey != "":
		values := Arguments{}
		for _, entry := range tree.At[[]any](value) {
			item := tree.Get(entry, f.EntryKey)
			if f.Type == JSONMap {
				item = tree.JSON(item)
			}
			values[tree.At[string](entry, "name")] = item
		}
		return values
	}
	return value
}

// Terraform holds absent blocks as an empty list, never as null.
func (f *Field) decodeBlocks(value any) []any {
	blocks := []any{}
	for _, item := range tree.At[[]any](value) {
		blocks = append(blocks, decodeFields(f.Fields, item))
	}
	if named, ok := value.(Object); ok && f.ByName {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			blocks = append(blocks, decodeFields(f.Fields, tree.With(tree.At[Object](named, name), name, "name")))
		}
	}
	return blocks
}
