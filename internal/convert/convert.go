// Package convert turns Terraform values into JSON trees and back.
package convert

import (
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// ErrRange means that the API server, which has 64 bits for a number, would change one.
var ErrRange = errors.New("is a number that Kubernetes would round, because it does not fit in 64 bits. Put it in quotes")

// ToTree returns value as a tree. Lists, sets and tuples become lists; maps and objects become
// objects. An error within one of them is a *PathError.
func ToTree(value tftypes.Value) (any, error) {
	switch {
	case !value.IsKnown():
		return tree.Unknown{}, nil
	case value.IsNull():
		return nil, nil
	}
	switch value.Type().(type) {
	case tftypes.Object, tftypes.Map:
		attributes := attributesOf(value)
		object := make(map[string]any, len(attributes))
		for key, attribute := range attributes {
			item, err := ToTree(attribute)
			if err != nil {
				return nil, within(tree.Step{Key: key}, err)
			}
			object[key] = item
		}
		return object, nil
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		elements := elementsOf(value)
		list := make([]any, len(elements))
		for i, element := range elements {
			item, err := ToTree(element)
			if err != nil {
				return nil, within(tree.Step{Index: i, InList: true}, err)
			}
			list[i] = item
		}
		return list, nil
	}
	return primitive(value)
}

// attributesOf returns the content of an object or a map, or nil. The caller must not change it.
func attributesOf(value tftypes.Value) map[string]tftypes.Value {
	var attributes map[string]tftypes.Value
	if value.IsNull() || value.As(&attributes) != nil {
		return nil
	}
	return attributes
}

// elementsOf returns the content of a list, a set or a tuple, or nil. The caller must not change it.
func elementsOf(value tftypes.Value) []tftypes.Value {
	var elements []tftypes.Value
	if value.As(&elements) != nil {
		return nil
	}
	return elements
}

// PathError is a value that cannot become a tree.
type PathError struct {
	Path  tree.Path
	Cause error
}

func (e *PathError) Error() string { return strings.TrimSpace(e.Path.String() + " " + e.Cause.Error()) }
func (e *PathError) Unwrap() error { return e.Cause }

// within returns err as seen from the container that has its value under step.
func within(step tree.Step, err error) error {
	if inner, ok := errors.AsType[*PathError](err); ok {
		return &PathError{Path: append(tree.Path{step}, inner.Path...), Cause: inner.Cause}
	}
	return &PathError{Path: tree.Path{step}, Cause: err}
}

func primitive(value tftypes.Value) (any, error) {
	switch {
	case value.Type().Is(tftypes.String):
		var text string
		err := value.As(&text)
		return text, err
	case value.Type().Is(tftypes.Bool):
		var flag bool
		err := value.As(&flag)
		return flag, err
	}
	var exact big.Float
	if err := value.As(&exact); err != nil {
		return nil, err
	}
	return number(&exact)
}

func number(exact *big.Float) (any, error) {
	if whole, accuracy := exact.Int64(); accuracy == big.Exact {
		return whole, nil
	}
	nearest, _ := exact.Float64()
	if math.IsInf(nearest, 0) || exact.IsInt() && decimal(nearest).Cmp(exact) != 0 {
		return nil, ErrRange
	}
	return tree.Number(nearest), nil
}

// decimal returns the number that Terraform reads from a float's shortest decimal form, so that
// the cluster's 0.1 equals the configuration's.
func decimal(number float64) *big.Float {
	parsed, _ := parseNumber(strconv.FormatFloat(number, 'g', -1, 64))
	return parsed
}

func parseNumber(text string) (*big.Float, error) {
	const terraformPrecision = 512
	parsed, _, err := big.ParseFloat(text, 10, terraformPrecision, big.ToNearestEven)
	return parsed, err
}

// FromTree returns value as a Terraform value of a type. What does not fit the type becomes
// null, so that one malformed object on the cluster fails nothing.
func FromTree(target tftypes.Type, value any) tftypes.Value {
	if tree.IsUnknown(value) {
		return tftypes.NewValue(target, tftypes.UnknownValue)
	}
	switch target := target.(type) {
	case tftypes.Object:
		if object, ok := value.(map[string]any); ok {
			attributes := make(map[string]tftypes.Value, len(target.AttributeTypes))
			for name, attributeType := range target.AttributeTypes {
				attributes[name] = FromTree(attributeType, object[name])
			}
			return tftypes.NewValue(target, attributes)
		}
	case tftypes.Map:
		if object, ok := value.(map[string]any); ok {
			elements := make(map[string]tftypes.Value, len(object))
			for key, item := range object {
				elements[norm.NFC.String(key)] = FromTree(target.ElementType, item)
			}
			return tftypes.NewValue(target, elements)
		}
	case tftypes.List:
		if list, ok := value.([]any); ok {
			elements := make([]tftypes.Value, len(list))
			for i, item := range list {
				elements[i] = FromTree(target.ElementType, item)
			}
			return tftypes.NewValue(target, elements)
		}
	case tftypes.Tuple:
		if list, ok := value.([]any); ok && len(list) == len(target.ElementTypes) {
			elements := make([]tftypes.Value, len(list))
			for i, item := range list {
				elements[i] = FromTree(target.ElementTypes[i], item)
			}
			return tftypes.NewValue(target, elements)
		}
	default:
		if value != nil {
			if literal := literal(nil, value); target.Is(tftypes.DynamicPseudoType) || target.Is(literal.Type()) {
				return literal
			}
		}
	}
	return tftypes.NewValue(target, nil)
}

// hasDynamic reports whether a type leaves the type of some part to its value.
func hasDynamic(t tftypes.Type) bool {
	if object, ok := t.(tftypes.Object); ok {
		return slices.ContainsFunc(slices.Collect(maps.Values(object.AttributeTypes)), hasDynamic)
	}
	return t.Is(tftypes.DynamicPseudoType) // Terraform allows none in a list or a map.
}
