package cluster

import (
	"context"
	"slices"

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

// Exists reports whether there is an object. It asks for the metadata alone, so no Secret's values are sent.
func (c *Client) Exists(ctx context.Context, ref Ref) (bool, error) {
	_, err := c.do(ctx, request{ref: ref, send: func(ctx context.Context, s *session, ref Ref) error {
		_, err := s.brief.Resource(ref.Resource).Namespace(ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
		return err
	}})
	if IsGone(err) {
		return false, nil
	}
	return err == nil, err
}

// Serves reports whether the cluster has an API group. Kubernetes lets every user ask.
func (c *Client) Serves(ctx context.Context, group string) (bool, error) {
	var served metav1.APIGroupList
	_, err := c.do(ctx, request{send: func(ctx context.Context, s *session, _ Ref) error { return s.discover(ctx, &served, "/apis") }})
	return slices.ContainsFunc(served.Groups, func(g metav1.APIGroup) bool { return g.Name == group }), err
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
