package cluster

import (
	"context"
	"encoding/json"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Delete begins to delete the object with a UID, and reports whether it is gone already.
// It leaves a newer object of the same name alone.
func (c *Client) Delete(ctx context.Context, ref Ref, uid string) (gone bool, err error) {
	c.recent.forget(ref)
	options, err := json.Marshal(metav1.NewPreconditionDeleteOptions(uid))
	if err != nil {
		return false, err
	}
	err = c.write(ctx, request{ref: ref, send: func(ctx context.Context, s *session, ref Ref) error {
		// The dynamic client discards the response, which says whether finalizers hold the object.
		body, err := within(s.rest.Delete(), ref).Name(ref.Name).SetHeader("Content-Type", "application/json").Body(options).Do(ctx).Get()
		status, isStatus := body.(*metav1.Status)
		gone = isStatus && status.Status == metav1.StatusSuccess
		return err
	}})
	if apierrors.IsConflict(err) {
		// Usually the precondition, but an admission webhook may answer with any code.
		live, readErr := c.Get(ctx, ref)
		if readErr == nil && UID(live) != uid {
			return true, ErrReplaced
		}
		if IsGone(readErr) {
			err = readErr
		}
	}
	return gone || IsGone(err), err
}
