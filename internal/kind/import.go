package kind

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Import returns the arguments for what an object's author wrote, without what only a
// controller or an autoscaler set. Self is the provider's own field manager.
func (k *Kind) Import(live Object, self string) Arguments {
	written, _ := withRequired(k.Schema(), ownership.Authored(live, k.MainKey, self), live).(Object)
	for _, keys := range [][]string{{"metadata", "name"}, {"metadata", "namespace"}, {"spec", k.MainKey}} {
		written = tree.With(written, tree.Get(live, keys...), keys...)
	}
	args := k.Adopt(k.WithoutOperatorValues(written, live))
	editArguments(k.Fields, args, func(field Field, value any) any {
		if value == "" && field.Role == Optional {
			return nil // -generate-config-out would write null, and then plan a removal.
		}
		return value
	})
	return args
}

// WithoutOperatorValues returns object without the operator's defaults, and without the fields that it overrules in live.
func (k *Kind) WithoutOperatorValues(object, live Object) Object {
	for _, keys := range k.Overruled(live) {
		object = tree.With(object, nil, keys...)
	}
	if k.Rules.WithoutOperatorDefaults != nil {
		return k.Rules.WithoutOperatorDefaults(object)
	}
	return object
}

// Adopt returns the state's arguments for an object that another tool wrote. Its document becomes
// text, because only text can stay in state when the configuration says the same in other words.
func (k *Kind) Adopt(object Object) Arguments {
	args := k.Describe(object)
	if k.Document != nil {
		k.Document.ToText(args)
	}
	return args
}

// withRequired returns part with the keys of whole that it would be invalid without.
func withRequired(schema *crd.Schema, part, whole any) any {
	object, ok := part.(Object)
	if !ok || schema.Properties == nil {
		return part
	}
	filled := make(Object, len(object))
	for _, key := range schema.Required {
		if value := tree.Get(whole, key); value != nil {
			filled[key] = value
		}
	}
	for key, value := range object {
		field, _ := schema.Field(key)
		filled[key] = withRequired(field, value, tree.Get(whole, key))
	}
	return filled
}
