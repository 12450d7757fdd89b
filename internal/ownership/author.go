package ownership

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// unrecorded is the manager to which the server credits all that it has no record of.
const unrecorded = "before-first-apply"

// LastApplied is the annotation in which kubectl keeps a copy of what it applied.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Authored returns what people wrote in an object, by any tool, without what only a controller or an
// autoscaler set. Whoever wrote spec[mainKey] is an author, and so is self, the caller's own field manager.
func Authored(live Object, mainKey, self string) Object {
	ours, others := divide(live, mainKey, self)
	return tree.At[Object](withoutOthers(live, ours, others))
}

// divide returns the fields of an object's authors, and those of everyone else.
func divide(live Object, mainKey, self string) (ours, others []FieldSet) {
	managers := Managers(live)
	authors, wiped := authorsAmong(managers, mainKey), len(managers) == 0
	var anonymous FieldSet
	for _, manager := range managers {
		spec := manager.Fields.Under("spec")
		switch {
		case manager.Name == unrecorded:
			wiped, anonymous = true, tree.With(manager.Fields, nil, "f:status")
		case manager.Name == self || authors[manager.Name]:
			ours = append(ours, manager.Fields)
		case spec.Under(mainKey) != nil:
			// The operator's write-back takes over what it writes in another form, such as 1024Mi as 1Gi.
			ours = append(ours, FieldSet{"f:spec": Object(spec)})
			fallthrough
		default:
			others = append(others, manager.Fields)
		}
	}
	others = append(others, unowned(Object{"spec": live["spec"]}, append(slices.Concat(ours, others), anonymous)))
	if !wiped {
		return ours, others
	}
	// What kubectl last applied is the only other record. Without it, all but the status is the author's.
	var applied Object
	if json.Unmarshal([]byte(tree.At[string](live, "metadata", "annotations", LastApplied)), &applied) != nil {
		return append(ours, anonymous), append(others, FieldsOf(Object{"status": live["status"]}))
	}
	return append(ours, FieldsOf(tree.With(applied, nil, "status"))), append(others, FieldsOf(live))
}

// unowned returns the fields of an object that are in none of the sets: the server's defaults,
// and replicas that only the scale subresource ever set, of which the server keeps no record.
func unowned(object Object, sets []FieldSet) FieldSet {
	found := FieldSet{}
	if !slices.ContainsFunc(sets, func(set FieldSet) bool { return set.Keys() != nil }) {
		return found // It is owned as a whole.
	}
	for key := range object {
		inner := under(sets, key)
		if rest := unowned(tree.At[Object](object, key), inner); inner == nil || len(rest) > 0 {
			found["f:"+key] = Object(rest)
		}
	}
	return found
}

// authorsAmong returns the names of the managers that write an object for a person.
func authorsAmong(managers []Manager, mainKey string) map[string]bool {
	authors, originKnown := map[string]bool{}, false
	for _, manager := range managers {
		spec, isKubectl := manager.Fields.Under("spec"), strings.HasPrefix(manager.Name, "kubectl")
		isOrigin := manager.Subresource == "" && (spec.Created() || manager.Applied && (isKubectl || spec != nil && !onlyScales(spec)))
		if isOrigin || isKubectl || spec.Under(mainKey) != nil && !isOperator(manager.Name, managers) {
			authors[manager.Name] = true
		}
		originKnown = originKnown || isOrigin
	}
	// The write-back can take the whole spec from a server-side apply, and leave it only the metadata.
	for _, manager := range managers {
		if !originKnown && manager.Applied && manager.Fields.Under("spec") == nil && !isOperator(manager.Name, managers) {
			authors[manager.Name] = true
		}
	}
	return authors
}

func onlyScales(fields FieldSet) bool {
	keys := fields.Keys()
	return len(keys) == 1 && (keys[0] == "replicas" || onlyScales(fields.Under(keys[0])))
}

// isOperator reports whether a manager holds finalizers or reports status on an object that
// it did not create. Such a manager owns parts of the spec only because it wrote them back.
func isOperator(name string, managers []Manager) bool {
	operates := false
	for _, manager := range managers {
		if manager.Name != name {
			continue
		}
		if manager.Fields.Under("spec").Created() || strings.HasPrefix(name, "kubectl") {
			return false
		}
		operates = operates || manager.Subresource == "status" || manager.Fields.Under("metadata", "finalizers") != nil
	}
	return operates
}
