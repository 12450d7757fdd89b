package cluster

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const pageSize = 500

// Get reads an object from the server.
func (c *Client) Get(ctx context.Context, ref Ref) (Object, error) {
	return c.get(ctx, ref, false)
}

func (c *Client) get(ctx context.Context, ref Ref, dryRun bool) (Object, error) {
	var found Object
	_, err := c.do(ctx, request{ref: ref, dryRun: dryRun, send: func(ctx context.Context, s *session, ref Ref) (err error) {
		found, err = s.get(ctx, ref)
		return err
	}})
	return found, err
}

func (s *session) get(ctx context.Context, ref Ref) (Object, error) {
	found, err := s.resource(ref).Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	// Anything else would pass for a newer object of the name, and Terraform would forget ours.
	if found.GetName() != ref.Name || found.GetUID() == "" {
		return nil, errForeign
	}
	return found.Object, nil
}

// Query picks the objects of a resource.
type Query struct {
	Resource schema.GroupVersionResource
	// NextVersion is as in a Ref.
	NextVersion string
	// Namespace is empty for all of them.
	Namespace     string
	LabelSelector string
	FieldSelector string
	// Hurried gives up early on a cluster that does not answer, as a dry run does.
	Hurried bool
}

// List passes each matching object to visit, a page at a time, until visit returns false.
func (c *Client) List(ctx context.Context, query Query, visit func(Object) bool) error {
	ref := Ref{Resource: query.Resource, NextVersion: query.NextVersion, Namespace: query.Namespace}
	options := metav1.ListOptions{LabelSelector: query.LabelSelector, FieldSelector: query.FieldSelector, Limit: pageSize}
	for {
		var page *unstructured.UnstructuredList
		_, err := c.do(ctx, request{ref: ref, dryRun: query.Hurried, send: func(ctx context.Context, s *session, ref Ref) (err error) {
			page, err = s.resource(ref).List(ctx, options)
			return err
		}})
		// When its snapshot expires, the server offers to go on from the same place in a newer one.
		if status, _ := statusOf(err); apierrors.IsResourceExpired(err) && status.Continue != "" {
			options.Continue = status.Continue
			continue
		}
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			if !visit(item.Object) {
				return nil
			}
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}
