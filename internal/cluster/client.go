// Package cluster reads and writes objects on one Kubernetes API server, and sees each
// operation through the faults on the way. It knows nothing of Terraform or of any one kind.
package cluster

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Object is a Kubernetes object as a JSON tree.
type Object = map[string]any

// Ref names an object. Its namespace is empty for a cluster-scoped one.
type Ref struct {
	Resource schema.GroupVersionResource
	// NextVersion, if set, is used on a cluster that does not serve Resource's version.
	NextVersion string
	Namespace   string
	Name        string
	// Label, if set, is a key that the object is likely to have. A list that stands in for its read asks for those that do.
	Label string
}

// String returns namespace/name, or the name alone.
func (r Ref) String() string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}

// RefOf returns the reference to an object of a resource.
func RefOf(resource schema.GroupVersionResource, object Object) Ref {
	return Ref{
		Resource:  resource,
		Namespace: tree.At[string](object, "metadata", "namespace"),
		Name:      tree.At[string](object, "metadata", "name"),
	}
}

// UID returns an object's UID.
func UID(object Object) string {
	return tree.At[string](object, "metadata", "uid")
}

// Generation returns the number of an object's spec.
func Generation(object Object) int64 {
	return tree.At[int64](object, "metadata", "generation")
}

// Annotation returns an object's annotation, or "".
func Annotation(object Object, key string) string {
	return tree.At[string](object, "metadata", "annotations", key)
}

// DeletedAt returns when an object's deletion began, or "".
func DeletedAt(object Object) string {
	return tree.At[string](object, "metadata", "deletionTimestamp")
}

// Finalizers returns what an object's deletion waits for.
func Finalizers(object Object) []string {
	return (&unstructured.Unstructured{Object: object}).GetFinalizers()
}

// Timing holds how long the client bears with a cluster.
type Timing struct {
	// Attempt limits a request's first attempt. Each time-out doubles it.
	Attempt time.Duration
	// Patience is how long transient faults are retried, and a missing CRD is waited for.
	Patience time.Duration
	// Poll is the longest time between two looks at an object that is being followed.
	Poll time.Duration
}

// DefaultTiming outlasts a restart of the API server.
var DefaultTiming = Timing{Attempt: 10 * time.Second, Patience: 45 * time.Second, Poll: 2 * time.Second}

// Options are a client's settings other than the connection.
type Options struct {
	FieldManager string
	UserAgent    string
	Timing       Timing
}

// Client talks to one cluster. It connects at its first request, so the cluster and its
// kubeconfig need not exist before then.
type Client struct {
	connection Connection
	options    Options
	recent     recentObjects
	// outOfReach holds each resource that a request has waited for in vain, until one gets through.
	outOfReach sync.Map
	// atNextVersion holds, for each resource with two versions, whether the cluster answered at the second.
	atNextVersion sync.Map

	mu      sync.Mutex
	current *session
}

// New returns a client that has not connected yet.
func New(connection Connection, options Options) *Client {
	return &Client{connection: connection, options: options}
}

// FieldManager returns the name under which the client writes.
func (c *Client) FieldManager() string {
	return c.options.FieldManager
}

func (c *Client) connect() (*session, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current != nil {
		return c.current, nil
	}
	session, err := newSession(c.connection, c.options.UserAgent)
	if err != nil {
		return nil, &ConnectionError{err}
	}
	c.current = session
	return session, nil
}

// disconnect makes the next request read its credentials anew.
func (c *Client) disconnect(stale *session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == stale {
		c.current = nil
	}
}
