package check

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

func (c *checker) checkMetadata() {
	c.checkIsFlat(c.workflow.Metadata)
	for _, function := range c.workflow.Functions {
		c.checkIsFlat(function.Metadata)
	}
	for _, event := range c.workflow.Events {
		c.checkIsFlat(event.Metadata)
	}
	for _, state := range c.workflow.States {
		c.checkIsFlat(state.Metadata)
	}
}

func (c *checker) checkIsFlat(metadata model.Data) {
	entries := tree.At[map[string]any](metadata.Value)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		switch value := entries[key].(type) {
		case []any, map[string]any:
			c.errorf(nestedMetadata, metadata.Path.Key(key), "is %s, and the runtime takes only text in metadata.", tree.Describe(value)).
				Detail = "Write it as one string, or as several keys."
		}
	}
}
