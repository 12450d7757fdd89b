package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Change describes an update as a function of the live object, so that it can be worked out
// again when another writer gets in first or a response is lost.
type Change struct {
	Ref Ref
	// UID, if set, is the only object that may be changed.
	UID string
	// Status picks the status subresource instead of the labels, the annotations and the content, such as spec or data.
	Status bool
	Target func(live Object) Object
	DryRun bool
	// Live, if set, is a fresh copy of the object, which saves a read.
	Live Object
}

// Outcome is an object before and after a change. After a dry run only its metadata is known.
type Outcome struct {
	Before, After Object
}

type patchOperation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// Update makes an object equal its target, and writes nothing if it already does.
//
// It sends a JSON patch that replaces whole sections and is pinned to the resourceVersion
// that the target was worked out from. Server-side apply would depend on managedFields, which
// operators wipe, and prunes some unknown keys in silence. A merge patch cannot carry a null.
func (c *Client) Update(ctx context.Context, change Change) (Outcome, error) {
	ref, live := change.Ref, change.Live
	if live == nil {
		var err error
		if live, err = c.recentOrGet(ctx, ref, change.DryRun); err != nil {
			return Outcome{}, err
		}
	}
	if !change.DryRun {
		c.recent.forget(ref)
	}
	// A write is safe on a stale copy, which the server refuses. Finding nothing to write is not.
	trusted := change.DryRun || change.Live != nil
	outcome := Outcome{Before: live}
	err := c.write(ctx, request{ref: ref, dryRun: change.DryRun, again: apierrors.IsConflict, send: func(ctx context.Context, s *session, ref Ref) error {
		base := live
		live = nil
		patch, err := change.patch(base)
		if base == nil || !trusted && patch == nil {
			if base, err = s.get(ctx, ref); err != nil {
				return err
			}
			patch, err = change.patch(base)
		}
		if err != nil {
			return err
		}
		if patch == nil {
			outcome.After = base
			return nil
		}
		outcome.Before = base
		outcome.After, err = c.sendPatch(withSubject(ctx, base), s, ref, change, patch)
		return err
	}})
	return outcome, err
}

// patch returns nil if there is nothing to write.
func (change Change) patch(live Object) ([]byte, error) {
	switch {
	case live == nil:
		return nil, nil
	case change.UID != "" && UID(live) != change.UID:
		return nil, ErrReplaced
	case DeletedAt(live) != "":
		return nil, ErrDeleting
	}
	target := change.Target(live)
	var operations []patchOperation
	for _, section := range change.sections(live, target) {
		now, then := tree.Get(live, section...), tree.Get(target, section...)
		isObject := tree.At[Object](now) != nil || tree.At[Object](then) != nil
		path := "/" + strings.Join(section, "/")
		switch {
		case tree.Equal(now, then), isObject && len(tree.At[Object](now))+len(tree.At[Object](then)) == 0:
		case then != nil:
			operations = append(operations, patchOperation{"add", path, then})
		case isObject:
			operations = append(operations, patchOperation{"add", path, Object{}}) // A CRD may require its spec.
		default:
			operations = append(operations, patchOperation{"remove", path, nil})
		}
	}
	if operations == nil {
		return nil, nil
	}
	version := tree.Get(live, "metadata", "resourceVersion")
	return json.Marshal(append(operations, patchOperation{"replace", "/metadata/resourceVersion", version}))
}

// sections returns the parts of an object that the change may replace, each as a chain of keys.
func (change Change) sections(live, target Object) [][]string {
	if change.Status {
		return [][]string{{"status"}}
	}
	sections := [][]string{{"metadata", "labels"}, {"metadata", "annotations"}}
	both := maps.Clone(live)
	maps.Copy(both, target)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, key) {
			sections = append(sections, []string{key})
		}
	}
	return sections
}

func (c *Client) sendPatch(ctx context.Context, s *session, ref Ref, change Change, patch []byte) (Object, error) {
	options := metav1.PatchOptions{
		FieldManager:    c.options.FieldManager,
		FieldValidation: metav1.FieldValidationStrict,
		DryRun:          dryRunOption(change.DryRun),
	}
	patched, err := s.resourceForWrite(ref, change.DryRun).Patch(ctx, ref.Name, types.JSONPatchType, patch, options, subresources(change.Status)...)
	if err != nil {
		return nil, withoutObject(err)
	}
	return patched.Object, nil
}

// withoutObject drops the copy of the whole object that the server quotes when it cannot
// decode the result of a patch.
func withoutObject(err error) error {
	failure, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return err
	}
	if _, quoted, found := strings.Cut(failure.ErrStatus.Message, "patch: Invalid value: "); found {
		if object, err := strconv.QuotedPrefix(quoted); err == nil {
			failure.ErrStatus.Message = strings.TrimPrefix(quoted[len(object):], ": ")
		}
	}
	return failure
}
