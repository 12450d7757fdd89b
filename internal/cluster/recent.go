package cluster

import (
	"context"
	"strconv"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"
)

const (
	// readsPerPage is how many single reads in a namespace earn one page of its list. It bounds
	// the waste where Terraform manages few of a namespace's many objects.
	readsPerPage = 8
	// maxAge is how long an object counts as just read.
	maxAge = time.Minute
)

// recentObjects lets one list stand in for the many reads of a refresh, and a refresh's read
// for the one that an update begins with. It never holds an object that the client has written.
type recentObjects struct {
	mu         sync.Mutex
	namespaces map[Ref]*recentNamespace
}

type recentNamespace struct {
	// Held while a page is fetched, so that the reads that it may answer wait for it.
	mu      sync.Mutex
	objects map[string]recentObject
	written map[string]bool
	misses  int
	next    string
	listed  bool
}

type recentObject struct {
	// A listed object stays encoded, at a fifth of the size, and each reader decodes its own.
	object  Object
	encoded []byte
	read    time.Time
}

func (r *recentObjects) namespace(ref Ref) *recentNamespace {
	r.mu.Lock()
	defer r.mu.Unlock()
	ref.Name, ref.Label = "", ""
	if r.namespaces == nil {
		r.namespaces = map[Ref]*recentNamespace{}
	}
	if r.namespaces[ref] == nil {
		r.namespaces[ref] = &recentNamespace{objects: map[string]recentObject{}, written: map[string]bool{}}
	}
	return r.namespaces[ref]
}

// Recent returns an object as this client read it within the last minute, or reads it.
// Only a read of its own ever says that an object is missing.
func (c *Client) Recent(ctx context.Context, ref Ref) (Object, error) {
	return c.recentOrGet(ctx, ref, false)
}

func (c *Client) recentOrGet(ctx context.Context, ref Ref, dryRun bool) (Object, error) {
	namespace := c.recent.namespace(ref)
	if recent := c.lookUp(ctx, namespace, ref); time.Since(recent.read) < maxAge {
		if recent.object != nil || json.Unmarshal(recent.encoded, &recent.object) == nil {
			return recent.object, nil
		}
	}
	object, err := c.get(ctx, ref, dryRun)
	if err == nil {
		namespace.mu.Lock()
		defer namespace.mu.Unlock()
		namespace.keep(ref.Name, recentObject{object: object})
	}
	return object, err
}

func (c *Client) lookUp(ctx context.Context, n *recentNamespace, ref Ref) recentObject {
	n.mu.Lock()
	defer n.mu.Unlock()
	// A list of Secrets would fetch values that are none of our business.
	if _, ok := n.objects[ref.Name]; !ok && ref.Resource.Resource != "secrets" && !n.listed && !n.written[ref.Name] {
		if n.misses++; n.misses%readsPerPage == 0 {
			c.fetchPage(ctx, n, ref)
		}
	}
	return n.objects[ref.Name]
}

// fetchPage makes one attempt. If it fails, as without the right to list, single reads take over.
func (c *Client) fetchPage(ctx context.Context, n *recentNamespace, ref Ref) {
	n.listed = true
	session, err := c.connect()
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, c.options.Timing.Attempt)
	defer cancel()
	body, err := within(session.rest.Get(), c.served(ref)).
		Param("labelSelector", ref.Label).Param("limit", strconv.Itoa(pageSize)).Param("continue", n.next).Do(ctx).Raw()
	var page metav1.List
	if err != nil || json.Unmarshal(body, &page) != nil {
		return
	}
	for _, item := range page.Items {
		var named struct {
			Metadata struct {
				Name string `json:"name"`
			} `json:"metadata"`
		}
		if json.Unmarshal(item.Raw, &named) == nil {
			n.keep(named.Metadata.Name, recentObject{encoded: item.Raw})
		}
	}
	n.next = page.Continue
	n.listed = n.next == ""
}

func (n *recentNamespace) keep(name string, recent recentObject) {
	if !n.written[name] {
		recent.read = time.Now()
		n.objects[name] = recent
	}
}

// forget is called before a write, so that no read that races with it can be kept either.
func (r *recentObjects) forget(ref Ref) {
	n := r.namespace(ref)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.written[ref.Name] = true
	delete(n.objects, ref.Name)
}
