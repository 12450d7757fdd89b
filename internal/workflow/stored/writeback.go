package stored

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// What the operator does to a flow when it writes it back through sdk-go's types.

// isWrittenBack reports whether value has every sign of a write-back: long
// forms throughout, the defaults that it adds, and no false that it omits.
func isWrittenBack(s *grammar.Shape, value any) bool {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if s.Kind == grammar.List && !isWrittenBack(s.Item, item) {
				return false
			}
		}
	case map[string]any:
		for _, f := range s.Variant(value).Fields {
			switch item := value[f.Name]; {
			case item == nil && f.Is(grammar.AlwaysWritten), item == false && !f.Is(grammar.AlwaysWritten), !isWrittenBack(f.Shape, item):
				return false
			}
		}
	}
	return !s.IsShort(value)
}

// rounded is a number that has been through a float64 and six decimals.
type rounded float64

func round(number float64) rounded {
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'f', 6, 64), 64)
	return rounded(number)
}

// is reports whether value is the number. The API server prints a large one with
// as few digits as tell it from its neighbours, and zeros for the rest.
func (r rounded) is(value any) bool {
	whole, isWhole := value.(int64)
	if !isWhole {
		return value == float64(r)
	}
	return value == tree.Number(float64(r)) || strconv.FormatInt(whole, 10) == strconv.FormatFloat(float64(r), 'f', -1, 64)
}

// rewrittenData returns the author's own data as the operator writes it back.
func rewrittenData(s *grammar.Shape, value any) any {
	switch value := value.(type) {
	case int64:
		return round(float64(value))
	case float64:
		return round(value)
	case string:
		if s == grammar.SchemaLocation {
			if schema, err := decodeSchema(value); err == nil {
				return rewrittenData(grammar.Metadata, schema)
			}
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = rewrittenData(grammar.Metadata, item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = rewrittenData(grammar.Metadata, item)
		}
		return object
	}
	return value
}

// decodeSchema reads a dataInputSchema string as the operator does: as a JSON
// object, or else as the inside of a JSON string.
func decodeSchema(text string) (schema any, err error) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return nil, errors.New("blank schema")
	}
	if trimmed[0] != '{' {
		text = `"` + text + `"`
	}
	err = json.Unmarshal([]byte(text), &schema)
	return schema, err
}

// encodable reports whether the operator can write a string of the author's own
// data. It uses Go's escapes, of which JSON has only some.
func encodable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !strconv.IsPrint(r) && !json.Valid([]byte(strconv.Quote(string(r))))
	})
}
