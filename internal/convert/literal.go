package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// fromTreeLike is FromTree, with a map wherever prior has one in a dynamic value. To Terraform,
// a map's key and an object's attribute are different paths, and only one of them is sensitive.
func fromTreeLike(target tftypes.Type, prior tftypes.Value, value any) tftypes.Value {
	object, isObject := target.(tftypes.Object)
	switch {
	case value == nil:
	case target.Is(tftypes.DynamicPseudoType):
		return literal(prior.Type(), value)
	case isObject:
		attributes, before := map[string]tftypes.Value{}, attributesOf(prior)
		for name, attributeType := range object.AttributeTypes {
			attributes[name] = fromTreeLike(attributeType, before[name], tree.Get(value, name))
		}
		return tftypes.NewValue(target, attributes)
	}
	return FromTree(target, value)
}

// literal returns value with the type that it would have if written in HCL, but as a map
// wherever the type like, which may be nil, has one.
func literal(like tftypes.Type, value any) tftypes.Value {
	switch value := value.(type) {
	case string:
		return tftypes.NewValue(tftypes.String, value)
	case bool:
		return tftypes.NewValue(tftypes.Bool, value)
	case int64:
		return tftypes.NewValue(tftypes.Number, value)
	case float64:
		return tftypes.NewValue(tftypes.Number, decimal(value))
	case []any:
		elements, types := make([]tftypes.Value, len(value)), make([]tftypes.Type, len(value))
		for i, item := range value {
			elements[i] = literal(typeWithin(like, "", i), item)
			types[i] = elements[i].Type()
		}
		return tftypes.NewValue(tftypes.Tuple{ElementTypes: types}, elements)
	case map[string]any:
		attributes, types := make(map[string]tftypes.Value, len(value)), make(map[string]tftypes.Type, len(value))
		for key, item := range value {
			// Terraform normalizes the key in the type, and then cannot find one in another normal form.
			key = norm.NFC.String(key)
			attributes[key] = literal(typeWithin(like, key, 0), item)
			types[key] = attributes[key].Type()
		}
		if like, ok := like.(tftypes.Map); ok {
			return asMap(like, value, attributes)
		}
		return tftypes.NewValue(tftypes.Object{AttributeTypes: types}, attributes)
	case tree.Unknown:
		return tftypes.NewValue(tftypes.DynamicPseudoType, tftypes.UnknownValue)
	}
	return tftypes.NewValue(tftypes.DynamicPseudoType, nil)
}

// asMap returns value, whose literal elements are given, as a map. All elements of a map have
// one type. Where these have none in common, the map only says that it has changed.
func asMap(like tftypes.Map, value map[string]any, elements map[string]tftypes.Value) tftypes.Value {
	if fits(like, value) {
		return FromTree(like, value)
	}
	var common tftypes.Type
	for _, element := range elements {
		if common == nil {
			common = element.Type()
		}
		if !element.Type().Equal(common) || element.IsNull() {
			for key := range elements {
				elements[key] = tftypes.NewValue(tftypes.String, secret.Hidden)
			}
			common = tftypes.String
			break
		}
	}
	return tftypes.NewValue(tftypes.Map{ElementType: common}, elements)
}

// fits reports whether FromTree can give value a type and lose nothing.
func fits(t tftypes.Type, value any) bool {
	if t == nil || t.Is(tftypes.DynamicPseudoType) {
		return t != nil && value == nil
	}
	switch value := value.(type) {
	case nil:
		return true
	case []any:
		for i, item := range value {
			if !fits(typeWithin(t, "", i), item) {
				return false
			}
		}
		tuple, isTuple := t.(tftypes.Tuple)
		return t.Is(tftypes.List{}) || isTuple && len(tuple.ElementTypes) == len(value)
	case map[string]any:
		for key, item := range value {
			if !fits(typeWithin(t, key, 0), item) {
				return false
			}
		}
		return t.Is(tftypes.Object{}) || t.Is(tftypes.Map{})
	}
	return t.Is(literal(nil, value).Type())
}

// typeWithin returns the type of what a container has under a key or at an index, or nil.
func typeWithin(container tftypes.Type, key string, index int) tftypes.Type {
	switch container := container.(type) {
	case tftypes.Object:
		return container.AttributeTypes[key]
	case tftypes.Map:
		return container.ElementType
	case tftypes.List:
		return container.ElementType
	case tftypes.Set:
		return container.ElementType
	case tftypes.Tuple:
		if index < len(container.ElementTypes) {
			return container.ElementTypes[index]
		}
	}
	return nil
}
