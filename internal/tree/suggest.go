package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("_", "", "-", "")

// Closest returns the candidate that word is most likely a slip for.
// Letter case, underscores and hyphens cost nothing.
func Closest(word string, candidates []string) (closest string, found bool) {
	word = fold(word)
	length := utf8.RuneCountInString(word)
	best := min(max(length/3, 1), 3) + 1
	for _, candidate := range candidates {
		folded := fold(candidate)
		if gap := utf8.RuneCountInString(folded) - length; gap > best || -gap > best {
			continue
		}
		if distance := foldedDistance(word, folded); distance < best || found && distance == best && candidate < closest {
			closest, best, found = candidate, distance, true
		}
	}
	return closest, found
}

// DidYouMean returns a sentence, with a space before it, that offers a word.
func DidYouMean(meant string) string {
	return " Did you mean " + Quote(meant) + "?"
}

// Suggest returns DidYouMean for the candidate closest to word, or "" if none is close.
func Suggest(word string, candidates []string) string {
	if meant, found := Closest(word, candidates); found {
		return DidYouMean(meant)
	}
	return ""
}

// Slips returns the number of typing mistakes between two words, as Closest counts them.
func Slips(a, b string) int {
	return foldedDistance(fold(a), fold(b))
}

func foldedDistance(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && transposed(a, b) {
		return 1
	}
	return distance
}

func fold(word string) string {
	return separators.Replace(strings.ToLower(word))
}

// transposed reports whether two different words differ by one swap of neighbours.
func transposed(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	return i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}
