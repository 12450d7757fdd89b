package cluster

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// NextVersionError wraps the refusal of an object by a cluster that serves only a Ref's next version.
type NextVersionError struct{ Cause error }

func (e *NextVersionError) Error() string { return e.Cause.Error() }
func (e *NextVersionError) Unwrap() error { return e.Cause }

// UsesNextVersion reports whether the cluster last answered at ref's next version.
func (c *Client) UsesNextVersion(ref Ref) bool {
	next, _ := c.atNextVersion.Load(ref.Resource)
	return next == true
}

// ExpectNextVersion tells the client what an earlier run found, which saves it a request.
// What the client has seen for itself counts for more.
func (c *Client) ExpectNextVersion(ref Ref) {
	c.atNextVersion.LoadOrStore(ref.Resource, true)
}

// served returns ref at the version that the cluster last answered at.
func (c *Client) served(ref Ref) Ref {
	return ref.at(c.UsesNextVersion(ref))
}

func (r Ref) at(nextVersion bool) Ref {
	if nextVersion {
		r.Resource.Version = r.NextVersion
	}
	return r
}

// sendToServedVersion sends a request to the version that answered last and, if that is not served, to the other.
func (c *Client) sendToServedVersion(ctx context.Context, s *session, r request) error {
	if r.ref.NextVersion == "" {
		return r.send(ctx, s, r.ref)
	}
	// The user has nothing to do about a deprecation, since the client moves on by itself.
	ctx = withOutdatedVersion(ctx, r.ref)
	next := c.UsesNextVersion(r.ref)
	err := r.send(ctx, s, r.ref.at(next))
	if isUnserved(r.ref, err) {
		next = !next
		err = r.send(ctx, s, r.ref.at(next))
	}
	if !isUnserved(r.ref, err) && !IsTransient(err) {
		c.atNextVersion.Store(r.ref.Resource, next)
	}
	if next && IsRefusal(err) {
		return &NextVersionError{err}
	}
	return err
}

// isUnserved reports whether err is a 404 about neither the object nor its namespace.
func isUnserved(ref Ref, err error) bool {
	return apierrors.IsNotFound(err) && whatIsMissing(ref, err) == nil
}
