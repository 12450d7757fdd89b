package faultproxy_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

func TestProxy(t *testing.T) {
	testcluster.SkipWithoutServer(t)
	cluster := testcluster.Private(t)

	t.Run("faults", func(t *testing.T) { testFaults(t, cluster) })
	t.Run("a client's own token is judged by the server", func(t *testing.T) { testTokens(t, cluster) })
	t.Run("a watch streams until it is dropped", func(t *testing.T) { testWatch(t, cluster) })
	t.Run("requests arrive over HTTP/2 and wait for the round trip", func(t *testing.T) { testRoundTrip(t, cluster) })
}

func testFaults(t *testing.T, cluster *testcluster.Cluster) {
	unanswered := func(err error) bool {
		var status apierrors.APIStatus
		return err != nil && !errors.As(err, &status)
	}
	disconnected := func(err error) bool { return utilnet.IsConnectionReset(err) || utilnet.IsProbableEOF(err) }
	throttled := func(err error) bool {
		seconds, _ := apierrors.SuggestsClientDelay(err)
		return apierrors.IsTooManyRequests(err) && seconds == 7
	}
	for name, test := range map[string]struct {
		fault    faultproxy.Fault
		expected func(error) bool
		stored   bool
	}{
		"a forwarded write is stored":          {faultproxy.Forward, func(err error) bool { return err == nil }, true},
		"a reset write is not stored":          {faultproxy.Reset, unanswered, false},
		"a write with no response is stored":   {faultproxy.LoseResponse, unanswered, true},
		"a reset connection stores nothing":    {faultproxy.ResetConnection, disconnected, false},
		"a throttled client is told how long":  {faultproxy.Throttle(7), throttled, false},
		"an unavailable server stores nothing": {faultproxy.Unavailable, apierrors.IsServiceUnavailable, false},
		"a 503 can follow the write":           {faultproxy.AfterServer(faultproxy.Unavailable), apierrors.IsServiceUnavailable, true},
		"another server's 404 has no Status":   {faultproxy.Respond(http.StatusNotFound, "text/html", "<p>"), apierrors.IsUnexpectedServerError, false},
	} {
		t.Run(name, func(t *testing.T) {
			namespace, proxy := cluster.Namespace(t), faultproxy.New(t, cluster.Config)
			injection := proxy.Inject(faultproxy.Request.IsWrite, test.fault)

			if err := create(t.Context(), proxy.Config(), namespace, "first"); !test.expected(err) {
				t.Errorf("the client got %v", err)
			}
			_, err := cluster.Typed.CoreV1().ConfigMaps(namespace).Get(t.Context(), "first", metav1.GetOptions{})
			if stored := err == nil; stored != test.stored {
				t.Errorf("stored = %t, want %t", stored, test.stored)
			}

			injection.Remove()
			if err := create(t.Context(), proxy.Config(), namespace, "second"); err != nil {
				t.Errorf("with the fault removed: %v", err)
			}
			if hits, requests := injection.Hits(), proxy.Requests(); hits != 1 || len(requests) != 2 {
				t.Errorf("%d hits in %v, want 1 in 2 requests", hits, requests)
			}
		})
	}

	t.Run("a stall lasts until the client gives up", func(t *testing.T) {
		proxy := faultproxy.New(t, cluster.Config)
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		proxy.Inject(faultproxy.Any, faultproxy.Meanwhile(func() { time.AfterFunc(200*time.Millisecond, giveUp) }, faultproxy.Stall))
		if err := create(ctx, proxy.Config(), cluster.Namespace(t), "stalled"); !errors.Is(err, context.Canceled) {
			t.Errorf("the client got %v", err)
		}
	})
}

func testTokens(t *testing.T, cluster *testcluster.Cluster) {
	namespace := cluster.Namespace(t)
	config := faultproxy.New(t, cluster.Config).Config()

	config.BearerToken = cluster.User(t, namespace, testcluster.Allow("configmaps", "create")).Token(t).Config.BearerToken
	if err := create(t.Context(), config, namespace, "allowed"); err != nil {
		t.Errorf("in the user's namespace: %v", err)
	}
	if err := create(t.Context(), config, "default", "refused"); !apierrors.IsForbidden(err) {
		t.Errorf("in another namespace: got %v, want 403", err)
	}
	config.BearerToken = ""
	if err := create(t.Context(), config, namespace, "anonymous"); !apierrors.IsForbidden(err) {
		t.Errorf("with no token: got %v, want 403", err)
	}
}

func testWatch(t *testing.T, cluster *testcluster.Cluster) {
	namespace, proxy := cluster.Namespace(t), faultproxy.New(t, cluster.Config)
	watch, err := kubernetes.NewForConfigOrDie(proxy.Config()).CoreV1().ConfigMaps(namespace).
		Watch(t.Context(), metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		t.Fatal(err)
	}
	if err := create(t.Context(), cluster.Config, namespace, "seen"); err != nil {
		t.Fatal(err)
	}
	if event := <-watch.ResultChan(); event.Type != "ADDED" {
		t.Fatalf("got %v, want the new object", event)
	}
	if dropped := proxy.DropWatches(); dropped != 1 {
		t.Fatalf("dropped %d watches, want 1", dropped)
	}
	for event := range watch.ResultChan() {
		if event.Type != "ERROR" {
			t.Errorf("after the drop: %v", event)
		}
	}
}

func testRoundTrip(t *testing.T, cluster *testcluster.Cluster) {
	const delay = 100 * time.Millisecond
	namespace, proxy := cluster.Namespace(t), faultproxy.New(t, cluster.Config)
	proxy.SetRoundTrip(delay)
	proxy.Inject(faultproxy.Any, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.ProtoMajor != 2 {
			t.Errorf("the client spoke %s", r.Proto)
		}
		server.ServeHTTP(w, r)
	})
	start := time.Now()
	if err := create(t.Context(), proxy.Config(), namespace, "far"); err != nil {
		t.Fatal(err)
	}
	if took := time.Since(start); took < delay {
		t.Errorf("took %s, less than the round trip", took)
	}
}

func TestPredicatesCountOnlyWhatTheyPick(t *testing.T) {
	for name, test := range map[string]struct {
		predicate faultproxy.Predicate
		want      []int
	}{
		"Nth":   {faultproxy.Nth(2, faultproxy.Request.IsWrite), []int{2}},
		"First": {faultproxy.First(2, faultproxy.Request.IsWrite), []int{1, 2}},
		"Every": {faultproxy.Every(2, faultproxy.Request.IsWrite), []int{2, 4}},
	} {
		var picked []int
		for write := 1; write <= 5; write++ {
			if test.predicate(faultproxy.Request{Method: http.MethodGet}) {
				t.Errorf("%s picked a read", name)
			}
			if test.predicate(faultproxy.Request{Method: http.MethodPost}) {
				picked = append(picked, write)
			}
		}
		if !slices.Equal(picked, test.want) {
			t.Errorf("%s picked writes %v, want %v", name, picked, test.want)
		}
	}
}

// create sends one request, with none of client-go's retries.
func create(ctx context.Context, config *rest.Config, namespace, name string) error {
	return kubernetes.NewForConfigOrDie(config).CoreV1().RESTClient().Post().MaxRetries(0).
		Namespace(namespace).Resource("configmaps").
		Body(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}).Do(ctx).Error()
}
