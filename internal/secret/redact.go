package secret

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	redacted = "(hidden)"
	// A shorter secret would match inside ordinary words, so it is hidden only in quotes.
	shortSecret = 4
	// Text that ends in this much of a secret's beginning was cut off in the middle of it.
	// A shorter secret counts only where it is not part of a longer word.
	longSecret = 8
)

// The provider cannot tell which values are sensitive, so none that the server quotes is shown.
var quotedValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((?:Invalid|Unsupported|Duplicate) value: )"(?:\\.|[^"\\])*"`)
})

// Redact returns text from the cluster, such as a webhook's refusal, without the secrets of some objects.
func Redact(text string, objects ...map[string]any) string {
	// Finding them all first hides the whole of two secrets that overlap.
	hidden := make([]bool, len(text))
	for _, object := range objects {
		for _, secret := range In(object) {
			for _, form := range formsOf(secret) {
				cover(hidden, text, form)
			}
		}
	}
	var cleaned strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			cleaned.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			cleaned.WriteString(redacted)
		}
	}
	return quotedValue().ReplaceAllString(cleaned.String(), "${1}"+redacted)
}

// cover sets hidden for each byte of text that belongs to the secret.
func cover(hidden []bool, text, secret string) {
	for start := range len(text) {
		rest := text[start:]
		found := strings.HasPrefix(rest, secret) && (len(secret) >= longSecret || !isLetterAt(text, start-1) && !isLetterAt(rest, len(secret)))
		if found || len(rest) >= longSecret && strings.HasPrefix(secret, rest) {
			for i := range min(len(secret), len(rest)) {
				hidden[start+i] = true
			}
		}
	}
}

func isLetterAt(text string, index int) bool {
	return index >= 0 && index < len(text) && unicode.IsLetter(rune(text[index]))
}

// formsOf returns a secret as it stands in plain text, in Go's quotes, in JSON, and line by line.
func formsOf(secret string) []string {
	quoted := strconv.Quote(secret)
	if len(secret) < shortSecret {
		return []string{quoted, "'" + secret + "'"}
	}
	encoded, _ := json.Marshal(secret) // A string always encodes.
	forms := []string{secret, quoted[1 : len(quoted)-1], string(encoded[1 : len(encoded)-1])}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortSecret && line != secret {
			forms = append(forms, line)
		}
	}
	return forms
}
