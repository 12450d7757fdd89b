package run

import (
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// perform runs actions in order on some data: the instance's, or a branch's copy.
func (t *task) perform(actions []*model.Action, data *any) error {
	for _, action := range actions {
		const workPerAction = 20
		t.budget.Spend(workPerAction)
		if action.Condition.IsSet() {
			if holds, err := t.holds(action.Condition); err != nil {
				return t.unhandled(err)
			} else if !holds {
				continue
			}
		}
		if err := t.sleep(action.SleepBefore); err != nil {
			return err
		}
		if err := t.act(action, data); err != nil {
			return err
		}
		if err := t.sleep(action.SleepAfter); err != nil {
			return err
		}
	}
	return nil
}

// act runs an action with its filter. The runtime passes the filtered input and the result through one
// variable, so an action that gives no result leaves its filtered input there, or in a foreach the previous result.
func (t *task) act(action *model.Action, data *any) (err error) {
	result, input := new(any), *data
	if t.item != nil {
		result = &t.item.result
	}
	if action.FromStateData.IsSet() {
		if input, err = t.evaluate(action.FromStateData, input); err != nil {
			return err
		}
		*result = input
	}
	switch {
	case action.Call != nil:
		err = t.call(action.Call, input, result)
	case action.Produce != nil:
		t.produce(action.Produce, input)
	default:
		*result, err = t.runSubflow(action.SubFlow.Value, input)
	}
	if err != nil || !action.UseResults.Value {
		return err
	}
	if *result, err = t.evaluateIfSet(action.Results, *result); err != nil {
		return err
	}
	if t.item != nil && !action.ToStateData.IsSet() {
		return nil // the result goes to outputCollection alone
	}
	return t.store(action.ToStateData, *result, data)
}

// sleep lets the time of a sleep state or of an action's sleep pass, if it is set.
func (t *task) sleep(duration model.Text) error {
	if duration.Value == "" {
		return nil
	}
	span, err := t.delay(duration)
	if err != nil {
		return err
	}
	if _, err := t.within(span, func() error { return t.suspend(&wait{isSleep: true}) }); err != nil {
		return err
	}
	if err = t.timerFired(); err != nil {
		t.caution("the end of %s counts as the error TimedOut, and onErrors catches it.", t.field(duration.Path))
	}
	return err
}

// delay reads a duration, or an expression that gives one.
func (t *task) delay(duration model.Text) (time.Duration, error) {
	if span, ok := model.ParseDelay(duration.Value); ok {
		return span, nil
	}
	outputs, err := t.outputs(duration, t.data)
	if err != nil {
		return 0, t.unhandled(err)
	}
	span, ok := model.ParseDelay(t.evaluator.Text(outputs))
	if !ok {
		return 0, t.fail(t.field(duration.Path) + " does not give a duration such as PT30S.")
	}
	return span, nil
}
