package tree

import (
	"encoding/json"
	"errors"
	"strings"
)

// The reasons why text or a number cannot become a tree. Each reads on from the name of its place,
// and quotes nothing, because the value may be secret.
var (
	ErrNotJSON = errors.New("is not JSON. Write it with jsonencode()")
	ErrRange   = errors.New("has a number that Kubernetes would round, because it does not fit in 64 bits. Put it in quotes")
)

// JSON writes a known tree on one line, with sorted keys.
func JSON(value any) string {
	text, _ := json.Marshal(value) // A known tree always encodes.
	return string(text)
}

// ParseJSON reads one JSON value. With ErrRange it still returns the tree, with that number rounded.
func ParseJSON(text string) (any, error) {
	text = strings.TrimPrefix(text, "\ufeff") // file() keeps a byte order mark.
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	if !json.Valid([]byte(text)) || decoder.Decode(&value) != nil {
		return Unknown{}, ErrNotJSON
	}
	var err error
	value = MapLeaves(value, func(leaf any) any {
		digits, isNumber := leaf.(json.Number)
		if !isNumber {
			return leaf
		}
		number, exact, _ := ParseNumber(digits.String()) // A failure is not exact.
		if !exact {
			err = ErrRange
		}
		return number
	})
	return value, err
}
