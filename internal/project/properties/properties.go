// Package properties reads and overrides Java properties files as Quarkus takes them.
package properties

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	java "github.com/magiconair/properties"
)

const blanks = " \t\f"

// Entry is one property.
type Entry struct {
	Key, Value string
	// Line and LastLine are the lines that it stands on, counted from 1.
	Line, LastLine int
	// Assigned says that = or : follows the key. Java also takes a space, or nothing.
	Assigned bool
}

// Parse returns the entries of a text whose lines end in \n. Its error names a line and quotes nothing.
func Parse(text string) ([]Entry, error) {
	// The library tells no line numbers, so it is given one entry at a time.
	loader := java.Loader{Encoding: java.UTF8, DisableExpansion: true}
	lines := strings.Split(text, "\n")
	var entries []Entry
	for i := 0; i < len(lines); i++ {
		// An entry that starts with = or : has no key, and is a ruler at most.
		if line := strings.TrimLeft(lines[i], blanks); line == "" || strings.ContainsAny(line[:1], "#!=:") {
			continue
		}
		first := i
		var joined strings.Builder
		for ; continues(lines[i]) && i+1 < len(lines); i++ {
			joined.WriteString(strings.TrimLeft(lines[i][:len(lines[i])-1], blanks))
		}
		joined.WriteString(strings.TrimLeft(lines[i], blanks))
		parsed, err := loader.LoadBytes([]byte(joined.String() + "\n"))
		if err != nil {
			return nil, fmt.Errorf(`line %d: \u must be followed by four hexadecimal digits. Write a backslash as \\`, first+1)
		}
		for key, value := range parsed.Map() {
			entries = append(entries, Entry{key, value, first + 1, i + 1, isAssignment(joined.String())})
		}
	}
	return entries, nil
}

// continues reports whether a line ends in a backslash that is not itself escaped.
func continues(line string) bool {
	return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1
}

func isAssignment(line string) bool {
	end := strings.IndexAny(line, "=:")
	return end >= 0 && !strings.ContainsAny(strings.TrimRight(strings.ReplaceAll(line[:end], `\ `, "_"), blanks), blanks)
}

// SplitProfiles splits a key such as %dev,test.port into its Quarkus profiles and its name.
func SplitProfiles(key string) (profiles []string, name string) {
	if prefix, name, found := strings.Cut(key, "."); found && strings.HasPrefix(prefix, "%") {
		return strings.Split(prefix[1:], ","), name
	}
	return nil, key
}

// Variable returns the environment variable from which Quarkus reads a property.
func Variable(key string) string {
	return strings.ToUpper(Underscored(key))
}

// Underscored returns text with _ for each character that is no ASCII letter or digit.
func Underscored(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, text)
}

// Override returns text with overrides at its end, and the entries of text that are left. An
// override also removes the forms of its key that Quarkus would prefer: with a profile, or with quotes.
func Override(text string, entries []Entry, overrides map[string]string) (string, []Entry) {
	if len(overrides) == 0 {
		return text, entries
	}
	unquoted := func(key string) string { return strings.ReplaceAll(key, `"`, "") }
	overridden := map[string]bool{}
	for key := range overrides {
		overridden[unquoted(key)] = true
	}
	lines := strings.SplitAfter(text, "\n")
	var left []Entry
	for _, entry := range entries {
		if _, name := SplitProfiles(entry.Key); overridden[unquoted(entry.Key)] || overridden[unquoted(name)] {
			clear(lines[entry.Line-1 : entry.LastLine])
		} else {
			left = append(left, entry)
		}
	}
	var result strings.Builder
	if rest := strings.TrimRight(strings.Join(lines, ""), "\n"); rest != "" {
		result.WriteString(rest + "\n\n") // the blank line ends an entry that continues
	}
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		value := escape(overrides[key], "")
		if strings.HasPrefix(value, " ") {
			value = `\` + value
		}
		result.WriteString(escape(key, " =:#!") + "=" + value + "\n")
	}
	return result.String(), left
}

// escape is not the library's, which lets an = in a key and a space before a value pass.
func escape(text, special string) string {
	var escaped strings.Builder
	for _, r := range text {
		if i := strings.IndexRune("\n\r\t\f", r); i >= 0 {
			escaped.WriteString(`\` + "nrtf"[i:i+1])
			continue
		}
		if r == '\\' || strings.ContainsRune(special, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
