// Package faultproxy stands on loopback between a client and a real API server.
// It records requests, and makes chosen ones fail in the ways that networks and servers do.
//
//	proxy := faultproxy.New(t, cluster.Config)
//	lost := proxy.Inject(faultproxy.Nth(1, faultproxy.Request.IsWrite), faultproxy.LoseResponse)
//	// ... run a client with testcluster.TempKubeconfig(t, proxy.Config()), then check lost.Hits()
package faultproxy

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"
)

// Proxy serves TLS and HTTP/2, as the API server does. Any goroutine may call its methods.
type Proxy struct {
	server     *httptest.Server
	adminToken string
	asAdmin    http.Handler
	asClient   http.Handler
	roundTrip  atomic.Int64
	shutDown   context.CancelFunc

	mu         sync.Mutex
	requests   []Request
	injections []*Injection
	watches    map[*http.Request]context.CancelFunc
}

// Injection is a fault that is in force.
type Injection struct {
	proxy *Proxy
	when  Predicate
	fault Fault
	hits  atomic.Int64
}

type connectionKey struct{}

var quiet = log.New(io.Discard, "", 0)

// New starts a proxy that lasts as long as the test.
func New(t testing.TB, upstream *rest.Config) *Proxy {
	t.Helper()
	proxy, err := Start(upstream)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	return proxy
}

// Start starts a proxy for the server that upstream reaches.
func Start(upstream *rest.Config) (*Proxy, error) {
	p := &Proxy{adminToken: rand.Text(), watches: map[*http.Request]context.CancelFunc{}}
	var err error
	if p.asAdmin, err = forwarder(upstream); err != nil {
		return nil, err
	}
	if p.asClient, err = forwarder(rest.AnonymousClientConfig(upstream)); err != nil {
		return nil, err
	}

	running, shutDown := context.WithCancel(context.Background())
	p.shutDown = shutDown
	p.server = httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	p.server.EnableHTTP2 = true
	p.server.Config.ErrorLog = quiet
	p.server.Config.BaseContext = func(net.Listener) context.Context { return running }
	p.server.Config.ConnContext = func(ctx context.Context, connection net.Conn) context.Context {
		return context.WithValue(ctx, connectionKey{}, connection)
	}
	p.server.TLS = &tls.Config{
		NextProtos: []string{"h2", "http/1.1"},
		GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			p.travel(hello.Context(), 2) // the TCP and TLS handshakes
			return nil, nil
		},
	}
	p.server.StartTLS()
	return p, nil
}

func forwarder(upstream *rest.Config) (http.Handler, error) {
	target, _, err := rest.DefaultServerUrlFor(upstream)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(upstream)
	if err != nil {
		return nil, err
	}
	return &httputil.ReverseProxy{
		Rewrite:   func(request *httputil.ProxyRequest) { request.SetURL(target) },
		Transport: transport,
		ErrorLog:  quiet,
		// A server that is down must not look like one that answers.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}, nil
}

// Close ends every request and stops the proxy.
func (p *Proxy) Close() {
	p.shutDown()
	p.server.CloseClientConnections()
	p.server.Close()
}

// Config reaches the server through the proxy, with the rights of the upstream configuration.
// Any other BearerToken that is set in it is passed on for the server to judge.
func (p *Proxy) Config() *rest.Config {
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	return &rest.Config{
		Host:            p.server.URL,
		BearerToken:     p.adminToken,
		TLSClientConfig: rest.TLSClientConfig{CAData: certificate},
		QPS:             -1,
	}
}

// Inject makes the requests that when picks meet fault. The earliest injection that picks a request has it.
func (p *Proxy) Inject(when Predicate, fault Fault) *Injection {
	p.mu.Lock()
	defer p.mu.Unlock()
	injection := &Injection{proxy: p, when: when, fault: fault}
	p.injections = append(p.injections, injection)
	return injection
}

// Hits counts the requests that met the fault. A test in which it is zero has shown nothing.
func (i *Injection) Hits() int {
	return int(i.hits.Load())
}

// Remove spares later requests.
func (i *Injection) Remove() {
	i.proxy.mu.Lock()
	defer i.proxy.mu.Unlock()
	i.proxy.injections = slices.DeleteFunc(i.proxy.injections, func(other *Injection) bool { return other == i })
}

// Requests returns what has arrived since the last Forget, in order, whether it met a fault or not.
func (p *Proxy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Forget empties the record of requests.
func (p *Proxy) Forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = nil
}

// DropWatches breaks off the watches that are open, and returns how many there were.
func (p *Proxy) DropWatches() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	dropped := len(p.watches)
	for _, drop := range p.watches {
		drop()
	}
	clear(p.watches)
	return dropped
}

// SetRoundTrip puts the server at a distance: each request takes delay longer, and a new connection twice that.
func (p *Proxy) SetRoundTrip(delay time.Duration) {
	p.roundTrip.Store(int64(delay))
}

func (p *Proxy) travel(ctx context.Context, roundTrips int64) {
	select {
	case <-time.After(time.Duration(roundTrips * p.roundTrip.Load())):
	case <-ctx.Done():
	}
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	request := Request{Method: r.Method, Path: r.URL.Path, Query: r.URL.Query(), Header: r.Header, Body: body}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	r = r.Clone(ctx)
	r.Body = io.NopCloser(bytes.NewReader(body))
	forward := p.asClient
	if request.Token() == p.adminToken {
		r.Header.Del("Authorization")
		forward = p.asAdmin
	}
	if request.IsWatch() {
		defer p.trackWatch(r, cancel)()
	}

	fault := p.record(request)
	p.travel(ctx, 1)
	fault(w, r, forward)
}

// record notes a request and picks its fate.
func (p *Proxy) record(request Request) Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = append(p.requests, request)
	for _, injection := range p.injections {
		if injection.when(request) {
			injection.hits.Add(1)
			return injection.fault
		}
	}
	return Forward
}

func (p *Proxy) trackWatch(watch *http.Request, drop context.CancelFunc) (untrack func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watches[watch] = drop
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.watches, watch)
	}
}
