package eval

import (
	"errors"
	"strings"
	"time"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// The runtime's strftime and strptime are not jq's. They take milliseconds, and a pattern of
// Java's SimpleDateFormat such as yyyy-MM-dd'T'HH:mm:ss.

var errTimePattern = errors.New("strftime and strptime are simulated only in UTC, and for the letters " +
	"yyyy, yy, MMMM, MMM, MM, M, dd, d, EEEE, EEE, HH, hh, h, a, mm, ss, .SSS, X, XX, XXX, Z and z")

func (e *Evaluator) formatTime(input any, arguments []any) any {
	milliseconds, isNumber := gojq.ToInt(input)
	if !isNumber {
		return errors.New("strftime needs a number of milliseconds")
	}
	var text strings.Builder
	for _, part := range e.timePattern(arguments[0], arguments[1]) {
		if part.isField {
			part.text = time.UnixMilli(int64(milliseconds)).UTC().Format(part.text)
		}
		text.WriteString(part.text)
	}
	return text.String()
}

func (e *Evaluator) parseTime(input any, arguments []any) any {
	var layout strings.Builder
	for _, part := range e.timePattern(arguments[0], arguments[1]) {
		layout.WriteString(part.text)
	}
	text, isText := input.(string)
	if !isText {
		return errors.New("strptime needs a string")
	}
	e.budget.Touch(text)
	parsed, err := time.Parse(layout.String(), text)
	if err != nil {
		// Java is lenient, and makes a date of much that Go refuses.
		limit.Stop(errors.New("strptime got text that does not follow its pattern exactly, which is not simulated"))
	}
	if !strings.Contains(layout.String(), "06") {
		parsed = parsed.AddDate(1970, 0, 0)
	}
	return int(parsed.UnixMilli())
}

// timePart is literal text, or a field in the notation of Go's time package.
type timePart struct {
	text    string
	isField bool
}

func (e *Evaluator) timePattern(pattern, zone any) []timePart {
	fields := map[string]string{
		"yyyy": "2006", "yy": "06", "MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1", "dd": "02", "d": "2",
		"EEEE": "Monday", "EEE": "Mon", "HH": "15", "hh": "03", "h": "3", "a": "PM", "mm": "04", "ss": "05",
		"X": "Z07", "XX": "Z0700", "XXX": "Z07:00", "Z": "-0700", "z": "MST",
	}
	rest, isText := pattern.(string)
	if !isText || zone != "UTC" && zone != "GMT" {
		limit.Stop(errTimePattern)
	}
	e.budget.Spend(100 + 4*len(rest))
	var parts []timePart
	for rest != "" {
		part, length := timePart{text: rest[:1]}, 1
		switch first := rest[0]; {
		case strings.HasPrefix(rest, ".SSS"):
			part, length = timePart{".000", true}, len(".SSS")
		case strings.HasPrefix(rest, "''"):
			length = 2
		case first == '\'':
			part.text, _, _ = strings.Cut(rest[1:], "'")
			length = min(len(part.text)+2, len(rest))
		case first != '_' && isIdentifier(part.text):
			length = len(rest) - len(strings.TrimLeft(rest, part.text))
			if part.text, part.isField = fields[rest[:length]]; !part.isField {
				limit.Stop(errTimePattern)
			}
		}
		parts, rest = append(parts, part), rest[length:]
	}
	return parts
}
