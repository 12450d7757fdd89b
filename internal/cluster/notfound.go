package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// explainNotFound tells what a 404 is about. Only the API server's own word may count as
// "gone", because Terraform then forgets the object.
func (s *session) explainNotFound(ctx context.Context, ref Ref, err error) error {
	if missing := whatIsMissing(ref, err); missing != nil {
		return missing
	}
	if ref.Resource.Group == "" {
		return errForeign // Every API server has the core group, and /apis never lists it.
	}
	// A missing CRD answers as any web server does, so ask what only an API server can answer.
	var groups metav1.APIGroupList
	if err := s.discover(ctx, &groups, "/apis"); err != nil {
		return err
	}
	if groups.Kind != "APIGroupList" {
		return errForeign
	}
	var others []string
	for _, group := range groups.Groups {
		if group.Name != ref.Resource.Group {
			continue
		}
		for _, version := range group.Versions {
			var served metav1.APIResourceList
			if err := s.discover(ctx, &served, "/apis", version.GroupVersion); errors.Is(err, errForeign) {
				return errNotServedYet // Discovery is catching up with a CRD that came or went.
			} else if err != nil {
				return err
			}
			if slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == ref.Resource.Resource }) {
				others = append(others, version.Version)
			}
		}
	}
	switch {
	case len(others) == 0:
		return ErrNoCRD
	case slices.Contains(others, ref.Resource.Version), slices.Contains(others, ref.NextVersion):
		return errNotServedYet
	}
	return fmt.Errorf("the cluster serves %s only as %v, which this release of the provider does not support", ref.Resource.GroupResource(), others)
}

// whatIsMissing returns ErrNotFound or ErrNoNamespace if the API server's 404 says so, and otherwise nil.
func whatIsMissing(ref Ref, err error) error {
	status, _ := statusOf(err)
	if details := status.Details; details != nil && !apierrors.IsUnexpectedServerError(err) {
		if details.Kind == ref.Resource.Resource && details.Name == ref.Name {
			return ErrNotFound
		}
		if details.Kind == "namespaces" {
			return ErrNoNamespace
		}
	}
	return nil
}

var errForeign = errors.New("the host's answer does not look like a Kubernetes API server's; " +
	"check the host and any proxy in front of it")

func (s *session) discover(ctx context.Context, into runtime.Object, path ...string) error {
	body, err := s.rest.Get().AbsPath(path...).SetHeader("Accept", "application/json").Do(ctx).Raw()
	if apierrors.IsNotFound(err) || err == nil && json.Unmarshal(body, into) != nil {
		return errForeign
	}
	return err
}
