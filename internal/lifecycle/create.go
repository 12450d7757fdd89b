package lifecycle

import (
	"context"
	"crypto/rand"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
)

// Create makes a new object and then writes its status, if want has one. It never adopts an existing object.
//
// The UID is set, even with an error, once the object may exist. Written.After is nil until it surely does.
func (o Object) Create(ctx context.Context, want cluster.Object) (UID, Written, error) {
	createID := rand.Text()
	// The server ignores a status here, but refuses fields in it that its CRD lacks.
	sent := o.stamped(want, nil)
	live, err := o.Client.Create(ctx, o.Ref, sent, createID)
	switch {
	case cluster.IsUncertain(err):
		return UID(unconfirmed + createID), Written{}, err
	case err != nil:
		return "", Written{}, err
	}
	uid := UIDOf(live)
	if want["status"] != nil {
		outcome, err := o.Client.Update(ctx, cluster.Change{
			Ref: o.Ref, UID: string(uid), Live: live, Status: true,
			Target: func(live cluster.Object) cluster.Object { return o.Target(nil, want, live) },
		})
		if err != nil {
			return uid, Written{After: live}, err
		}
		live = outcome.After
	}
	return uid, Written{After: live, Altered: o.altered(want, sent, live)}, nil
}

// TryCreate asks the server whether it would create the object.
func (o Object) TryCreate(ctx context.Context, want cluster.Object) error {
	return o.Client.TryCreate(ctx, o.Ref, o.stamped(want, nil))
}
