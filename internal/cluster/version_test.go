package cluster_test

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
)

func TestAVersionThatIsNotServedCostsOneRequest(t *testing.T) {
	b := newBed(t, impatient)
	ref := b.ref("eu1")
	ref.Resource.Version, ref.NextVersion = "v0", profiles.Version
	object := profile("eu1")
	object["apiVersion"] = ref.Resource.GroupVersion().String()

	_, err := b.client.Create(t.Context(), ref, object, "id")
	wantError(t, err, nil)
	b.wantRequests(2)
	_, err = b.client.Get(t.Context(), ref)
	wantError(t, err, nil)
	ref.Name = "missing"
	_, err = b.client.Get(t.Context(), ref)
	wantError(t, err, cluster.ErrNotFound)
	b.wantRequests(4)
}

func TestAnExpectedVersionThatIsNotServedIsGivenUp(t *testing.T) {
	b := newBed(t, impatient)
	b.seed("eu1")
	ref := b.ref("eu1")
	ref.NextVersion = "v2"
	for range 2 {
		b.client.ExpectNextVersion(ref)
		_, err := b.client.Get(t.Context(), ref)
		wantError(t, err, nil)
	}
	b.wantRequests(3)
}
