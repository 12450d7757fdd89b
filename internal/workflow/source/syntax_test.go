package source

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const ordersYAML = `id: orders
description: Takes orders
states:
  - name: Pay
    type: operation
    actions:
      - functionRef: charge
    transition: Check
  - name: Check
    type: switch
    dataConditions:
      - condition: "${ .total > 1 }"
        transition: 'Pay'
    defaultCondition:
      end: true
`

const ordersJSON = `{
  "id": "orders",
  "states": [
    {
      "name": "Pay",
      "end": true
    }
  ]
}
`

func noVerbatim([]string) bool { return false }

// slip is an edit that breaks a text, and the line and the words with which that is reported.
type slip struct {
	from, to string
	line     int
	cause    string
}

func expectCauses(t *testing.T, clean string, slips []slip) {
	t.Helper()
	for _, s := range slips {
		text := strings.Replace(clean, s.from, s.to, 1)
		for _, saved := range []string{text, byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSuffix(text, "\n")} {
			_, problems := Parse(saved, noVerbatim)
			if len(problems) != 1 || problems[0].Line != s.line || !strings.Contains(problems[0].Summary, s.cause) {
				t.Errorf("%q gives %v, want line %d: %s", saved, problems, s.line, s.cause)
			}
		}
	}
}

func TestASlipInYAMLHasItsLineAndCause(t *testing.T) {
	const condition = `"${ .total > 1 }"`
	expectCauses(t, ordersYAML, []slip{
		{"Takes", `"Takes`, 2, "a quote that opens here is not closed"},
		{"Takes", "'Takes", 2, "a quote that opens here is not closed"},
		{`1 }"`, "1 }", 12, "a quote that opens here is not closed"},
		{"true", `"true`, 15, "a quote that opens here is not closed"},
		{"Takes orders", "'It's big'", 2, "there is more after a closing quote"},
		{condition, `"${ .a == "b" }"`, 12, "there is more after a closing quote"},
		{condition, `"${ \(.a) }"`, 12, "a backslash in double quotes"},
		{`1 }"`, "1 }”", 12, "curly quotes"},
		{condition, "“${ {a: 1} }”", 12, "curly quotes"},
		{condition, "“${ .a }”", 12, "curly quotes"},

		{"Takes orders", "[a, b", 2, "a bracket that opens here is not closed"},
		{"charge", "{refName: charge", 7, "a bracket that opens here is not closed, or a comma is missing, by line 8"},
		{"charge", "{\n          a: 'b'\n          c: d}", 7, "a comma is missing, by line 9"},
		{"true", "[a", 15, "a bracket that opens here is not closed"},
		{"charge", "{refName: charge}}", 7, "there is more after a closing quote or bracket"},
		{"charge", "{refName: ${ .a }}", 7, "a value with brackets of its own"},

		{condition, "${ {a: .b} }", 12, `a value that contains ": "`},
		{condition, `${ .a == "order #1" }`, 12, `" #" starts a comment`},
		{condition, "! .paid", 12, "starts with ! is a YAML tag"},
		{condition, "!.paid", 12, "starts with ! is a YAML tag"},
		{condition, "{a: .b} | .c", 12, "a value that starts with"},
		{"Takes", "@Takes", 2, "a value that starts with @"},
		{"Takes orders", "*/5 * * * *", 2, "an alias has no anchor"},
		{"Takes orders", "* * * * *", 2, "an alias has no anchor"},
		{"Takes", "& takes", 2, "an anchor has no name"},

		{"    type: op", "\ttype: op", 5, "has a tab"},
		{"  - name: Pay", "\t- name: Pay", 4, "has a tab"},
		{"    type: op", "\u00a0\u00a0\u00a0\u00a0type: op", 5, "no-break"},
		{"    type: op", "    \u3000type: op", 5, "no-break"},
		{"id: ", "id:\u00a0", 1, "no-break"},
		{"    type: op", "     type: op", 5, "indented more than line 4"},
		{"    type: op", "\n     type: op", 6, "indented more than line 4"},
		{"    type: op", "   type: op", 5, "the indentation fits no list or object above"},
		{"  - name: Check", "- name: Check", 9, "the indentation fits no list or object above"},
		{"- name: Pay", "-name: Pay", 4, "the dash of a list item needs a space"},
		{"- name: Check", "-name: Check", 9, "the dash of a list item needs a space"},
		{"name: Pay", "name:Pay", 4, "a key needs a colon and a space"},
		{"type: op", "type = op", 5, "a key needs a colon and a space"},
		{"states:", "states", 3, "a key needs a colon and a space"},

		{"type: operation", "name: Again", 5, `duplicate key "name"`},
		{"    type: operation\n", "<<<<<<< HEAD\n    type: operation\n=======\n    type: inject\n>>>>>>> main\n", 5, "a merge conflict"},
		{"id:", "```yaml\nid:", 1, "a Markdown fence"},
		{"id:", "// orders\nid:", 1, "a comment starts with #"},
		{"    type: op", "    // pay\n    type: op", 5, "a comment starts with #"},
		{"Takes", "\x01", 2, "control characters are not allowed"},
	})
}

func TestASlipInJSONHasItsLineAndCause(t *testing.T) {
	expectCauses(t, ordersJSON, []slip{
		{`"Pay",`, `"Pay"`, 6, "a comma or a closing bracket is missing"},
		{"true", "[1 2]", 6, "a comma or a closing bracket is missing"},
		{`"Pay",`, `"Pay,`, 5, "a quote is not closed"},
		{`"Pay"`, `"P\d"`, 5, "a backslash"},
		{`"Pay"`, "“Pay”", 5, "straight double quotes"},
		{`"name"`, "“name”", 5, "straight double quotes"},
		{`  "id"`, "\u00a0 \"id\"", 2, "no-break"},
		{`"name":`, `"name"`, 5, "a key has no colon"},
		{"true", "None", 6, "expected text in double quotes"},
		{"true", "true // done", 6, "JSON has no comments"},
		{"]\n}", "]", 8, "the text ends before every bracket"},
		{"]\n}", "]\n}}", 9, "more after the end"},
		{"      \"end\": true\n", "<<<<<<< HEAD\n\"end\": true\n=======\n\"end\": false\n>>>>>>> main\n", 6, "a merge conflict"},
	})
	const want = "line 7: not valid JSON: the comma before this closing bracket must go."
	if got := JSONProblem(strings.Replace(ordersJSON, "true", "true,", 1)).Summary; got != want {
		t.Errorf("a trailing comma gives %q", got)
	}
}

func TestWhatOnlyLooksLikeASlipIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"# ours\n%YAML 1.2\n---\na: b":  "b",
		"a: |\n  %YAML 1.2":             "%YAML 1.2",
		"a: Hello! there":               "Hello! there",
		"a: '! b'":                      "! b",
		"a: ${ .b } # not ${ .c }":      "${ .b }",
		"a: ${ .b }! # not ${ .c }":     "${ .b }!",
		"a: “Big” orders":               "“Big” orders",
		"a: “${name}” is accepted":      "“${name}” is accepted",
		"a: “${a}” or “${b}”":           "“${a}” or “${b}”",
		"a: 10\u00a0kg":                 "10\u00a0kg",
		"{a: “Big” orders, b: another}": "“Big” orders",
	} {
		if file, problems := Parse(text, noVerbatim); file == nil || file.Value.(map[string]any)["a"] != want {
			t.Errorf("%q gives %v, %v", text, file, problems)
		}
	}
}

func TestNoBrokenTextPanicsOrIsQuoted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("\" ' [ ] { } : , # ! * & | - \\ \t \n \r \u2028 é", " ")
	for i := range 4000 {
		text := strings.Replace([]string{ordersYAML, ordersJSON}[i%2], "orders", "s3cr3t", 2)
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text))
			text = text[:at] + pieces[random.IntN(len(pieces))] + []string{"", " "}[random.IntN(2)] + text[at+random.IntN(2):]
		}
		if _, problems := Parse(text, noVerbatim); strings.Contains(fmt.Sprint(problems), "s3cr3t") {
			t.Fatalf("%q gives %v", text, problems)
		}
	}
}
