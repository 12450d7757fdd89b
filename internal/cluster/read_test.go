package cluster_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func isList(r faultproxy.Request) bool {
	return r.Method == http.MethodGet && strings.HasSuffix(r.Path, "/"+profiles.Resource)
}

// seedMany returns the names in the order of a list.
func (b *bed) seedMany(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("eu%03d", i)
		b.seed(names[i])
	}
	return names
}

func (b *bed) recent(names ...string) (last cluster.Object) {
	b.t.Helper()
	for _, name := range names {
		var err error
		if last, err = b.client.Recent(b.t.Context(), b.ref(name)); err != nil || cluster.RefOf(profiles, last) != b.ref(name) {
			b.t.Fatalf("%s reads as %v, %v", name, last, err)
		}
	}
	return last
}

func TestPaging(t *testing.T) {
	b := newBed(t, patient)
	names := b.seedMany(520)
	secondPage := func(r faultproxy.Request) bool { return r.Query.Has("continue") }
	expired := func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		gone := apierrors.NewResourceExpired("the snapshot is too old")
		gone.ErrStatus.ListMeta = metav1.ListMeta{Continue: r.URL.Query().Get("continue")}
		faultproxy.Refuse(gone)(w, r, server)
	}
	for name, fault := range map[string]faultproxy.Fault{"a lost page": faultproxy.LoseResponse, "an expired snapshot": expired} {
		t.Run("a list has each object once after "+name, func(t *testing.T) {
			injection := b.proxy.Inject(faultproxy.Nth(1, secondPage), fault)
			var listed []string
			wantError(t, b.client.List(t.Context(), cluster.Query{Resource: profiles, Namespace: b.namespace}, func(object cluster.Object) bool {
				listed = append(listed, tree.At[string](object, "metadata", "name"))
				return true
			}), nil)
			if injection.Hits() != 1 || !slices.Equal(listed, names) {
				t.Errorf("after %d faults got %v", injection.Hits(), listed)
			}
		})
	}
	t.Run("seven single reads earn each page of a refresh", func(*testing.T) {
		b.proxy.Forget()
		b.recent(names...)
		b.wantRequests(2 * (7 + 1))
	})
}

func TestRecent(t *testing.T) {
	// listed returns a bed whose client has the object "eu009" from a list.
	listed := func(t *testing.T) *bed {
		b := newBed(t, patient)
		b.recent(b.seedMany(10)...)
		b.wantRequests(7 + 1)
		return b
	}
	t.Run("does not serve an object from before an update", func(t *testing.T) {
		b := listed(t)
		b.rename(b.client, "eu009", "new")
		wantDisplayName(t, b.recent("eu009"), "new")
	})
	t.Run("lists only what has the label, and reads the rest one by one", func(t *testing.T) {
		b := newBed(t, patient)
		for _, name := range b.seedMany(10) {
			ref := b.ref(name)
			ref.Label = "absent"
			_, err := b.client.Recent(t.Context(), ref)
			wantError(t, err, nil)
		}
		b.wantRequests(10 + 1)
	})
	t.Run("does not serve an object from before a delete", func(t *testing.T) {
		b := listed(t)
		_, err := b.client.Delete(t.Context(), b.ref("eu009"), cluster.UID(b.recent("eu009")))
		wantError(t, err, nil)
		_, err = b.client.Recent(t.Context(), b.ref("eu009"))
		wantError(t, err, cluster.ErrNotFound)
	})
	t.Run("does not keep a read that an update overtakes", func(t *testing.T) {
		b := newBed(t, patient)
		b.seed("eu1")
		b.proxy.Inject(faultproxy.Nth(1, faultproxy.Any), func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			stale := httptest.NewRecorder()
			server.ServeHTTP(stale, r)
			b.rename(b.client, "eu1", "new")
			faultproxy.Respond(stale.Code, "application/json", stale.Body.String())(w, r, server)
		})
		wantDisplayName(t, b.recent("eu1"), "")
		wantDisplayName(t, b.recent("eu1"), "new")
	})
	t.Run("does not let a stale copy make an update seem needless", func(t *testing.T) {
		b := listed(t)
		b.rename(b.other, "eu009", "theirs")
		_, err := b.client.Update(t.Context(), b.setting("eu009", nil, "spec", "displayName"))
		wantError(t, err, nil)
		wantDisplayName(t, b.recent("eu009"), "")
	})
	t.Run("never concludes from a list that an object is gone", func(t *testing.T) {
		b := listed(t)
		b.seed("late")
		b.recent("late")
	})
	t.Run("asks once for a list that is forbidden, and then reads singly", func(t *testing.T) {
		b := newBed(t, patient)
		b.proxy.Inject(isList, denied)
		b.recent(b.seedMany(20)...)
		b.wantRequests(20 + 1)
	})
}

func TestFollowHearsOfAChangeWithoutPolling(t *testing.T) {
	b := newBed(t, cluster.Timing{Attempt: time.Minute, Patience: time.Minute, Poll: time.Hour})
	b.seed("eu1")
	looks := 0
	wantError(t, b.client.Follow(t.Context(), b.ref("eu1"), func(cluster.Object, func(cluster.Ref)) bool {
		looks++
		b.rename(b.other, "eu1", fmt.Sprint("look ", looks))
		return looks == 5
	}), nil)
}
