// Package tree defines the JSON trees that the other packages hand to each other.
//
// A tree is nil, a bool, a string, an int64, a float64, a []any, a map[string]any
// or Unknown. A whole number that fits is always an int64, as on the API server.
// Trees are shared, so code that needs a different one copies what it changes.
package tree

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Unknown stands for a value that only an apply will reveal.
type Unknown struct{}

// IsUnknown reports whether value itself is Unknown.
func IsUnknown(value any) bool {
	return value == Unknown{}
}

// IsKnown reports whether value holds no Unknown at any depth.
func IsKnown(value any) bool {
	switch value := value.(type) {
	case Unknown:
		return false
	case []any:
		for _, item := range value {
			if !IsKnown(item) {
				return false
			}
		}
	case map[string]any:
		for _, item := range value {
			if !IsKnown(item) {
				return false
			}
		}
	}
	return true
}

// Equal reports whether two trees are the same to the letter.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	}
	return a == b
}

// Number returns f as a tree holds it.
func Number(f float64) any {
	if f == math.Trunc(f) && f >= math.MinInt64 && f < math.MaxInt64 {
		return int64(f)
	}
	return f
}

// ParseNumber returns decimal text as a tree holds it, and whether the API server would keep
// an integer's digits. The error is strconv's, for text that is malformed or out of range.
func ParseNumber(text string) (value any, exact bool, err error) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole, true, nil
	}
	nearest, err := strconv.ParseFloat(text, 64)
	exact = err == nil && (strings.ContainsAny(text, ".eE") || strconv.FormatFloat(nearest, 'f', -1, 64) == text)
	return Number(nearest), exact, err
}

// Get returns the value under a chain of keys, or nil.
func Get(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// At returns the value under a chain of keys if it is a T, and T's zero value otherwise.
func At[T any](value any, keys ...string) T {
	typed, _ := Get(value, keys...).(T)
	return typed
}

// With returns a copy of object that has value under a chain of keys, or nothing there if
// value is nil. Only the objects on the way are copied.
func With(object map[string]any, value any, keys ...string) map[string]any {
	if value == nil && Get(object, keys...) == nil {
		return object
	}
	if len(keys) > 1 {
		value = With(At[map[string]any](object, keys[0]), value, keys[1:]...)
	}
	changed := make(map[string]any, len(object)+1)
	maps.Copy(changed, object)
	if changed[keys[0]] = value; value == nil {
		delete(changed, keys[0])
	}
	return changed
}

// Describe names a value's type for a message, without giving the value away.
func Describe(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case string:
		return "a string"
	case int64:
		return "a whole number"
	case float64:
		return "a decimal number"
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return "an unknown value"
}

// Leaves yields every value in a tree that is neither null, a list nor an object.
func Leaves(value any) iter.Seq[any] {
	return func(yield func(any) bool) { yieldLeaves(value, yield) }
}

func yieldLeaves(value any, yield func(any) bool) bool {
	switch value := value.(type) {
	case nil:
		return true
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !yieldLeaves(item, yield) })
	case map[string]any:
		for _, item := range value {
			if !yieldLeaves(item, yield) {
				return false
			}
		}
		return true
	}
	return yield(value)
}

// MapLeaves returns a copy of a tree in which replace has chosen each value that is no list or object.
func MapLeaves(value any, replace func(leaf any) any) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = MapLeaves(item, replace)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = MapLeaves(item, replace)
		}
		return list
	}
	return replace(value)
}
