package check

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkUnsupportedKeys finds the keys that the language and the operator have, and the runtime's
// classes (sdk-java 4.1) lack. Its reader fails on a key that it does not know.
func (c *checker) checkUnsupportedKeys() {
	for _, s := range c.workflow.States {
		for _, condition := range s.DataConditions {
			c.checkConditionMetadata(condition.Metadata)
		}
		for _, condition := range s.EventConditions {
			c.checkConditionMetadata(condition.Metadata)
		}
		if flag := s.UsedForCompensation; flag.IsKnown() && s.Type.Value == model.EventState {
			c.unsupportedKey(flag.Path, !flag.Value, "an event state", "Remove it. An event state cannot compensate.")
		}
	}
}

func (c *checker) checkConditionMetadata(metadata model.Data) {
	if entries, isObject := metadata.Value.(map[string]any); isObject {
		c.unsupportedKey(metadata.Path, len(entries) == 0, "a condition", "Move its entries to the state's metadata, or remove it.")
	}
}

// unsupportedKey reports such a key. If it is empty or false, the operator leaves it out of its copy.
func (c *checker) unsupportedKey(at tree.Path, isEmpty bool, holder, advice string) {
	problem := "is not a key that the runtime has in " + holder
	if isEmpty {
		c.refusedAsWritten(at, problem, advice)
	} else {
		c.errorf(unsupportedKey, at, "%s, so the build fails.", problem).Detail = advice
	}
}
