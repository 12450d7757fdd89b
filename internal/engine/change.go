package engine

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// change is what a plan does to an object.
type change struct {
	// Prior and Want are nil where no argument differs, or one is unknown.
	lifecycle.Change
	// write is set if the object may change, and content if what its operator makes of it may.
	write, content bool
}

func changeOf(k *kind.Kind, prior Instance, planned State) change {
	if !isKnown(k, planned) {
		return change{write: true, content: true}
	}
	differs := func(field kind.Field) bool { return !tree.Equal(prior.State[field.Name], planned[field.Name]) }
	inProject := anyProjectContent(k, differs)
	if !slices.ContainsFunc(k.Fields, differs) && !differs(skipValidationField) && !inProject {
		return change{}
	}
	after, findings := k.Object(planned)
	before := priorObject(k, prior, planned, after)
	unchanged := func(key string) bool {
		return k.Schema().At(key).Unchanged(tree.At[kind.Object](before, key), tree.At[kind.Object](after, key))
	}
	content := inProject || finding.HasError(findings) || !unchanged("spec") || !unchanged("status") || affects(k, before, after)
	return change{
		Change: lifecycle.Change{UID: prior.uid(), Prior: before, Want: after},
		write:  content || !unchanged("metadata"), content: content,
	}
}

// priorObject returns our part of the object as the prior state knows it, for comparison with want.
func priorObject(k *kind.Kind, prior Instance, planned State, want kind.Object) kind.Object {
	args := prior.State
	if k.Document != nil && !tree.Equal(args[k.MainKey], planned[k.MainKey]) && !k.Document.SameMeaning(args, planned, false) {
		// A refresh may have found a key that only a newer CRD knows, which the update must remove.
		args = tree.With(args, true, kind.SkipValidation)
	}
	object, _ := k.Object(args)
	for _, field := range k.Fields {
		if !slices.Contains(prior.Private.Imported, field.Name) {
			continue
		}
		// The author may well have written the zero values, such as value = "", that an operator has dropped since.
		schema, was, now := k.Schema().At(field.Keys()...), tree.Get(object, field.Keys()...), tree.Get(want, field.Keys()...)
		if schema.Holds(now, was) && schema.Holds(was, now) {
			object = tree.With(object, now, field.Keys()...)
		}
	}
	return object
}

// isKnown reports whether all that makes up the object is known.
func isKnown(k *kind.Kind, state State) bool {
	isUnknown := func(field kind.Field) bool { return !tree.IsKnown(state[field.Name]) }
	return !isUnknown(skipValidationField) && !slices.ContainsFunc(k.Fields, isUnknown) && !anyProjectContent(k, isUnknown)
}

// added returns the prior arguments that the change adds fields to, with those fields. After a
// write that may have landed they are ours, so that a later plan can remove them.
func (c change) added(k *kind.Kind, prior State) State {
	configured, _ := k.Object(prior)
	both := tree.At[kind.Object](k.Schema().Extend(configured, c.Want, func(string) bool { return true }))
	return k.Drift(prior, configured, both, both)
}
