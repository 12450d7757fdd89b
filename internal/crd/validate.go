package crd

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Validate returns every way in which value breaks the schema, skipping what is not known yet.
// Rename turns a path in value into the one that the user wrote. No finding quotes a value.
func (s *Schema) Validate(value any, rename func(tree.Path) tree.Path) []finding.Finding {
	v := validator{rename: rename}
	v.check(s, value, nil)
	return v.findings
}

// Unenforced returns the keywords in s whose value Validate would ignore.
func (s *Schema) Unenforced() []string {
	var keywords []string
	if s.Type != "" && typeNames[s.Type] == "" {
		keywords = append(keywords, "type: "+s.Type)
	}
	if !slices.Contains([]string{"", "byte", "date-time", "int32", "int64"}, s.Format) {
		keywords = append(keywords, "format: "+s.Format)
	}
	return keywords
}

type validator struct {
	rename   func(tree.Path) tree.Path
	findings []finding.Finding
}

// report adds an error whose problem ends in the names of some keys under path, and returns it.
func (v *validator) report(path tree.Path, problem string, keys ...string) *finding.Finding {
	names := make([]string, len(keys))
	for i, key := range keys {
		renamed := v.rename(path.Key(key))
		names[i] = renamed[len(renamed)-1].Key
	}
	v.findings = append(v.findings, finding.ErrorAt(v.rename(path), strings.TrimSpace(problem+" "+strings.Join(names, ", "))))
	return &v.findings[len(v.findings)-1]
}

func (v *validator) check(s *Schema, value any, path tree.Path) {
	if tree.IsUnknown(value) || s.Language != nil {
		return
	}
	if problem := s.typeProblem(value); problem != "" {
		v.report(path, problem)
		return
	}
	var problem string
	switch value := value.(type) {
	case map[string]any:
		v.checkObject(s, value, path)
	case []any:
		v.checkList(s, value, path)
	case string:
		problem = s.stringProblem(value)
		v.checkPodEnum(s, value, path)
	case int64:
		problem = s.integerProblem(value)
	}
	if problem = cmp.Or(problem, s.decodingProblem(value)); problem != "" {
		v.report(path, problem)
	}
}

func (v *validator) checkObject(s *Schema, object map[string]any, path tree.Path) {
	var misspelt []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if field, allowed := s.Field(key); allowed {
			v.check(field, object[key], path.Key(key))
			continue
		}
		known := slices.Sorted(maps.Keys(s.Properties))
		if meant, ok := tree.Closest(key, known); ok {
			misspelt = append(misspelt, meant)
			v.report(path.Key(key), "is not a known field."+tree.DidYouMean(meant))
		} else {
			v.report(path.Key(key), "is not a known field. The fields here are "+strings.Join(known, ", ")).Detail =
				"If the cluster's CRD is newer than this provider and has the field, set skip_validation = true."
		}
	}
	for _, key := range s.Required {
		if object[key] == nil && !slices.Contains(misspelt, key) {
			v.report(path.Key(key), "is required")
		}
	}
	if len(s.NeedsOne) > 0 && !slices.ContainsFunc(s.NeedsOne, func(key string) bool { return object[key] != nil }) {
		v.report(path, "needs one of", s.NeedsOne...).Warning = s.Advisory
	}
	// An unknown value may yet turn out to be null.
	set := slices.DeleteFunc(slices.Clone(s.Exclusive), func(key string) bool {
		return object[key] == nil || object[key] == "" || tree.IsUnknown(object[key])
	})
	if len(set) > 1 {
		v.report(path, "takes only one of", set...).Warning = s.Advisory
	}
}

// A near miss is a typing mistake. Any other value may come from a newer Kubernetes.
func (v *validator) checkPodEnum(s *Schema, text string, path tree.Path) {
	if s.PodEnum != nil && text != "" && !slices.Contains(s.PodEnum, text) {
		_, nearMiss := tree.Closest(text, s.PodEnum)
		v.report(path, NotOneOf(text, s.PodEnum)).Warning = !nearMiss
	}
}

func (v *validator) checkList(s *Schema, list []any, path tree.Path) {
	seen := map[string]bool{}
	for i, item := range list {
		v.check(s.item(), item, path.Index(i))
		if key, ok := s.entryKey(item); ok {
			if seen[key] {
				v.report(path.Index(i), "repeats an earlier entry's", s.ListKeys...)
			}
			seen[key] = true
		}
	}
}

var typeNames = map[string]string{
	"object":  "an object",
	"array":   "a list",
	"string":  "a string",
	"integer": "a whole number",
	"boolean": "a boolean",
}

func (s *Schema) typeProblem(value any) string {
	got, want := tree.Describe(value), typeNames[s.Type]
	if s.IntOrString {
		if got == typeNames["integer"] {
			return ""
		}
		want = typeNames["string"]
	}
	if want == "" || got == want {
		return ""
	}
	problem := "must be " + want
	if s.IntOrString {
		problem += " or a whole number"
	}
	problem += ", not " + got
	switch value.(type) {
	case bool, int64, float64:
		if want == typeNames["string"] {
			problem += ". Put it in quotes"
		}
	}
	return problem
}

func (s *Schema) stringProblem(text string) string {
	if s.Quantity {
		return "" // decodingProblem says more than its pattern would.
	}
	length := utf8.RuneCountInString(text)
	switch {
	case s.Enum != nil && !slices.Contains(s.Enum, text):
		return NotOneOf(text, s.Enum)
	case length < s.MinLength:
		return fmt.Sprintf("must have at least %d character(s)", s.MinLength)
	case s.MaxLength > 0 && length > s.MaxLength:
		return fmt.Sprintf("must have at most %d characters, and has %d", s.MaxLength, length)
	case s.Pattern != "" && !compiled(s.Pattern).MatchString(text):
		return "must match " + s.Pattern
	case s.Format == "byte":
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			return "must be base64. Pass plain text, such as PEM, through base64encode()"
		}
	case s.Format == "date-time":
		if _, err := time.Parse(time.RFC3339, text); err != nil {
			return `must be a time such as "2026-01-31T12:00:00Z"`
		}
	}
	return ""
}

// NotOneOf returns the problem with a text that is none of the allowed values.
func NotOneOf(text string, values []string) string {
	problem := "must be one of " + strings.Join(values, ", ")
	if meant, ok := tree.Closest(text, values); ok {
		problem += "." + tree.DidYouMean(meant)
	}
	return problem
}

func (s *Schema) integerProblem(number int64) string {
	switch {
	case s.Minimum != nil && number < *s.Minimum:
		return fmt.Sprintf("must be at least %d", *s.Minimum)
	case s.Maximum != nil && number > *s.Maximum:
		return fmt.Sprintf("must be at most %d", *s.Maximum)
	}
	return ""
}

var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	cached, ok := patterns.Load(pattern)
	if !ok {
		cached, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return cached.(*regexp.Regexp)
}
