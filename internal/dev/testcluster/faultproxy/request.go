package faultproxy

import (
	"net/http"
	"net/url"
	"strings"
)

// Request is what a client sent.
type Request struct {
	Method string
	Path   string
	Query  url.Values
	Header http.Header
	Body   []byte
}

// String gives the method and the path.
func (r Request) String() string {
	return r.Method + " " + r.Path
}

// Token returns the request's bearer token.
func (r Request) Token() string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// IsWatch reports whether the request opens a watch.
func (r Request) IsWatch() bool {
	return r.Query.Get("watch") == "true"
}

// IsDryRun reports whether the request only tries a write.
func (r Request) IsDryRun() bool {
	return r.Query.Has("dryRun")
}

// IsWrite reports whether the request would change the cluster.
func (r Request) IsWrite() bool {
	return r.Method != http.MethodGet && !r.IsDryRun()
}

// Predicate picks requests. A proxy calls its predicates one at a time, so they may keep
// count, but they must not call the proxy.
type Predicate func(Request) bool

// Any picks every request.
func Any(Request) bool {
	return true
}

// Nth picks only the nth of the requests that when picks, counting from 1.
func Nth(n int, when Predicate) Predicate {
	return counting(when, func(seen int) bool { return seen == n })
}

// First picks the first n of the requests that when picks.
func First(n int, when Predicate) Predicate {
	return counting(when, func(seen int) bool { return seen <= n })
}

// Every picks each nth of the requests that when picks.
func Every(n int, when Predicate) Predicate {
	return counting(when, func(seen int) bool { return seen%n == 0 })
}

func counting(when Predicate, pick func(seen int) bool) Predicate {
	seen := 0
	return func(request Request) bool {
		if !when(request) {
			return false
		}
		seen++
		return pick(seen)
	}
}
