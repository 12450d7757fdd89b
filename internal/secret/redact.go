package secret

import (
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	redacted = "(hidden)"
	// A shorter secret would match inside ordinary words, so it is hidden only in quotes.
	shortSecret = 4
	// Text that ends in this much of a secret's beginning was cut off in the middle of it.
	// A shorter secret that is a word, such as "prod", counts only where it is not part of a longer one.
	longSecret = 8
)

// Redact returns text from the cluster, such as a webhook's refusal, without the secrets of some objects.
func Redact(text string, objects ...map[string]any) string {
	// Finding them all first hides the whole of two secrets that overlap.
	hidden := make([]bool, len(text))
	coverQuotedValues(hidden, text)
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
	return cleaned.String()
}

// cover sets hidden for each byte of text that belongs to the secret.
func cover(hidden []bool, text, secret string) {
	isWord := len(secret) < longSecret && strings.Trim(secret, letters) == ""
	for start := 0; ; start++ {
		// Searching for the secret's beginning also finds one that was cut off.
		skipped := strings.Index(text[start:], secret[:min(len(secret), longSecret)])
		if skipped < 0 {
			return
		}
		start += skipped
		end := min(start+len(secret), len(text))
		if strings.HasPrefix(secret, text[start:end]) && (!isWord || !isLetterAt(text, start-1) && !isLetterAt(text, end)) {
			setAll(hidden[start:end])
		}
	}
}

func setAll(flags []bool) {
	for i := range flags {
		flags[i] = true
	}
}

// Other scripts do not count: many put no space between words.
const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func isLetterAt(text string, index int) bool {
	return index >= 0 && index < len(text) && strings.IndexByte(letters, text[index]) >= 0
}

// formsOf returns a secret as it stands in plain text, in Go's quotes, in JSON, and line by line.
func formsOf(secret string) []string {
	quoted := strconv.Quote(secret)
	if len(secret) < shortSecret {
		return []string{quoted, "'" + secret + "'"}
	}
	encoded := tree.JSON(secret)
	forms := []string{secret, quoted[1 : len(quoted)-1], encoded[1 : len(encoded)-1]}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortSecret && line != secret {
			forms = append(forms, line)
		}
	}
	return forms
}
