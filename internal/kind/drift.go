package kind

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Drift returns a new value for each argument in prior whose part of the object has changed.
// Configured is the object that prior makes, and seen is what has become of our part of it in live.
// No value in the result stands at another path than in prior, so Terraform still knows the sensitive ones.
func (k *Kind) Drift(prior Arguments, configured, seen, live Object) Arguments {
	drift := Arguments{}
	if tree.Equal(configured, seen) {
		return drift
	}
	for i := range k.Fields {
		field := &k.Fields[i]
		was, now := tree.Get(configured, field.Keys()...), tree.Get(seen, field.Keys()...)
		if field.Type == Document || tree.Equal(was, now) || prior[field.Name] == nil && k.isSetByOther(field, prior) {
			continue
		}
		drift[field.Name] = field.decode(now)
		if entries, ok := now.(Object); ok && field.Keys()[0] == "metadata" {
			drift[field.Name] = k.ownEntries(field, prior, tree.At[Object](was), entries)
		}
	}
	if k.Rules.Drift != nil {
		k.Rules.Drift(prior, seen, live, drift)
	}
	for i := range k.Fields {
		field := &k.Fields[i]
		if value, drifted := drift[field.Name]; drifted {
			drift[field.Name] = field.inPlace(prior[field.Name], value, secret.In(configured))
		}
	}
	return drift
}

// isSetByOther reports whether a field's place is an entry of labels or annotations, as
// profile's is, and that argument sets it.
func (k *Kind) isSetByOther(field *Field, args Arguments) bool {
	keys := field.Keys()
	return len(keys) == 3 && keys[0] == "metadata" && tree.Get(args, keys[1:]...) != nil
}

// ownEntries returns the labels or annotations in now, without those that another argument stands for.
func (k *Kind) ownEntries(field *Field, prior Arguments, was, now Object) any {
	entries := maps.Clone(now)
	maps.DeleteFunc(entries, func(key string, _ any) bool {
		hasOwnArgument := slices.ContainsFunc(k.Fields, func(other Field) bool { return slices.Equal(other.At, []string{"metadata", field.Name, key}) })
		return tree.Get(prior, field.Name, key) == nil && (was[key] != nil || hasOwnArgument)
	})
	if len(entries) == 0 && prior[field.Name] == nil {
		return nil
	}
	return entries
}

func (f *Field) inPlace(prior, value any, secrets []string) any {
	if _, isText := value.(string); isText && f.Type == Document {
		return value // Text is sensitive as a whole, or not at all.
	}
	prior = f.editBlockLists(prior, (*Field).placeholderOf)
	placed := secret.InPlace(Arguments{f.Name: prior}, Arguments{f.Name: value}, secrets, f.Type != Document)
	return f.editBlockLists(tree.Get(placed, f.Name), (*Field).blockOf)
}

// editBlockLists returns value with each item of a list of blocks edited, at any depth. A nil item is dropped.
func (f *Field) editBlockLists(value any, edit func(f *Field, item any) any) any {
	if list, ok := value.([]any); ok && f.Type == Blocks {
		edited := []any{}
		for _, item := range list {
			if item = edit(f, f.editBlockLists(item, edit)); item != nil {
				edited = append(edited, item)
			}
		}
		return edited
	}
	block, ok := value.(Arguments)
	if !ok || f.Fields == nil {
		return value
	}
	block = maps.Clone(block)
	for i := range f.Fields {
		if inner := &f.Fields[i]; block[inner.Name] != nil {
			block[inner.Name] = inner.editBlockLists(block[inner.Name], edit)
		}
	}
	return block
}

// blockOf returns a block that holds a placeholder in its first argument, since a list of blocks can hold no string.
func (f *Field) blockOf(item any) any {
	if _, isPlaceholder := item.(string); !isPlaceholder {
		return item
	}
	if f.ByName && item == secret.Reordered {
		return nil // The object has them in a map.
	}
	block := decodeFields(f.Fields, nil)
	block[f.Fields[0].Name] = item
	return block
}

// placeholderOf undoes blockOf.
func (f *Field) placeholderOf(block any) any {
	if first := tree.Get(block, f.Fields[0].Name); first == secret.Gone || first == secret.Reordered {
		return first
	}
	return block
}
