package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// place is where a value stands, in the author's spelling.
type place struct {
	parent *place
	step   source.Step
	order  int    // places are numbered as they are visited
	state  *state // the state that it is in
	secret bool   // it is under auth, so its value may not be shown
	joined bool   // it is in the part that all states have, which the operator joins to the rest as text
}

// steps returns the way to p from an ancestor, or from the top if that is nil.
func (p *place) steps(from *place) []source.Step {
	var steps []source.Step
	for ; p != from && p.parent != nil; p = p.parent {
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	return steps
}

func (p *place) path(from *place) string {
	var path strings.Builder
	for _, step := range p.steps(from) {
		switch {
		case step.Index >= 0:
			fmt.Fprintf(&path, "[%d]", step.Index)
		case !isPlainKey(step.Key):
			fmt.Fprintf(&path, "[%s]", quote(step.Key))
		default:
			path.WriteString("." + step.Key)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

func isPlainKey(key string) bool {
	return key != "" && len(key) <= maxQuoted && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-$", r)
	})
}

// show returns a space and the quoted value for a message, or nothing for a secret.
func (p *place) show(value string) string {
	if p.secret {
		return ""
	}
	return " " + quote(value)
}

const maxQuoted = 80

func quote(text string) string {
	return strconv.Quote(clip(text, maxQuoted))
}

func clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// either lists alternatives as a sentence does.
func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// remark is a finding before it is put in words. Its text reads on from the name of its place.
type remark struct {
	at      *place
	text    string
	advice  string
	warning bool
	line    int
}

func (c *checker) errorf(at *place, format string, args ...any) *remark {
	r := &remark{at: at, text: fmt.Sprintf(format, args...)}
	c.remarks = append(c.remarks, r)
	return r
}

func (c *checker) warnf(at *place, format string, args ...any) *remark {
	r := c.errorf(at, format, args...)
	r.warning = true
	return r
}

// locate names a place as the author can find it.
func (c *checker) locate(at *place) string {
	if c.lines != nil {
		return fmt.Sprintf("line %d", c.lines.Of(at.steps(nil)))
	}
	return at.path(nil)
}

func (c *checker) findings() []finding.Finding {
	if c.lines != nil {
		for _, r := range c.remarks {
			r.line = c.lines.Of(r.at.steps(nil))
		}
	}
	slices.SortStableFunc(c.remarks, func(a, b *remark) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.at.order, b.at.order))
	})
	var findings []finding.Finding
	seen := map[string]bool{}
	for _, r := range c.remarks {
		message := r.message(false)
		if seen[message] { // several states share a line, or an anchor
			message = r.message(true)
		}
		if !seen[message] {
			seen[message] = true
			findings = append(findings, finding.Finding{Warning: r.warning, Summary: message, Detail: r.advice})
		}
	}
	return findings
}

// message names the place by line or by path, then the state, and then the key within it.
func (r *remark) message(inFull bool) string {
	at, path := r.at, r.at.path(nil)
	if at.state == nil || at.state.name == "" {
		if r.line == 0 {
			return strings.TrimSpace(path + r.text)
		}
		return fmt.Sprintf("line %d: %s%s", r.line, cmp.Or(path, "the workflow"), r.text)
	}
	where, subject := fmt.Sprintf("line %d", r.line), at.path(at.state.at)
	if r.line == 0 {
		last := at
		for last != at.state.at && last.step.Index >= 0 {
			last = last.parent
		}
		if where = path; last != at.state.at {
			subject = at.path(last.parent)
		}
	} else if inFull {
		subject = path
	}
	return fmt.Sprintf("%s, state %s: %s%s", where, quote(at.state.name), cmp.Or(subject, "the state"), r.text)
}
