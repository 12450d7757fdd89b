package sonataflow

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// checkRebuilds warns of a flow whose checksum the operator cannot work out twice alike.
func checkRebuilds(args kind.Arguments, document *workflow.Document) []finding.Finding {
	if profileInEffect(args) != rollout.Preview {
		return nil
	}
	path, keys := widestMap(nil, document.Flow(stored.Form{}), false)
	if keys < 2 {
		return nil
	}
	return document.Locate(finding.Finding{
		Warning: true, Name: previewRebuilds, Path: path, Detail: rollout.RebuildAdvice,
		Summary: fmt.Sprintf("has %d keys, so the operator may build the workflow again and again", keys),
	})
}

// freeForm are the keys of a flow under which the operator keeps maps, and not structs.
var freeForm = []string{"arguments", "contextAttributes", "data", "metadata"}

// widestMap returns the free-form object that has the most keys. It does not name a key within one, which may be sensitive.
func widestMap(path tree.Path, value any, isMap bool) (widest tree.Path, keys int) {
	consider := func(inner tree.Path, item any, innerIsMap bool) {
		if isMap {
			inner = path
		}
		if found, count := widestMap(inner, item, isMap || innerIsMap); count > keys {
			widest, keys = found, count
		}
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			consider(path.Index(i), item, false)
		}
	case kind.Object:
		if isMap {
			widest, keys = path, len(value)
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			consider(path.Key(key), value[key], slices.Contains(freeForm, key))
		}
	}
	return widest, keys
}
