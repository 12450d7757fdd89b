package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// suggester finds near misses until it has done a fixed amount of work, so that
// thousands of mistakes among thousands of names still take linear time.
type suggester struct{ work int }

const (
	maxSuggestionWork = 30_000_000
	trivialWork       = 20_000 // enough for any key, so that a slip in one is always found
)

func (s *suggester) closest(word string, candidates []string) (string, bool) {
	length := max(len(word), 10)
	if work := length * length * len(candidates); work > trivialWork {
		if s.work+work > maxSuggestionWork {
			return "", false
		}
		s.work += work
	}
	return tree.Closest(word, candidates)
}

func (s *suggester) didYouMean(word string, candidates []string) string {
	if meant, found := s.closest(word, candidates); found {
		return tree.DidYouMean(meant)
	}
	return ""
}

// shortWord is the length up to which words resemble each other by chance, as env does end.
const shortWord = 4

// meantField returns the field that a key which the object lacks is a near miss of, or nil.
// That makes it an error, so the looser the likeness, the more else must agree: the
// field is not set, and the value would suit it. "author: Ann" is no attempt at auth.
func (s *suggester) meantField(shape *grammar.Shape, object map[string]any, key string) *grammar.Field {
	if strings.HasPrefix(key, "x-") || key == "dataOutputSchema" { // the author's own, or the next version's
		return nil
	}
	isFree := func(f *grammar.Field) bool { return object[f.Name] == nil }
	suits := func(f *grammar.Field) bool { return f.Shape.Kind != grammar.Opaque && f.Shape.Accepts(object[key]) }
	isReal := grammar.KeyHomes()[key] != nil // and so more likely misplaced than misspelt

	if name, found := s.closest(key, shape.Keys()); found {
		switch f, slips := shape.Field(name), tree.Slips(key, name); {
		case slips == 0, slips == 1 && isFree(f) && len(key) > shortWord:
			return f
		case suits(f) && (!isReal || isFree(f) && (slips == 1 || rewords(key, name))):
			return f
		}
	}
	for i := range shape.Fields {
		if f := &shape.Fields[i]; !isReal && isFree(f) && suits(f) && rewords(key, f.Name) {
			return f
		}
	}
	return nil
}

// rewords reports whether key is a name of several words with some left out, as in
// default or stateFilter, or with the last one longer, as in iterationParameter.
func rewords(key, name string) bool {
	remaining := camelWords(name)
	if len(remaining) > 1 && strings.HasPrefix(key, name) {
		return len(camelWords(key)) == len(remaining)
	}
	for _, word := range camelWords(key) {
		i := slices.Index(remaining, word)
		if i < 0 {
			return false
		}
		remaining = remaining[i+1:]
	}
	return len(key) >= shortWord
}

func camelWords(name string) []string {
	var spaced strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

func (c *checker) didYouMeanUnlessSecret(at tree.Path, word string, candidates []string) string {
	if isSecret(at) {
		return ""
	}
	return c.suggester.didYouMean(word, candidates)
}
