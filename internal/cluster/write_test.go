package cluster_test

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func firstWrite() faultproxy.Predicate {
	return faultproxy.Nth(1, faultproxy.Request.IsWrite)
}

func TestCreate(t *testing.T) {
	t.Run("has one winner among racers that lose responses", func(t *testing.T) {
		b := newBed(t, patient)
		b.proxy.Inject(faultproxy.First(8, faultproxy.Request.IsWrite), faultproxy.LoseResponse)
		errs := make([]error, 8)
		var racers sync.WaitGroup
		for i := range errs {
			racers.Go(func() { _, errs[i] = b.client.Create(t.Context(), b.ref("eu1"), profile("eu1"), strconv.Itoa(i)) })
		}
		racers.Wait()
		live, err := b.other.Get(t.Context(), b.ref("eu1"))
		wantError(t, err, nil)
		for i, err := range errs {
			won := cluster.CreateID(live) == strconv.Itoa(i)
			if won && err != nil || !won && (!errors.Is(err, cluster.ErrExists) || cluster.IsUncertain(err)) {
				t.Errorf("racer %d, winner %t, got %v", i, won, err)
			}
		}
	})
	t.Run("finds its object when the repeat is refused for a quota", func(t *testing.T) {
		b := newBed(t, patient)
		b.proxy.Inject(firstWrite(), faultproxy.LoseResponse)
		b.proxy.Inject(faultproxy.Request.IsWrite, forbidden("exceeded quota"))
		created, err := b.client.Create(t.Context(), b.ref("eu1"), profile("eu1"), "mark")
		if err != nil || cluster.UID(created) == "" {
			t.Errorf("got %v, %v", created, err)
		}
	})
}

func TestUpdate(t *testing.T) {
	t.Run("keeps what another writer slips in", func(t *testing.T) {
		b := newBed(t, patient)
		b.seed("eu1")
		b.proxy.Inject(firstWrite(), faultproxy.Meanwhile(func() { b.rename(b.other, "eu1", "theirs") }, faultproxy.Forward))
		outcome, err := b.client.Update(t.Context(), b.setting("eu1", "ours", "metadata", "labels", "team"))
		wantError(t, err, nil)
		wantDisplayName(t, outcome.After, "theirs")
		if got := tree.Get(outcome.After, "metadata", "labels", "team"); got != "ours" {
			t.Errorf("got the label %v", got)
		}
	})
	t.Run("knows the object before a write whose response was lost", func(t *testing.T) {
		b := newBed(t, patient)
		b.seed("eu1")
		b.proxy.Inject(firstWrite(), faultproxy.LoseResponse)
		outcome, err := b.client.Update(t.Context(), b.setting("eu1", "new", "spec", "displayName"))
		wantError(t, err, nil)
		wantDisplayName(t, outcome.Before, "")
		wantDisplayName(t, outcome.After, "new")
	})
	t.Run("leaves alone an object that takes the name meanwhile", func(t *testing.T) {
		b := newBed(t, patient)
		change := b.setting("eu1", "new", "spec", "displayName")
		change.UID = cluster.UID(b.seed("eu1"))
		b.proxy.Inject(firstWrite(), faultproxy.Meanwhile(func() {
			_, err := b.other.Delete(t.Context(), change.Ref, change.UID)
			wantError(t, err, nil)
			b.seed("eu1")
		}, faultproxy.Forward))
		_, err := b.client.Update(t.Context(), change)
		wantError(t, err, cluster.ErrReplaced)
	})
	t.Run("does not repeat the object in an error about one field", func(t *testing.T) {
		b := newBed(t, patient)
		b.seed("eu1")
		b.rename(b.other, "eu1", "confidential")
		_, err := b.client.Update(t.Context(), b.setting("eu1", true, "spec", "misspelt"))
		if !cluster.IsRefusal(err) || !strings.Contains(err.Error(), `unknown field "spec.misspelt"`) || strings.Contains(err.Error(), "confidential") {
			t.Errorf("got %v", err)
		}
	})
}

func TestDeleteSparesAnObjectThatTakesTheNameAfterALostResponse(t *testing.T) {
	b := newBed(t, patient)
	uid := cluster.UID(b.seed("eu1"))
	b.proxy.Inject(firstWrite(), faultproxy.AfterServer(faultproxy.Meanwhile(func() { b.seed("eu1") }, faultproxy.Reset)))
	gone, err := b.client.Delete(t.Context(), b.ref("eu1"), uid)
	wantError(t, err, cluster.ErrReplaced)
	if _, err := b.other.Get(t.Context(), b.ref("eu1")); !gone || err != nil {
		t.Errorf("ours is gone: %t, and a read of the newer one gives %v", gone, err)
	}
}
