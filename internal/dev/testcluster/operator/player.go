package operator

import (
	"context"
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/mirror"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var watched = []schema.GroupVersionResource{
	workflows, builds, platforms, clusterPlatforms, syncerServices, installerSets, knativeServices, brokers, deployments, configMaps, services, pods,
}

// player plays the SonataFlow operator, Knative Serving and the Tekton operator. It ignores the
// error of a write wherever that is a conflict, because the other write makes it look again.
type player struct {
	client dynamic.Interface
	mirror *mirror.Mirror
	// versions holds the objects of each namespace as they were at its last turn.
	versions map[string]map[any]bool
}

func newPlayer(client dynamic.Interface) *player {
	return &player{client: client, mirror: mirror.New(client, watched...)}
}

func (p *player) run(ctx context.Context) {
	p.mirror.Run(ctx, func(ctx context.Context) {
		var turns sync.WaitGroup
		for _, namespace := range p.changedNamespaces() {
			turns.Go(func() { turn{p, ctx, namespace}.play() })
		}
		// Cluster-scoped objects depend on those of other namespaces, and on the time.
		turn{p, ctx, ""}.play()
		turns.Wait()
	})
}

func (p *player) changedNamespaces() (changed []string) {
	versions := map[string]map[any]bool{}
	for _, resource := range watched {
		for _, o := range p.mirror.List(resource) {
			if versions[namespaceOf(o)] == nil {
				versions[namespaceOf(o)] = map[any]bool{}
			}
			versions[namespaceOf(o)][tree.Get(o, "metadata", "resourceVersion")] = true
		}
	}
	for namespace := range versions {
		if namespace != "" && !maps.Equal(versions[namespace], p.versions[namespace]) {
			changed = append(changed, namespace)
		}
	}
	p.versions = versions
	return changed
}

// turn is one look at everything in a namespace.
type turn struct {
	*player
	ctx       context.Context
	namespace string
}

func (t turn) play() {
	t.each(platforms, t.playPlatform)
	t.each(clusterPlatforms, t.playClusterPlatform)
	t.each(workflows, t.playWorkflow)
	t.each(builds, t.playBuild)
	t.each(knativeServices, t.playKnativeService)
	t.each(syncerServices, t.playSyncerService)
}

// each lets play change a copy of each object, and writes its status if that has changed.
func (t turn) each(resource schema.GroupVersionResource, play func(object)) {
	for _, before := range t.list(resource) {
		after := runtime.DeepCopyJSON(before)
		play(after)
		if !tree.Equal(before["status"], after["status"]) {
			t.writeStatus(resource, after)
		}
	}
}

func (t turn) list(resource schema.GroupVersionResource) []object {
	return slices.DeleteFunc(t.mirror.List(resource), func(o object) bool {
		return namespaceOf(o) != t.namespace || tree.Get(o, "metadata", "deletionTimestamp") != nil
	})
}

// get returns a copy of an object, or nil.
func (t turn) get(resource schema.GroupVersionResource, name string) object {
	return runtime.DeepCopyJSON(t.mirror.Get(resource, t.namespace, name))
}

func (t turn) api(resource schema.GroupVersionResource) dynamic.ResourceInterface {
	return t.client.Resource(resource).Namespace(t.namespace)
}

// ensure creates or updates an object, which owner controls unless it is nil.
func (t turn) ensure(resource schema.GroupVersionResource, name string, owner object, change func(object)) (object, error) {
	before, after := t.get(resource, name), t.get(resource, name)
	if before == nil {
		after = object{"apiVersion": resource.GroupVersion().String(), "kind": kinds[resource], "metadata": object{"name": name}}
	}
	if owner != nil {
		set(after, []any{object{
			"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": nameOf(owner), "uid": tree.Get(owner, "metadata", "uid"), "controller": true,
		}}, "metadata", "ownerReferences")
	}
	change(after)
	written := &unstructured.Unstructured{Object: after}
	var err error
	if before == nil {
		written, err = t.api(resource).Create(t.ctx, written, metav1.CreateOptions{FieldManager: "manager"})
	} else if !tree.Equal(before, after) {
		written, err = t.api(resource).Update(t.ctx, written, metav1.UpdateOptions{FieldManager: "manager"})
	}
	if err != nil {
		return nil, err
	}
	return written.Object, nil
}

func (t turn) writeStatus(resource schema.GroupVersionResource, o object) bool {
	_, err := t.api(resource).UpdateStatus(t.ctx, &unstructured.Unstructured{Object: o}, metav1.UpdateOptions{FieldManager: "manager"})
	return err == nil
}

func (t turn) delete(resource schema.GroupVersionResource, name string) {
	_ = t.api(resource).Delete(t.ctx, name, metav1.DeleteOptions{}) // It may be gone already.
}

func set(o object, value any, keys ...string) {
	if err := unstructured.SetNestedField(o, value, keys...); err != nil {
		panic(err)
	}
}

func nameOf(o object) string      { return tree.At[string](o, "metadata", "name") }
func namespaceOf(o object) string { return tree.At[string](o, "metadata", "namespace") }

func annotation(o object, key string) string {
	return tree.At[string](o, "metadata", "annotations", key)
}

// observe says in the status that it is about this generation.
func observe(o object) {
	set(o, tree.Get(o, "metadata", "generation"), "status", "observedGeneration")
}

// state returns a condition's reason, or its status if it has no reason. A missing one is "Unknown".
func state(o object, conditionType string) string {
	for _, condition := range tree.At[[]any](o, "status", "conditions") {
		if tree.Get(condition, "type") != conditionType {
			continue
		}
		if status := tree.At[string](condition, "status"); status != "False" {
			return status
		}
		return tree.At[string](condition, "reason")
	}
	return "Unknown"
}

// mark sets a condition to "True" or "Unknown", or else to false for that reason.
func mark(o object, conditionType, state, message string) {
	condition := object{"type": conditionType, "status": state}
	if state != "True" && state != "Unknown" {
		condition["status"], condition["reason"], condition["message"] = "False", state, message
	}
	conditions := tree.At[[]any](o, "status", "conditions")
	if i := slices.IndexFunc(conditions, func(c any) bool { return tree.Get(c, "type") == conditionType }); i >= 0 {
		conditions[i] = condition
	} else {
		set(o, append(conditions, condition), "status", "conditions")
	}
}
