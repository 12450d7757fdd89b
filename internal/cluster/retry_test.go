package cluster_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

// verdict is a 500 as the API server makes it from a plain error.
func verdict(message string) faultproxy.Fault {
	return faultproxy.Refuse(&apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: message}})
}

func forbidden(why string) faultproxy.Fault {
	return faultproxy.Refuse(apierrors.NewForbidden(profiles.GroupResource(), "eu1", errors.New(why)))
}

var denied = forbidden(`User "ci" cannot do that`)

func TestOnlyTransientFaultsAreRetried(t *testing.T) {
	for _, test := range []struct {
		name               string
		fault              faultproxy.Fault
		attempts           int
		uncertain, refusal bool
	}{
		{name: "a reset stream", fault: faultproxy.Reset, attempts: 4, uncertain: true},
		{name: "a reset connection", fault: faultproxy.ResetConnection, attempts: 4, uncertain: true},
		{name: "a response that breaks off", fault: func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			faultproxy.Respond(http.StatusCreated, "application/json", `{"kind":`)(w, r, server)
			w.(http.Flusher).Flush()
			faultproxy.Reset(w, r, server)
		}, attempts: 4, uncertain: true},
		{name: "throttling", fault: faultproxy.Throttle(1), attempts: 4},
		{name: "503", fault: faultproxy.Unavailable, attempts: 4, uncertain: true},
		{name: "a gateway's 502", fault: faultproxy.Respond(http.StatusBadGateway, "text/html", "<h1>Bad Gateway</h1>"), attempts: 4, uncertain: true},
		{name: "a webhook that is down", fault: faultproxy.Refuse(apierrors.NewInternalError(errors.New("failed calling webhook"))), attempts: 4, uncertain: true},
		{name: "storage without a leader", fault: verdict("etcdserver: leader changed"), attempts: 4, uncertain: true},
		{name: "a 500 for a type error", fault: verdict("failed to create typed patch object: expected string"), attempts: 1},
		{name: "a 500 for an object that is too large", fault: verdict("etcdserver: request is too large"), attempts: 1, refusal: true},
		{name: "a policy's 403", fault: forbidden("policy denied the request"), attempts: 1, refusal: true},
		{name: "a quota's 403", fault: forbidden("exceeded quota"), attempts: 1},
		{name: "the authorizer's 403", fault: denied, attempts: 1},
		{name: "401, with the credentials read anew twice", fault: faultproxy.Refuse(apierrors.NewUnauthorized("expired")), attempts: 3},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := newBed(t, impatient)
			fault := b.proxy.Inject(faultproxy.Request.IsWrite, test.fault)
			_, err := b.client.Create(t.Context(), b.ref("eu1"), profile("eu1"), "mark")
			if err == nil || fault.Hits() != test.attempts || cluster.IsUncertain(err) != test.uncertain || cluster.IsRefusal(err) != test.refusal {
				t.Errorf("got %d attempts, uncertain %t, refusal %t: %v", fault.Hits(), cluster.IsUncertain(err), cluster.IsRefusal(err), err)
			}
		})
	}
}

func TestRetriesKeepTheirDistance(t *testing.T) {
	for name, test := range map[string]struct {
		fault faultproxy.Fault
		times int
		least time.Duration
	}{
		"pauses double":          {faultproxy.Unavailable, 4, (50 + 100 + 200 + 400) * time.Millisecond},
		"Retry-After is honored": {faultproxy.Throttle(1), 1, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBed(t, patient)
			b.proxy.Inject(faultproxy.First(test.times, faultproxy.Any), test.fault)
			began := time.Now()
			_, err := b.client.Get(t.Context(), b.ref("eu1"))
			wantError(t, err, cluster.ErrNotFound)
			if took := time.Since(began); took < test.least {
				t.Errorf("the attempts were only %s apart in all", took)
			}
		})
	}
}

func TestNoRequestHangs(t *testing.T) {
	brief := cluster.Timing{Attempt: 50 * time.Millisecond}
	t.Run("on a server that stalls", func(t *testing.T) {
		b := newBed(t, brief)
		b.proxy.Inject(faultproxy.Any, faultproxy.Stall)
		_, err := b.client.Get(t.Context(), b.ref("eu1"))
		wantError(t, err, context.DeadlineExceeded)
	})
	t.Run("on a credentials plugin that does not end", func(t *testing.T) {
		b := newBed(t, brief)
		held := filepath.Join(t.TempDir(), "held")
		wantError(t, os.WriteFile(held, nil, 0o600), nil)
		config := b.proxy.Config()
		config.BearerToken, config.ExecProvider = "", &api.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: api.NeverExecInteractiveMode,
			Command: "sh", Args: []string{"-c", `while [ -e "$0" ]; do sleep 0.1; done`, held},
		}
		_, err := clientFor(t, config, brief).Get(t.Context(), b.ref("eu1"))
		wantError(t, err, context.DeadlineExceeded)
	})
}

func TestAClusterThatIsOutOfReachIsWaitedForOnce(t *testing.T) {
	b := newBed(t, cluster.Timing{Attempt: time.Minute, Patience: 3 * time.Second})
	b.seed("eu1")
	outage := b.proxy.Inject(faultproxy.Any, faultproxy.Reset)
	for range 2 {
		b.proxy.Forget()
		if _, err := b.client.Get(t.Context(), b.ref("eu1")); !cluster.IsUnanswered(err) {
			t.Fatalf("got %v", err)
		}
	}
	b.wantRequests(4)

	outage.Remove()
	b.proxy.Inject(faultproxy.First(4, faultproxy.Request.IsWrite), faultproxy.Reset)
	wantDisplayName(t, b.rename(b.client, "eu1", "patient again"), "patient again")
}

func TestAServerThatHasYetToLoadItsRolesIsBorneWith(t *testing.T) {
	b := newBed(t, patient)
	b.seed("eu1")
	t.Run("by a request that saw it go down", func(t *testing.T) {
		b.proxy.Inject(faultproxy.First(1, faultproxy.Any), faultproxy.ResetConnection)
		b.proxy.Inject(faultproxy.First(2, faultproxy.Any), denied)
		_, err := b.client.Get(t.Context(), b.ref("eu1"))
		wantError(t, err, nil)
		b.wantRequests(4)
	})
	t.Run("by a wait", func(t *testing.T) {
		b.proxy.Inject(faultproxy.First(3, faultproxy.Any), denied)
		wantError(t, b.client.Follow(t.Context(), b.ref("eu1"), func(cluster.Object, func(cluster.Ref)) bool { return true }), nil)
	})
	t.Run("but not for ever", func(t *testing.T) {
		b.proxy.Inject(faultproxy.Any, denied)
		err := clientFor(t, b.proxy.Config(), impatient).Follow(t.Context(), b.ref("eu1"), func(cluster.Object, func(cluster.Ref)) bool { return true })
		if !cluster.IsDenied(err) {
			t.Errorf("got %v", err)
		}
	})
}

func TestARefusalAfterAnOutageIsRetried(t *testing.T) {
	b := newBed(t, impatient)
	outage := b.proxy.Inject(faultproxy.First(1, faultproxy.Any), faultproxy.Unavailable)
	starting := b.proxy.Inject(faultproxy.First(1, faultproxy.Any), denied)
	if _, err := b.client.Get(t.Context(), b.ref("eu1")); !errors.Is(err, cluster.ErrNotFound) || outage.Hits()+starting.Hits() != 2 {
		t.Errorf("got %v after %d faults", err, outage.Hits()+starting.Hits())
	}
}
