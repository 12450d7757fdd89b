// Package mirror keeps a copy of a cluster's objects for the stand-ins that play its controllers.
package mirror

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
)

// Mirror holds the objects of some resources. Like any controller's cache, it lags behind the server.
type Mirror struct {
	informers map[schema.GroupVersionResource]cache.SharedInformer
}

// New returns a mirror that is empty until Run.
func New(client dynamic.Interface, resources ...schema.GroupVersionResource) *Mirror {
	m := &Mirror{informers: map[schema.GroupVersionResource]cache.SharedInformer{}}
	for _, resource := range resources {
		m.informers[resource] = cache.NewSharedInformer(&cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return client.Resource(resource).List(ctx, options)
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return client.Resource(resource).Watch(ctx, options)
			},
		}, &unstructured.Unstructured{}, 0)
	}
	return m
}

// Run fills the mirror, and then calls step many times a second until the context ends.
func (m *Mirror) Run(ctx context.Context, step func(context.Context)) {
	for _, informer := range m.informers {
		go informer.RunWithContext(ctx)
	}
	for _, informer := range m.informers {
		cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	}
	for ctx.Err() == nil {
		step(ctx)
		time.Sleep(40 * time.Millisecond)
	}
}

// Get returns nil if there is no such object. The caller must not change the result.
func (m *Mirror) Get(resource schema.GroupVersionResource, namespace, name string) map[string]any {
	object, found, _ := m.informers[resource].GetStore().GetByKey(cache.NewObjectName(namespace, name).String())
	if !found {
		return nil
	}
	return object.(*unstructured.Unstructured).Object
}

// List returns the objects of all namespaces. The caller must not change them.
func (m *Mirror) List(resource schema.GroupVersionResource) []map[string]any {
	var objects []map[string]any
	for _, object := range m.informers[resource].GetStore().List() {
		objects = append(objects, object.(*unstructured.Unstructured).Object)
	}
	return objects
}
