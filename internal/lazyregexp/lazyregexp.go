// Package lazyregexp compiles a pattern when it is first used. Terraform starts the provider
// several times for each command, and most starts need none.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that compiles pattern once. It panics, then, if pattern is not valid.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
