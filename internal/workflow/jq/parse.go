package jq

import (
	"errors"
	"fmt"
	"strings"

	"github.com/itchyny/gojq"
)

// Expression is a parsed expression, and what it needs from around it.
type Expression struct {
	Query *gojq.Query
	// Missing are the functions that it calls and that neither it nor the runtime defines.
	Missing []Signature
	// Variables are its uses of variables that it does not bind.
	Variables []Variable
}

// Variable is one use of a variable, such as $SECRET.db.password.
type Variable struct {
	Name string
	// Keys are the keys that are read from it, as far as they are constant.
	Keys []string
}

// maxLength bounds the time and the stack that an expression takes, however it nests.
const maxLength = 64 << 10

// Parse parses an expression that has been unwrapped. It refuses what gojq takes and the runtime
// does not, and like the runtime it reads `Hello \(.name)` as if it stood in quotes.
// Its error never quotes a string literal, in which authors put credentials.
func Parse(code string) (*Expression, error) {
	if len(code) > maxLength {
		return nil, fmt.Errorf("it is longer than the limit of %d KiB", maxLength>>10)
	}
	expression, err := parse(code)
	if err != nil && !strings.HasPrefix(code, `"`) && strings.Contains(code, `\(`) {
		if quoted, err := parse(`"` + code + `"`); err == nil && isInterpolation(quoted.Query) {
			return quoted, nil
		}
	}
	return expression, err
}

func isInterpolation(query *gojq.Query) bool {
	return query.Term != nil && query.Term.Str != nil && len(query.Term.Str.Queries) > 0
}

func parse(code string) (*Expression, error) {
	query, err := parseWithEmptyCalls(code)
	if err != nil {
		return nil, err
	}
	if query.Term == nil && query.Left == nil {
		return nil, errors.New("it is empty")
	}
	if err := checkTokens(code); err != nil {
		return nil, err
	}
	walk := walker{Expression: &Expression{Query: query}}
	if walk.query(query); walk.err != nil {
		return nil, walk.err
	}
	return walk.Expression, nil
}

// parseWithEmptyCalls is gojq.Parse that takes now() for now, as the runtime does.
func parseWithEmptyCalls(code string) (*gojq.Query, error) {
	const maxEmptyCalls = 32 // each costs another pass
	for calls := 0; ; calls++ {
		query, err := gojq.Parse(code)
		syntax, failed := errors.AsType[*gojq.ParseError](err)
		if !failed {
			return query, nil
		}
		end := min(syntax.Offset, len(code))
		before, isEmpty := strings.CutSuffix(code[:end], "()")
		if !isEmpty || before == "" || !isNameByte(before[len(before)-1]) || calls == maxEmptyCalls {
			return nil, describe(syntax)
		}
		code = before + "  " + code[end:]
	}
}

func isNameByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_'
}

func describe(err *gojq.ParseError) error {
	const maxToken = 40
	switch text := err.Error(); {
	case text == "unexpected EOF":
		return errors.New("it ends too early")
	case strings.HasPrefix(text, "unexpected token") && strings.HasPrefix(err.Token, `"`):
		return fmt.Errorf("unexpected string before character %d", err.Offset+1)
	case strings.HasPrefix(text, "unexpected token"):
		return fmt.Errorf("unexpected %.*q at character %d", maxToken, err.Token, err.Offset-len(err.Token)+1)
	case strings.HasPrefix(text, "invalid escape"):
		return fmt.Errorf("invalid escape sequence before character %d", err.Offset+1)
	case strings.HasPrefix(text, "unterminated string"):
		return errors.New("a string is not closed")
	}
	return fmt.Errorf("invalid token before character %d", err.Offset+1)
}

// checkTokens finds, in code that gojq has parsed, the text that leaves no trace in its syntax tree.
func checkTokens(code string) error {
	inString, last := false, byte(0) // last is the latest byte that is no white space
	var interpolates []bool          // for each open parenthesis, whether a string goes on after it
	for i := 0; i < len(code); i++ {
		switch b := code[i]; {
		case b == '"':
			inString = !inString
		case inString && b == '\\':
			if i++; code[i] == '(' {
				inString, interpolates = false, append(interpolates, true)
			}
		case inString && strings.IndexByte("\b\f\n\r\t", b) >= 0:
			return errors.New(`a string holds a line break or a tab, which the runtime takes only as \n or \t`)
		case inString:
		case b == '#':
			comment, _, _ := strings.Cut(code[i:], "\n")
			i += len(comment)
			continue
		case b == '(':
			interpolates = append(interpolates, false)
		case b == ')' && len(interpolates) > 0:
			inString, interpolates = interpolates[len(interpolates)-1], interpolates[:len(interpolates)-1]
		case i > 0 && strings.HasPrefix(code[i:], ".[") && (isNameByte(code[i-1]) || strings.IndexByte(`])"?`, code[i-1]) >= 0):
			return errors.New("the runtime takes no dot between a value and a bracket, so write .a[0] for .a.[0]")
		case b == '}' && last == ',':
			return errors.New("the runtime takes no comma before a closing brace")
		}
		if code[i] > ' ' {
			last = code[i]
		}
	}
	return nil
}
