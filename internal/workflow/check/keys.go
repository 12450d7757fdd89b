package check

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// checkKeys reports the keys that the grammar does not have, and gives the object those that were meant.
func (c *checker) checkKeys(at tree.Path, declared *grammar.Shape, object map[string]any) {
	var unknown []string
	s := declared.Variant(object)
	for key, value := range object {
		if value != nil && s.Field(key) == nil {
			unknown = append(unknown, key)
		}
	}
	slices.Sort(unknown)
	for _, key := range unknown {
		c.unknownKey(at, declared, object, key)
	}
}

func (c *checker) unknownKey(holder tree.Path, declared *grammar.Shape, object map[string]any, key string) {
	at, s := holder.Key(key), declared.Variant(object)
	switch meant := c.suggester.meantField(s, object, key); {
	case declared == grammar.State && grammar.IsWrapper(key):
		c.errorf(misspeltKey, at, "is an artefact of the CRD, and the operator loses what is in it. Move its keys up into the state.")
		object["type"] = tree.Unknown{}
	case meant != nil && !meant.Is(grammar.Ignored):
		c.errorf(misspeltKey, at, "is not a known key.%s", tree.DidYouMean(meant.Name))
		if object[meant.Name] == nil {
			object[meant.Name] = object[key]
			c.misspelt[holder.Key(meant.Name).String()] = key
		}
	case declared == grammar.State && s != declared && declared.Field(key) != nil && !declared.Field(key).Is(grammar.Ignored):
		if !tree.IsUnknown(object[key]) { // it may yet be null
			c.errorf(misspeltKey, at, "is a key of %s states, and this state's type is %s.", tree.Either(grammar.StateTypesWith(key)), object["type"])
		}
	default:
		c.keyWithoutEffect(at, s, key)
	}
}

func (c *checker) keyWithoutEffect(at tree.Path, s *grammar.Shape, key string) {
	problem, advice := "is not a known key", ""
	if homes := grammar.KeyHomes()[key]; homes != nil {
		problem, advice = "does not belong here", "It is a key of "+tree.Either(homes)+"."
	}
	if ignoredKey(key).name != "" && key != "version" {
		advice += " The runtime ignores it there too."
	}
	// The runtime passes over any key in an object that has a short form, and has one type for all timeouts.
	isTimeout := len(at) > 1 && at[len(at)-2].Key == "timeouts" && grammar.Workflow.Field("timeouts").Shape.Field(key) != nil
	if c.readsTheFile() && s.Short == "" && !isTimeout {
		c.refusedAsWritten(at, problem, advice)
		return
	}
	c.warnf(unknownKey, at, "%s, so it has no effect.", problem).Detail = advice
}

// asWritten returns a path of the repaired workflow with the keys that the author wrote.
func (c *checker) asWritten(path tree.Path) tree.Path {
	if len(c.misspelt) == 0 {
		return path
	}
	written := slices.Clone(path)
	for i := range path {
		if key, found := c.misspelt[path[:i+1].String()]; found {
			written[i].Key = key
		}
	}
	return written
}
