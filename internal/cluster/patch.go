package cluster

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Patch is a JSON merge patch of a few fields, for an object that is a controller's and not ours.
type Patch struct {
	Ref Ref
	// Base is the object as it was read. The patch fails with a conflict if it has changed since.
	Base Object
	// Fields are merged into the object, and a nil one is removed.
	Fields Object
	// Status picks the status subresource.
	Status bool
	DryRun bool
}

// Patch returns the patched object.
func (c *Client) Patch(ctx context.Context, patch Patch) (Object, error) {
	body := tree.JSON(tree.With(patch.Fields, tree.Get(patch.Base, "metadata", "resourceVersion"), "metadata", "resourceVersion"))
	options := metav1.PatchOptions{FieldManager: c.options.FieldManager, DryRun: dryRunOption(patch.DryRun)}
	var patched Object
	_, err := c.do(ctx, request{ref: patch.Ref, send: func(ctx context.Context, s *session, ref Ref) error {
		result, err := s.resource(ref).Patch(ctx, ref.Name, types.MergePatchType, []byte(body), options, subresources(patch.Status)...)
		if err == nil {
			patched = result.Object
		}
		return withoutObject(err)
	}})
	return patched, err
}

func subresources(status bool) []string {
	if status {
		return []string{"status"}
	}
	return nil
}
