package tree

import (
	"strconv"
	"strings"
)

// Quote returns a user's text as a message shows it: in quotes, on one line, and not too long.
func Quote(text string) string {
	const maxQuoted = 80
	return strconv.Quote(Clip(text, maxQuoted))
}

// Clip cuts text off after a number of characters, and marks the cut.
func Clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Either lists one or more alternatives as a sentence does.
func Either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
