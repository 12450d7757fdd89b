package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// runSubflow runs another workflow, and returns its data.
func (t *task) runSubflow(id string, input any) (any, error) {
	w := t.scenario.workflows[id]
	if w == nil {
		limit.Stop(fmt.Errorf("calls the sub-flow %q, which is not in the scenario. Add its file to scenario.subflows.%s",
			id, tree.Suggest(id, slices.Collect(maps.Keys(t.scenario.workflows)))))
	}
	var variables map[string]any
	if t.item != nil {
		variables = map[string]any{t.state.IterationParam.Value: t.item.value}
	}
	subflow := t.newInstance(w)
	subflow.isSubflow, subflow.headers = true, t.headers
	err := t.runAll(&group{}, func(child *task) error {
		child.instance, child.state = subflow, nil
		return child.runInstance(input, variables)
	})
	if aborted, ok := errors.AsType[*abortedError](err); ok {
		t.warn("%s Its caller goes on as if it had completed.", aborted)
		return subflow.data, nil
	}
	if _, failed := errors.AsType[*failureError](err); failed {
		t.caution("onErrors does not catch the failure of a sub-flow. The runtime marks only the sub-flow as failed, and its caller stays active.")
	}
	return subflow.data, err
}
