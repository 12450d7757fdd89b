package jq

import "github.com/itchyny/gojq"

// Replacement returns code for the runtime that does what a well-known function of jq does, or "".
func Replacement(function string) string {
	return map[string]string{
		"abs":      `(if . < 0 then -. else . end)`,
		"fabs":     `(if . < 0 then -. else . end)`,
		"ceil":     `(-(-. | floor))`,
		"trim":     `gsub("^\\s+|\\s+$"; "")`,
		"ltrim":    `sub("^\\s+"; "")`,
		"rtrim":    `sub("\\s+$"; "")`,
		"todate":   `(. * 1000 | floor | strftime("yyyy-MM-dd'T'HH:mm:ssXXX"; "UTC"))`,
		"fromdate": `(strptime("yyyy-MM-dd'T'HH:mm:ssXXX") / 1000)`,
		"env":      `$SECRET`,
	}[function]
}

// IsInOtherDialects reports whether today's jq has a function or a format, so that its name is no typing slip.
func IsInOtherDialects(function string) bool {
	query := &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: function}}}
	for range 4 {
		if _, err := gojq.Compile(query); err == nil {
			return true
		}
		query.Term.Func.Args = append(query.Term.Func.Args, &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeIdentity}})
	}
	return function[0] == '@'
}
