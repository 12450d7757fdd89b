package lifecycle

import (
	"context"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
)

// Delete removes the object with a UID and waits until it is gone. It leaves a newer one of the
// same name alone, with cluster.ErrReplaced. While finalizers hold the object, last is how it was last seen.
func (o Object) Delete(ctx context.Context, uid UID) (last cluster.Object, err error) {
	if uid == "" || strings.HasPrefix(string(uid), unconfirmed) {
		live, err := o.Client.Get(ctx, o.Ref)
		if err != nil {
			return nil, err
		}
		if !uid.matches(live) {
			return nil, cluster.ErrReplaced
		}
		uid = UIDOf(live)
	}
	if gone, err := o.Client.Delete(ctx, o.Ref, string(uid)); gone || err != nil {
		return nil, err
	}
	err = o.Client.Follow(ctx, o.Ref, func(live cluster.Object, _ func(cluster.Ref)) bool {
		last = live
		return !uid.matches(live)
	})
	return last, err
}
