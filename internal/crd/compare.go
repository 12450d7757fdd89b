package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Same reports whether two values that authors wrote mean the same. Server defaults, empty
// collections and the units of quantities and durations make no difference; an explicit false, 0 or "" does.
func (s *Schema) Same(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		if ok && s.Language != nil {
			return tree.Equal(a, b) || s.Language.Same(a, b)
		}
		return ok && s.sameObject(a, b)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(s.ordered(a), s.ordered(b), s.item().Same)
	}
	return s.sameScalar(a, b)
}

func (s *Schema) sameObject(a, b map[string]any) bool {
	for key, value := range a {
		if other, ok := b[key]; ok && !s.field(key).Same(value, other) || !ok && !s.isEmptyOrDefault(key, value, false) {
			return false
		}
	}
	for key, value := range b {
		if _, ok := a[key]; !ok && !s.isEmptyOrDefault(key, value, false) {
			return false
		}
	}
	return true
}

func (s *Schema) sameScalar(a, b any) bool {
	if tree.Equal(a, b) {
		return true
	}
	if s.Duration {
		x, errX := time.ParseDuration(tree.At[string](a))
		y, errY := time.ParseDuration(tree.At[string](b))
		return errX == nil && errY == nil && x == y
	}
	if !s.Quantity {
		return false
	}
	x, okX := ParseQuantity(a)
	y, okY := ParseQuantity(b)
	return okX && okY && x.Cmp(y) == 0
}

// isEmptyOrDefault reports whether an object means the same with value under key as without it.
// With zeros set, that includes the zero values that an operator's Go types add and drop.
func (s *Schema) isEmptyOrDefault(key string, value any, zeros bool) bool {
	field, declared := s.Properties[key]
	switch {
	case !declared:
		return false
	case value == nil:
		return true
	case field.Default != nil:
		return value == field.Default || zeros && value == ""
	case field.Presence || field.Language != nil:
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			if !field.isEmptyOrDefault(key, item, zeros) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return zeros && (value == "" || value == false || value == int64(0))
}

// WithoutDefaults returns value as a person would write it, without defaults and empty collections.
func (s *Schema) WithoutDefaults(value any) any {
	switch value := value.(type) {
	case map[string]any:
		if s.Language != nil {
			return value
		}
		plain := make(map[string]any, len(value))
		for key, item := range value {
			if !s.isEmptyOrDefault(key, item, false) || item != nil && slices.Contains(s.Required, key) {
				plain[key] = s.field(key).WithoutDefaults(item)
			}
		}
		return plain
	case []any:
		plain := make([]any, len(value))
		for i, item := range value {
			plain[i] = s.item().WithoutDefaults(item)
		}
		return plain
	}
	return value
}

// entryKey identifies an item of a keyed list, if its keys are known.
func (s *Schema) entryKey(item any) (string, bool) {
	var key strings.Builder
	for _, name := range s.ListKeys {
		value := tree.Get(item, name)
		if value == nil {
			value = s.item().field(name).Default
		}
		if value == nil || tree.IsUnknown(value) {
			return "", false
		}
		fmt.Fprintf(&key, "%#v,", value)
	}
	return key.String(), len(s.ListKeys) > 0
}

// ordered sorts a list whose order means nothing.
func (s *Schema) ordered(list []any) []any {
	key := s.SortedBy
	if s.Shared {
		key = s.ListKeys[0]
	}
	if key == "" {
		return list
	}
	return slices.SortedStableFunc(slices.Values(list), func(a, b any) int {
		return cmp.Compare(tree.At[string](a, key), tree.At[string](b, key))
	})
}

// resource.ParseQuantity is laxer than the API server's pattern, and takes minutes over a huge exponent.
var quantityForm = lazyregexp.New(`^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d{1,3})?$`)

// ParseQuantity reads a string or a whole number that the API server would take for a quantity.
func ParseQuantity(value any) (resource.Quantity, bool) {
	text, _ := value.(string)
	if number, ok := value.(int64); ok {
		text = strconv.FormatInt(number, 10)
	}
	if !quantityForm().MatchString(text) {
		return resource.Quantity{}, false
	}
	parsed, err := resource.ParseQuantity(text)
	return parsed, err == nil
}
