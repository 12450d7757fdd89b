package run

// item is one iteration of a foreach state.
type item struct {
	value any
	// result is that of the latest action that gave one.
	result any
}

// forEach runs the state's actions for all items at once: each runs until it waits, and then the next begins.
func (t *task) forEach() error {
	outputs, err := t.outputs(t.state.InputCollection, t.data)
	if err != nil {
		return t.unhandled(err)
	}
	var results []any
	var bodies []func(*task) error
	for _, output := range t.budget.Copy(outputs).([]any) {
		values, isList := output.([]any)
		if output == nil {
			t.caution("inputCollection is null, which the runtime takes for one item. Add // [] to it for none.")
		}
		if !isList {
			values = []any{output}
		}
		for _, value := range values {
			bodies = append(bodies, func(t *task) error {
				t.item = &item{value: t.fromJava(value)}
				err := t.perform(t.state.Actions, &t.data)
				if err == nil {
					results = append(results, t.budget.Copy(t.item.result))
				}
				return err
			})
		}
	}
	if len(bodies) == 0 {
		return nil
	}
	if err := t.runAll(&group{}, bodies...); err != nil || !t.state.OutputCollection.IsSet() {
		return err
	}
	return t.unhandled(t.assign(t.state.OutputCollection, results, &t.data))
}
