package eval

import (
	"strings"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

type fixedScope struct{}

func (fixedScope) Variable(name string) (any, bool)   { return 5, name == "$item" }
func (fixedScope) WorkflowKey(key string) (any, bool) { return "orders", key == "id" }
func (fixedScope) Property(name string) any           { return "<" + name + ">" }
func (fixedScope) Now() time.Time                     { return time.UnixMilli(1_700_000_000_500) }

// outputsOf returns the outputs of an expression as JSON in which a double has a point, or "error".
func outputsOf(t *testing.T, code string) (text string) {
	t.Helper()
	e := New(&limit.Budget{})
	err := limit.Catch(func() {
		outputs, err := e.Compile(code).Run(nil, fixedScope{})
		if text = "error"; err == nil {
			text = strings.TrimSuffix(strings.TrimPrefix(e.toJSON(outputs, JavaNumber), "["), "]")
		}
	})
	if err != nil {
		return "stopped"
	}
	return text
}

func checkOutputs(t *testing.T, examples [][2]string) {
	t.Helper()
	for _, example := range examples {
		if got := outputsOf(t, example[0]); got != example[1] {
			t.Errorf("%s gives %s, want %s", example[0], got, example[1])
		}
	}
}

// The outputs are those of jackson-jq 1.0.0-preview.20240207. For most of them, gojq's differ.
func TestExpressionsGiveWhatJacksonJQDoes(t *testing.T) {
	checkOutputs(t, [][2]string{
		{`true or false and false`, `false`},
		{`true or false and false and true or true`, `true`},
		{`true or (false and false)`, `true`},
		{`.a = .b // 1`, `{"a":1}`},
		{`{} | .n += 1`, `error`},
		{`{n: null} | .n += 1 | .m //= 2`, `{"m":2,"n":1}`},
		{`[1, 2] | .[] |= empty`, `error`},
		{`9223372036854775807 + 1`, `-9223372036854775808`},
		{`2.5 * 2, 7 / 2, 5.9 % 2, -(1.0), pow(2; 3)`, `5,3.5,1,-1,8`},
		{`1 / 0`, `error`},
		{`"\(3.7 | floor) \(1e10) \([0.0001])"`, `"3.0 1.0E10 [1.0E-4]"`},
		{`[1.0, 1e10, 0.00001] | tostring`, `"[1,10000000000,1.0e-5]"`},
		{`[1.0, null, true] | join("-")`, `"1.0--true"`},
		{`" 1.50 ", "1e2" | tonumber`, `1.5,100`},
		{`"ab" * 0, "ab" * 1.5, "a,b" / ","`, `null,"ab",["a","b"]`},
		{`{a: {b: 1}} * {a: {c: 2}}, [1, 2, 1] - [1]`, `{"a":{"b":1,"c":2}},[2]`},
		{`"abc" | .[0]`, `error`},
		{`"abc" | .[0]?, .[1:]`, `"bc"`},
		{`{a: null, b: 1} | [paths], [recurse], [..]`, `[["b"]],[{"a":null,"b":1},1],[{"a":null,"b":1},null,1]`},
		{`null | has("a"), reverse, ltrimstr("a"), error`, `false,[],null`},
		{`"a1é2" | gsub("(?<d>[0-9])"; .d | tonumber + 1), sub("x"; "y")`, `"a2é3","a1é2"`},
		{`@uri "q=\("a b!")"`, `"q=a%20b!"`},
		{`1.5 | ceil`, `error`},
		{`try (1.5 | ceil) catch "caught"`, `"caught"`},
		{`def ceil: 2; def length: 3; 1.5 | ceil, length`, `2,3`},
		{`$ENV`, `error`},
	})
}

func TestWhatComesFromOutsideIsFixed(t *testing.T) {
	checkOutputs(t, [][2]string{
		{`{$item}, (1 as $item | $item), $WORKFLOW.id`, `{"item":5},1,"orders"`},
		{`$SECRET.a.b, $SECRET."a-b"["c" + "d"], $SECRET.a[1:]`, `"<a.b>","<a-b.cd>","a>"`},
		{`$WORKFLOW.other`, `error`},
		{`now, timestamp, random, uuid4 == uuid4`, `1.7000000005E9,1700000000500,0.5,false`},
		{`timestamp | strftime("EEE, d MMM yyyy'T'HH:mm:ss.SSSXXX")`, `"Tue, 14 Nov 2023T22:13:20.500Z"`},
		{`"2023-11-14" | strptime("yyyy-MM-dd")`, `1699920000000`},
		{`0 | strftime("HH"; "Europe/Rome")`, `stopped`},
	})
}

func TestEveryFunctionOfTheRuntimeCompiles(t *testing.T) {
	for name, arities := range jq.Functions() {
		for _, arity := range arities {
			code := name
			if arity > 0 {
				code += "(" + strings.Repeat(".;", arity-1) + ".)"
			}
			if err := New(&limit.Budget{}).Compile(code).Invalid; err != nil {
				t.Errorf("%s: %v", code, err)
			}
		}
	}
}

// The runtime logs such a text as it is, and fails on one that it takes for an expression.
func TestOnlySomeProseIsInvalid(t *testing.T) {
	for text, isInvalid := range map[string]bool{"Done": true, "All done": true, "a/b": true, "example.com": true, "Hello, world": false, "keys": false} {
		if err := New(&limit.Budget{}).Compile(text).Invalid; (err != nil) != isInvalid {
			t.Errorf("%q: %v", text, err)
		}
	}
}
