package eval

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// JavaNumber writes a double as Java does: 3.0, 0.5, 1.0E10.
func JavaNumber(number float64) string {
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return "NaN"
	case math.IsInf(number, 0):
		return strings.Replace(strings.TrimPrefix(fmt.Sprint(number), "+"), "Inf", "Infinity", 1)
	case size == 0 || 1e-3 <= size && size < 1e7:
		return withFraction(strconv.FormatFloat(number, 'f', -1, 64))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(number, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return withFraction(digits) + "E" + strconv.Itoa(power)
}

func withFraction(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}

// jqNumber writes a double as tostring and tojson do: 3, 0.5, 1.0e-5.
func jqNumber(number float64) string {
	if whole, isWhole := narrow(number).(int); isWhole {
		return strconv.Itoa(whole)
	}
	if math.IsNaN(number) {
		return "null"
	}
	text := JavaNumber(min(max(number, -math.MaxFloat64), math.MaxFloat64))
	return strings.Replace(strings.Replace(text, "E-", "e-", 1), "E", "e+", 1)
}

// javaString writes a value as "\(.)" and join do.
func (e *Evaluator) javaString(value any) string { return e.format(value, JavaNumber) }

func (e *Evaluator) toString(value any) string { return e.format(value, jqNumber) }

func (e *Evaluator) format(value any, number func(float64) string) string {
	if text, isText := value.(string); isText {
		e.budget.Weigh(text)
		return text
	}
	return e.toJSON(value, number)
}

func (e *Evaluator) toJSON(value any, number func(float64) string) string {
	e.budget.Spend(4 * e.budget.Weigh(value))
	text := string(appendJSON(nil, value, number))
	e.budget.Weigh(text)
	return text
}

func appendJSON(text []byte, value any, number func(float64) string) []byte {
	separate := func(i int) {
		if i > 0 {
			text = append(text, ',')
		}
	}
	switch value := value.(type) {
	case float64:
		return append(text, number(value)...)
	case []any:
		text = append(text, '[')
		for i, item := range value {
			separate(i)
			text = appendJSON(text, item, number)
		}
		return append(text, ']')
	case map[string]any:
		text = append(text, '{')
		for i, key := range slices.Sorted(maps.Keys(value)) {
			separate(i)
			text = appendJSON(append(appendJSON(text, key, number), ':'), value[key], number)
		}
		return append(text, '}')
	}
	scalar, _ := gojq.Marshal(value) // it fails for no value
	return append(text, scalar...)
}

// Text writes an expression's outputs as the runtime does where it wants a string, such as in
// a log message. Null, arrays and objects come to nothing.
func (e *Evaluator) Text(outputs []any) string {
	var text strings.Builder
	for _, output := range outputs {
		if text.Len() > 0 {
			text.WriteByte(' ')
		}
		switch output.(type) {
		case nil, []any, map[string]any:
		default:
			text.WriteString(e.javaString(output))
			limit.Fit(limit.TextSize(text.Len()))
		}
	}
	return text.String()
}

func (e *Evaluator) join(_ any, arguments []any) any {
	separator, isText := arguments[1].(string)
	var text strings.Builder
	for i, item := range arguments[0].([]any) {
		if i > 0 {
			if !isText && arguments[1] != nil {
				return errors.New("cannot join with " + Describe(arguments[1]))
			}
			text.WriteString(e.javaString(separator))
		}
		switch item.(type) {
		case nil:
		case []any, map[string]any:
			return errors.New("cannot join " + Describe(item))
		default:
			text.WriteString(e.javaString(item))
		}
		limit.Fit(limit.TextSize(text.Len()))
	}
	return text.String()
}

// replace puts the text of each of a list of matches in its place.
func (e *Evaluator) replace(input any, arguments []any) any {
	characters, done := []rune(input.(string)), 0
	var text strings.Builder
	for _, item := range arguments[0].([]any) {
		match := item.(map[string]any)
		offset := match["offset"].(int)
		text.WriteString(string(characters[done:offset]) + e.javaString(match["text"]))
		limit.Fit(limit.TextSize(text.Len()))
		done = offset + match["length"].(int)
	}
	return text.String() + string(characters[done:])
}

func (e *Evaluator) toNumber(input any) any {
	switch input := input.(type) {
	case int, float64:
		return input
	case string:
		e.budget.Touch(input)
		// Java reads the suffix of a literal such as 1.5d, and unlike Go neither inf nor 1_000.
		text := strings.TrimSpace(input)
		if last := len(text) - 1; last > 0 && strings.IndexByte("dDfF", text[last]) >= 0 {
			text = text[:last]
		}
		if number, err := strconv.ParseFloat(text, 64); !errors.Is(err, strconv.ErrSyntax) && strings.Trim(text, "+-.eE0123456789") == "" {
			return narrow(number)
		}
		return errors.New("tonumber got a string that is not a number")
	}
	return errors.New("tonumber cannot be applied to " + Describe(input))
}

func (e *Evaluator) uriEncode(input any) any {
	kept := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	e.budget.Spend(100 + len(input.(string)))
	return kept.Replace(url.QueryEscape(input.(string)))
}

func (e *Evaluator) uriDecode(input any) any {
	e.budget.Touch(input)
	text, isText := input.(string)
	decoded, err := url.QueryUnescape(text)
	if !isText || err != nil {
		return errors.New("uridecode needs a percent-encoded string")
	}
	return decoded
}
