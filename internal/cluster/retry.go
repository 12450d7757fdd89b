package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// minAttempts keeps a few long stalls from using up the patience.
	minAttempts = 4
	// An exec plugin learns of an expired token from one 401; a second may be another request's race.
	maxReconnects = 2
	firstPause    = 50 * time.Millisecond
	longestPause  = 2 * time.Second
)

// request is one call to the API server, and how to persist with it.
type request struct {
	ref Ref
	// send gets ref at the version to use.
	send func(context.Context, *session, Ref) error
	// dryRun gives up early, because a plan must not wait for a cluster that is not there yet.
	dryRun bool
	// again names further errors that are worth another attempt.
	again func(error) bool
}

// do sends a request until it succeeds, fails for good or has used up the client's patience.
// The flag reports whether a failed attempt may have been carried out.
func (c *Client) do(ctx context.Context, r request) (uncertain bool, err error) {
	timing := c.options.Timing
	giveUp := time.Now().Add(timing.Patience)
	pause, reconnects := firstPause, 0
	// Behind a load balancer, a restart shows as a 502 or 503 and not as a lost connection.
	afterOutage := false
	// A thousand objects must not each wait anew for a cluster or a CRD that is not there.
	_, waitedInVain := c.outOfReach.Load(r.ref.Resource)
	hurried := r.dryRun || waitedInVain
	for attempt := 1; ; attempt++ {
		session, err := c.connect()
		if err != nil {
			return uncertain, err
		}
		err = c.attempt(ctx, session, r, timing.Attempt)
		absent := IsUnanswered(err) || errors.Is(err, ErrNoCRD)
		if !absent {
			c.outOfReach.Delete(r.ref.Resource)
		}
		if err == nil {
			return uncertain, nil
		}
		afterOutage = afterOutage || IsTransient(err)
		uncertain = uncertain || mayHaveLanded(err)
		timedOut := errors.Is(err, context.DeadlineExceeded)

		switch {
		case ctx.Err() != nil:
			return uncertain, err
		case apierrors.IsUnauthorized(err) && reconnects < maxReconnects:
			reconnects++
			c.disconnect(session)
			continue
		case !r.worthRepeating(err, afterOutage):
			return uncertain, err
		case hurried && timedOut, attempt >= minAttempts && (hurried || time.Now().After(giveUp)):
			if absent && !r.dryRun {
				c.outOfReach.Store(r.ref.Resource, true)
			}
			return uncertain, fmt.Errorf("gave up after %d attempt(s): %w", attempt, err)
		case timedOut:
			timing.Attempt *= 2
		}

		delay := wait.Jitter(pause, 0.5)
		if seconds, ok := apierrors.SuggestsClientDelay(err); ok {
			delay = max(delay, min(time.Duration(seconds)*time.Second, timing.Patience))
		}
		select {
		case <-ctx.Done():
			return uncertain, fmt.Errorf("%w, after: %w", ctx.Err(), err)
		case <-time.After(delay):
		}
		pause = min(2*pause, longestPause)
	}
}

func (r request) worthRepeating(err error, afterOutage bool) bool {
	return IsTransient(err) || afterOutage && mayBeStarting(err) || r.again != nil && r.again(err)
}

func (c *Client) attempt(ctx context.Context, s *session, r request, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := c.sendToServedVersion(ctx, s, r)
	if apierrors.IsNotFound(err) {
		return s.explainNotFound(ctx, r.ref, err)
	}
	return err
}

// write is do for a request that changes the cluster.
func (c *Client) write(ctx context.Context, r request) error {
	uncertain, err := c.do(ctx, r)
	if err != nil && uncertain && !r.dryRun {
		return &UncertainError{err}
	}
	return err
}
