package model

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"
)

func TestOnlyWhatTheRuntimeTimesIsATimer(t *testing.T) {
	const limit, first = "timeouts: {eventTimeout: PT1H}", "start: A, states: [{name: A, type: inject}, "
	for text, want := range map[string]bool{
		`states: [{type: sleep, duration: PT1H}]`:                                             true,
		`states: [{type: parallel, branches: [{actions: [{sleep: {after: PT1S}}]}]}]`:         true,
		`timeouts: {workflowExecTimeout: PT1H}`:                                               true,
		limit + `, states: [{type: callback}]`:                                                true,
		first + `{type: event, ` + limit + `}]`:                                               true,
		first + `{type: switch, eventConditions: [{}], defaultCondition: {}, ` + limit + `}]`: true,
		first + `{type: switch, dataConditions: [{}], defaultCondition: {}, ` + limit + `}]`:  false,
		`start: A, states: [{name: A, type: event, ` + limit + `}]`:                           false,
		limit + `, states: [{type: operation, timeouts: {actionExecTimeout: PT1S}}]`:          false,
		`states: [{type: callback}]`:                                                          false,
	} {
		var flow any
		if err := yaml.Unmarshal([]byte("# YAML\n{"+text+"}"), &flow); err != nil {
			t.Fatal(err)
		}
		if got := Resolve(flow).HasTimer(); got != want {
			t.Errorf("%s has a timer: %t", text, got)
		}
	}
}
