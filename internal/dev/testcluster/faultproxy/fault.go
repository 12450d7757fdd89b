package faultproxy

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Fault answers a request in the server's place. It may pass the request on to server.
type Fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Forward is no fault: the server answers.
func Forward(w http.ResponseWriter, r *http.Request, server http.Handler) {
	server.ServeHTTP(w, r)
}

// Reset breaks off the request before the server sees it. Others on the same HTTP/2 connection go on.
func Reset(http.ResponseWriter, *http.Request, http.Handler) {
	panic(http.ErrAbortHandler)
}

// ResetConnection resets the TCP connection before the server sees the request,
// which breaks off every request on it.
func ResetConnection(w http.ResponseWriter, r *http.Request, server http.Handler) {
	connection := r.Context().Value(connectionKey{}).(*tls.Conn).NetConn().(*net.TCPConn)
	_ = connection.SetLinger(0) // fails only where the connection is gone already
	_ = connection.Close()
	Reset(w, r, server)
}

// LoseResponse lets the server carry out the request, and then breaks it off.
func LoseResponse(w http.ResponseWriter, r *http.Request, server http.Handler) {
	AfterServer(Reset)(w, r, server)
}

// Stall neither forwards nor answers, until the client gives up or the proxy closes.
func Stall(w http.ResponseWriter, r *http.Request, server http.Handler) {
	<-r.Context().Done()
	Reset(w, r, server)
}

// Unavailable answers 503, as a server that is starting or stopping does.
func Unavailable(w http.ResponseWriter, r *http.Request, server http.Handler) {
	Refuse(apierrors.NewServiceUnavailable("the server is currently unable to handle the request"))(w, r, server)
}

// Throttle answers 429 with a Retry-After header.
func Throttle(seconds int) Fault {
	return Refuse(apierrors.NewTooManyRequests("too many requests, please try again later", seconds))
}

// Refuse answers with a Status, as the API server itself would.
func Refuse(err apierrors.APIStatus) Fault {
	status := err.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		if status.Details != nil && status.Details.RetryAfterSeconds > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(int(status.Details.RetryAfterSeconds)))
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(int(status.Code))
		_ = json.NewEncoder(w).Encode(status) // fails only where the client has left
	}
}

// Respond answers with any status and body, as some other server would.
func Respond(code int, contentType, body string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body) // fails only where the client has left
	}
}

// AfterServer lets the server carry out the request, and gives the client fault in place of the answer.
// It is not for watches, whose answer has no end.
func AfterServer(fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		server.ServeHTTP(httptest.NewRecorder(), r.WithContext(context.WithoutCancel(r.Context())))
		fault(w, r, server)
	}
}

// Meanwhile holds the request while action runs, and then goes on with next. It stages races and interrupts.
func Meanwhile(action func(), next Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		action()
		next(w, r, server)
	}
}
