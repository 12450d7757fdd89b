package cluster

import (
	"context"
	"strings"
)

type (
	warningsKey struct{}
	subjectKey  struct{}
	outdatedKey struct{}
)

// WithWarnings returns a context whose requests pass the server's warnings to receive.
// For an update, live is the stored object, which the text may quote.
func WithWarnings(ctx context.Context, receive func(text string, live Object)) context.Context {
	return context.WithValue(ctx, warningsKey{}, receive)
}

func withSubject(ctx context.Context, live Object) context.Context {
	return context.WithValue(ctx, subjectKey{}, live)
}

// withOutdatedVersion returns a context whose requests drop the warning that ref's version is deprecated.
func withOutdatedVersion(ctx context.Context, ref Ref) context.Context {
	return context.WithValue(ctx, outdatedKey{}, ref.Resource.GroupVersion().String())
}

// warningHandler replaces client-go's, which logs warnings although they can quote secrets.
type warningHandler struct{}

func (warningHandler) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if apiVersion, _, _ := strings.Cut(text, " "); apiVersion == ctx.Value(outdatedKey{}) && strings.Contains(text, " is deprecated") {
		return
	}
	if receive, ok := ctx.Value(warningsKey{}).(func(string, Object)); ok {
		live, _ := ctx.Value(subjectKey{}).(Object)
		receive(text, live)
	}
}
