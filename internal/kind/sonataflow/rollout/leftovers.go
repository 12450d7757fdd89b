package rollout

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// podDefaults are what the API server gives a pod that does not say.
var podDefaults = cluster.Object{
	"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler", "terminationGracePeriodSeconds": int64(30),
}

// notLeftOver are the keys of a pod's spec that the operator replaces as a whole, and those that Knative adds to it.
var notLeftOver = []string{"containers", "volumes", "containerConcurrency", "idleTimeoutSeconds", "responseStartTimeoutSeconds", "timeoutSeconds"}

// maxRemovals allows for an operator that puts something back from its cache, and ends a fight with one that wants it.
const maxRemovals = 3

// LeftoverRemover takes the pod-level fields that a podTemplate no longer has off one workload, during one wait.
type LeftoverRemover struct {
	Wait   *readiness.Wait
	pushes int
}

// Remove is ready if there is nothing to remove.
func (r *LeftoverRemover) Remove(ref cluster.Ref, workload, podTemplate cluster.Object) readiness.Status {
	fields := leftovers(workload, podTemplate, r.Wait.Client.FieldManager())
	if fields == nil || r.pushes == maxRemovals {
		return readiness.Ready()
	}
	status, pushed := r.Wait.Patch("remove a field from the pods", cluster.Patch{Ref: ref, Base: workload, Fields: tree.With(nil, fields, "spec", "template", "spec")})
	if pushed {
		r.pushes++
	}
	return status
}

// leftovers returns a merge patch for a workload's pod, or nil if it needs none. The operator merges
// a podTemplate into the pod, so a field that is removed, or set to false or zero, keeps its old value.
//
// Only the fields count that the operator wrote, or self in an earlier push. An administrator's or a webhook's stay.
func leftovers(workload, podTemplate cluster.Object, self string) cluster.Object {
	var written []ownership.FieldSet
	for _, manager := range ownership.Managers(workload) {
		if manager.Name == self || manager.Fields.Under("metadata", "ownerReferences") != nil {
			written = append(written, manager.Fields.Under("spec", "template", "spec"))
		}
	}
	have, want := maps.Clone(podOf(workload)), podLevelFields(podTemplate)
	want["serviceAccount"] = want["serviceAccountName"] // The server fills in either from the other.
	maps.DeleteFunc(have, func(key string, value any) bool {
		fallback, hasDefault := podDefaults[key]
		return slices.Contains(notLeftOver, key) || hasDefault && value == fallback && (want[key] == nil || want[key] == "")
	})
	return removals(have, want, written)
}

// removals returns a merge patch that takes from have what want lacks or has as a zero value.
// It touches only the fields in written.
func removals(have, want cluster.Object, written []ownership.FieldSet) cluster.Object {
	var patch cluster.Object
	for key, value := range have {
		var under []ownership.FieldSet
		for _, set := range written {
			if set != nil && len(set) == 0 {
				under = append(under, set) // The set holds the whole map, as it does for a nodeSelector.
			} else if inner := set.Under(key); inner != nil {
				under = append(under, inner)
			}
		}
		if change, changes := removal(value, want[key], under); changes {
			if patch == nil {
				patch = cluster.Object{}
			}
			patch[key] = change
		}
	}
	return patch
}

// removal returns the merge patch for one value, in which nil deletes it, and whether there is any.
func removal(have, want any, written []ownership.FieldSet) (change any, changes bool) {
	object, isObject := have.(cluster.Object)
	switch {
	case written == nil, isZero(have) && (isObject || want != nil):
		return nil, false
	case !isObject:
		return want, isZero(want)
	}
	patch := removals(object, tree.At[cluster.Object](want), written)
	switch {
	case patch == nil:
		return nil, false
	case want == nil && len(patch) == len(object):
		return nil, true // An empty object may not be valid.
	}
	// What is left may be valid only with the new values, as when a seccomp profile changes its type.
	for key, value := range tree.At[cluster.Object](want) {
		if _, patched := patch[key]; !patched && !holds(object[key], value) {
			patch[key] = value
		}
	}
	return patch, true
}
