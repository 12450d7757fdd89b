package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// AnnotationPrefix begins the annotations that the provider keeps for itself.
const AnnotationPrefix = "terraform-provider-kubecr/"

// CreateIDAnnotation is the annotation that tells a create's lost response from a lost race.
const CreateIDAnnotation = AnnotationPrefix + "create-id"

// CreateID returns the random ID that an object was created with.
func CreateID(object Object) string {
	return Annotation(object, CreateIDAnnotation)
}

// Create makes a new object that is annotated with createID, and never adopts an existing one.
// It waits for a CRD that is being installed.
func (c *Client) Create(ctx context.Context, ref Ref, object Object, createID string) (Object, error) {
	c.recent.forget(ref)
	object = tree.With(object, createID, "metadata", "annotations", CreateIDAnnotation)
	var created Object
	sent := false
	err := c.write(ctx, request{
		ref:   ref,
		again: func(err error) bool { return errors.Is(err, ErrNoCRD) || errors.Is(err, ErrNotFound) },
		send: func(ctx context.Context, s *session, ref Ref) error {
			var err error
			created, err = c.post(ctx, s, ref, object, false)
			// A proxy may have repeated even our first request, and a repeat can be
			// refused for a quota that the original used up.
			if err != nil && (apierrors.IsAlreadyExists(err) || sent && !IsTransient(err) && !apierrors.IsUnauthorized(err)) {
				created, err = s.claim(ctx, ref, createID, err)
			}
			sent = sent || mayHaveLanded(err)
			return err
		},
	})
	// Whatever became of earlier attempts, the name is known to be a stranger's.
	if uncertain, ok := errors.AsType[*UncertainError](err); ok && (errors.Is(err, ErrExists) || errors.Is(err, ErrDeleting)) {
		err = uncertain.Cause
	}
	return created, err
}

// claim returns the object under a name if it has createID, and otherwise the reason for refusal.
func (s *session) claim(ctx context.Context, ref Ref, createID string, refusal error) (Object, error) {
	existing, err := s.get(ctx, ref)
	switch {
	case err == nil && CreateID(existing) == createID:
		return existing, nil
	case !apierrors.IsAlreadyExists(refusal) && !IsTransient(err):
		return nil, refusal
	case err != nil:
		return nil, err
	case DeletedAt(existing) != "":
		return nil, fmt.Errorf("%w, and waits for the finalizers %s", ErrDeleting, strings.Join(Finalizers(existing), ", "))
	}
	return nil, ErrExists
}

// TryCreate asks the server whether it would create an object.
func (c *Client) TryCreate(ctx context.Context, ref Ref, object Object) error {
	err := c.write(ctx, request{ref: ref, dryRun: true, send: func(ctx context.Context, s *session, ref Ref) error {
		_, err := c.post(ctx, s, ref, object, true)
		return err
	}})
	if apierrors.IsAlreadyExists(err) {
		return ErrExists
	}
	return err
}

func (c *Client) post(ctx context.Context, s *session, ref Ref, object Object, dryRun bool) (Object, error) {
	options := metav1.CreateOptions{
		FieldManager:    c.options.FieldManager,
		FieldValidation: metav1.FieldValidationStrict,
		DryRun:          dryRunOption(dryRun),
	}
	object = tree.With(object, ref.Resource.GroupVersion().String(), "apiVersion")
	created, err := s.resourceForWrite(ref, dryRun).Create(ctx, &unstructured.Unstructured{Object: object}, options)
	if err != nil {
		return nil, err
	}
	return created.Object, nil
}

func dryRunOption(dryRun bool) []string {
	if dryRun {
		return []string{metav1.DryRunAll}
	}
	return nil
}
