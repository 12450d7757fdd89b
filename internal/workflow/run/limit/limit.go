// Package limit bounds the time and the memory of a run. It counts work and reads no clock, so
// that a run has the same outcome on every machine.
//
// Work and size share one unit, which is about 25 nanoseconds or 16 bytes.
package limit

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/itchyny/gojq"
)

// The limits of one run.
const (
	MaxWork  = 20_000_000
	MaxSize  = 1_000_000
	MaxDepth = 1000 // as in Jackson, which the runtime writes JSON with
)

// The reasons for which a Budget stops a run.
var (
	ErrWork  = errors.New("the run does not end within the limit of work")
	errSize  = errors.New("a value grows past the limit of about 16 MB in memory")
	ErrDepth = fmt.Errorf("a value is nested more than %d levels deep", MaxDepth)
)

type stopped struct{ err error }

// Stop ends the run with an error that neither onErrors nor jq's try can catch.
func Stop(err error) {
	panic(stopped{err})
}

// Catch calls f, and returns the error with which it was stopped, if it was.
func Catch(f func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stopped:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	f()
	return nil
}

// Budget counts the work of one run, and stops the run at a limit.
type Budget struct{ spent int }

// Spend counts work.
func (b *Budget) Spend(work int) {
	if b.spent += work; b.spent > MaxWork {
		Stop(ErrWork)
	}
}

// Fit stops the run if a value of a size, which is about to be made, would be too large.
func Fit(size int) {
	if size > MaxSize {
		Stop(errSize)
	}
}

// TextSize returns the size of a string of a length.
func TextSize(length int) int { return 1 + length/16 }

// Touch spends the size of a value without what is inside it, and returns that size.
func (b *Budget) Touch(value any) int {
	size := 1
	switch value := value.(type) {
	case string:
		size = TextSize(len(value))
	case []any:
		size = 2 + len(value)
	case map[string]any:
		size = 12 + 3*len(value)
	}
	b.Spend(size)
	return size
}

// Weigh spends the size of a whole value, and returns it. jq shares the parts of its values, so a
// small one can be huge when written out: weigh a value before anything else walks it.
func (b *Budget) Weigh(value any) int { return b.weigh(value, 0) }

func (b *Budget) weigh(value any, depth int) int {
	if depth > MaxDepth {
		Stop(ErrDepth)
	}
	size := b.Touch(value)
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			size += b.weigh(item, depth+1)
			Fit(size)
		}
	case map[string]any:
		for key, item := range value {
			size += len(key)/16 + b.weigh(item, depth+1)
			Fit(size)
		}
	}
	Fit(size)
	return size
}

// Copy returns a value that shares nothing with a tree or a jq value. Its numbers are
// int and float64, which stand for Java's long and double.
func (b *Budget) Copy(value any) any {
	b.Spend(b.Weigh(value))
	return deepCopy(value)
}

func deepCopy(value any) any {
	switch value := value.(type) {
	case nil, bool, string, int, float64:
		return value
	case int64:
		return int(value)
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return int(whole)
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = deepCopy(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = deepCopy(item)
		}
		return object
	}
	number, _ := gojq.ToFloat64(value)
	return number
}

// Equal reports whether two values that have been weighed are equal, and spends only what it compares.
func (b *Budget) Equal(left, right any) bool {
	b.Spend(1)
	switch left := left.(type) {
	case []any:
		right, ok := right.([]any)
		return ok && slices.EqualFunc(left, right, b.Equal)
	case map[string]any:
		right, ok := right.(map[string]any)
		return ok && maps.EqualFunc(left, right, b.Equal)
	}
	b.Touch(left)
	return gojq.Compare(left, right) == 0
}
