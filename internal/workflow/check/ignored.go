package check

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// ignoredFeature is something that the runtime reads and ignores: the name of the finding, what happens instead, and what to write.
type ignoredFeature struct{ name, effect, advice string }

// ignoredKey describes a key that the grammar marks as ignored. For another key the result is empty.
func ignoredKey(key string) ignoredFeature {
	const limits = "The runtime has two limits: timeouts.workflowExecTimeout on the workflow, and timeouts.eventTimeout on a wait for an event."
	switch key {
	case "retries", "retryRef", "retryableErrors", "nonRetryableErrors", "autoRetries":
		return ignoredFeature{retriesIgnored, "a failed action is never retried",
			"To retry, catch the error in onErrors, and go through a sleep state back to the state that failed."}
	case "schedule":
		return ignoredFeature{scheduleIgnored, "the workflow never starts by itself",
			"Start it from a CronJob that posts to its URL, or with an event from a Knative PingSource."}
	case "continueAs":
		return ignoredFeature{continueAsIgnored, "the run just ends, and no other starts",
			"Use a transition to go on, or produce an event that starts the next workflow."}
	case "stateExecTimeout":
		return ignoredFeature{timeoutIgnored, "a state never times out", limits}
	case "actionExecTimeout":
		return ignoredFeature{timeoutIgnored, "an action never times out", limits}
	case "branchExecTimeout":
		return ignoredFeature{timeoutIgnored, "a branch never times out", limits}
	case "runBefore":
		return ignoredFeature{timeoutIgnored, "no state runs when the workflow times out",
			"The run is aborted, which compensates the states that have completed. Clean up through compensatedBy."}
	case "interrupt":
		return ignoredFeature{timeoutIgnored, "a run that times out is always aborted at once", "Remove it."}
	case "actionMode":
		return ignoredFeature{modeIgnored, "actions always run one after the other", "Use a parallel state, with a branch for each action."}
	case "mode":
		return ignoredFeature{modeIgnored, "the iterations never wait for each other", "To take one item at a time, loop through a switch state."}
	case "batchSize":
		return ignoredFeature{modeIgnored, "all iterations start at once", "To limit them, loop through a switch state over slices of the list."}
	case "invoke":
		return ignoredFeature{modeIgnored, "a call or a sub-flow is always waited for, and an event never", "To go on without waiting, produce an event."}
	case "onParentComplete":
		return ignoredFeature{modeIgnored, "a sub-flow always ends before its caller goes on", "Remove it."}
	case "version":
		return ignoredFeature{versionIgnored, "a sub-flow is chosen by its id alone", "Remove it."}
	case "resultEventRef", "resultEventTimeout":
		return ignoredFeature{resultEventIgnored, "the action sends its event and never waits for a result", "To wait for one, use a callback state."}
	}
	return ignoredFeature{}
}

// ignoredUse is the first place of an ignored feature, and the number of others.
type ignoredUse struct {
	ignoredFeature
	at     tree.Path
	others int
}

func (c *checker) noteIgnoredKey(at tree.Path, f *grammar.Field, value any) {
	value = f.Shape.Unquote(value)
	if !tree.IsUnknown(value) && value != "" && !tree.Equal(value, f.Default) && !tree.Equal(value, []any{}) {
		c.noteIgnored(at, ignoredKey(f.Name))
	}
}

func (c *checker) noteIgnored(at tree.Path, ignored ignoredFeature) {
	if i := slices.IndexFunc(c.ignored, func(use *ignoredUse) bool { return use.ignoredFeature == ignored }); i >= 0 {
		c.ignored[i].others++
	} else {
		c.ignored = append(c.ignored, &ignoredUse{ignoredFeature: ignored, at: at})
	}
}

// reportIgnored warns once of each feature, however often the workflow has it.
func (c *checker) reportIgnored() {
	for _, use := range c.ignored {
		warning := c.warnf(use.name, use.at, "is ignored by the runtime: %s.", use.effect)
		warning.Detail = use.advice
		if use.others == 1 {
			warning.Detail += " The same holds in one more place."
		} else if use.others > 1 {
			warning.Detail += fmt.Sprintf(" The same holds in %d more places.", use.others)
		}
	}
}
