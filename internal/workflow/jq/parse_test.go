package jq

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseFindsWhatAnExpressionNeeds(t *testing.T) {
	for code, want := range map[string]string{
		`.a.b | length`:                             "[] []",
		`{a: now() + 1, b: .[0]}`:                   "[] []",
		`.items | lengt`:                            "[lengt/0] []",
		`map(ceil) | split(1; 2; 3) | @base32`:      "[ceil/0 split/3 @base32/0] []",
		`def f($a; g): $a + a + g; f(1; 2), g`:      "[g/0] []",
		`(. as {a: [$x], $y} | $x + $y), $x`:        "[] [{$x []}]",
		`reduce $i as $i ($i; $i)`:                  "[] [{$i []} {$i []}]",
		`$SECRET.db."a.b"["c"][0].d`:                "[] [{$SECRET [db a.b c]}]",
		`{$item, (abs): "\(trim)"}`:                 "[abs/0 trim/0] [{$item []}]",
		`Hello \($WORKFLOW.id)`:                     "[] [{$WORKFLOW [id]}]",
		"\"a \\(\n.b) \" # \"a\tcomment,}\n| uuid4": "[] []",
	} {
		expression, err := Parse(code)
		if err != nil {
			t.Errorf("%s: %v", code, err)
		} else if got := fmt.Sprint(expression.Missing, expression.Variables); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestParseRefusesWhatTheRuntimeDoes(t *testing.T) {
	for code, want := range map[string]string{
		``:                                "empty",
		`"Order " + .id +`:                "ends too early",
		`.a "hunter2"`:                    "unexpected string",
		`"hunter2`:                        "not closed",
		`if .a then 1 end`:                "else",
		"\"two\nlines\"":                  "line break",
		`{a: 1, }`:                        "comma",
		`.a.[0]`:                          "no dot",
		`{a: (.x) + 1}`:                   "parentheses",
		strings.Repeat("-", 64<<10) + "1": "longer than",
		`007`:                             "leading zero",
		`+1`:                              "no +",
		`. as [$a] ?// $a | $a`:           "?//",
		`"Hello" \(.name) and all`:        "unexpected",
	} {
		if _, err := Parse(code); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want an error with %q", code, err, want)
		}
	}
}
