package cluster

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
)

// Follow reads an object again and again until visit is done with it, the object is gone or
// the context ends. It outlasts transient faults of any length, and a restart of the server.
//
// Visit may name further objects with watch, and is then called when one of them changes too.
func (c *Client) Follow(ctx context.Context, ref Ref, visit func(live Object, watch func(Ref)) (done bool)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	changed := make(chan struct{}, 1)
	watched := map[Ref]bool{}
	watch := func(ref Ref) {
		if !watched[ref] {
			watched[ref] = true
			go c.watch(ctx, ref, changed)
		}
	}
	watch(ref)

	admitted := time.Now()
	for {
		object, err := c.Get(ctx, ref)
		switch {
		case err == nil && visit(object, watch):
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil, IsTransient(err):
			admitted = time.Now()
		case !mayBeStarting(err) || time.Since(admitted) > c.options.Timing.Patience:
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		case <-time.After(c.options.Timing.Poll):
		}
	}
}

// watch signals each change to an object. It only cuts the next poll short, so nothing
// depends on a watch that is forbidden, dropped or silently dead.
func (c *Client) watch(ctx context.Context, ref Ref, changed chan<- struct{}) {
	options := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", ref.Name).String()}
	for {
		session, err := c.connect()
		if err != nil {
			return
		}
		watcher, err := session.resource(c.served(ref)).Watch(ctx, options)
		if IsDenied(err) {
			return
		}
		if err == nil {
			for range watcher.ResultChan() {
				select {
				case changed <- struct{}{}:
				default:
				}
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(c.options.Timing.Poll):
		}
	}
}
