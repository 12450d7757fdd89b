// Package lifecycle creates, reads, updates and deletes one object, of any API group and with
// or without a spec. It knows nothing of Terraform's arguments or of any one kind.
package lifecycle

import (
	"context"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
)

// Object is one object on a cluster.
type Object struct {
	Client *cluster.Client
	Ref    cluster.Ref
	// Schema tells how to merge the object's content with what others have written.
	Schema *crd.Schema
	// Stamp, if set, fills in what the server requires and the caller cannot know, such as
	// a time. Live is nil for a new object.
	Stamp func(target, live cluster.Object, now time.Time) cluster.Object
}

// UID tells an object from a later one of the same name. The empty one matches any object.
type UID string

// unconfirmed begins the UID of an object whose create got no answer. The create's ID follows.
const unconfirmed = "unconfirmed:"

// NeverCreated is a UID that matches no object.
const NeverCreated UID = unconfirmed + "never"

// UIDOf returns the UID that the server gave an object.
func UIDOf(live cluster.Object) UID {
	return UID(cluster.UID(live))
}

// Identifies reports whether u is set, and is the UID of live.
func (u UID) Identifies(live cluster.Object) bool {
	return u != "" && u.matches(live)
}

func (u UID) matches(live cluster.Object) bool {
	if createID, ok := strings.CutPrefix(string(u), unconfirmed); ok {
		return cluster.CreateID(live) == createID
	}
	return u == "" || u == UIDOf(live)
}

// Read returns the object with a UID, as it was at most a minute ago.
// It fails with cluster.ErrReplaced if another object has the name.
func (o Object) Read(ctx context.Context, uid UID) (cluster.Object, error) {
	live, err := o.Client.Recent(ctx, o.Ref)
	if err == nil && !uid.matches(live) {
		return nil, cluster.ErrReplaced
	}
	return live, err
}

func (o Object) stamped(target, live cluster.Object) cluster.Object {
	if o.Stamp == nil {
		return target
	}
	return o.Stamp(target, live, time.Now())
}
