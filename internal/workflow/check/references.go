package check

import (
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// catalog is the names of one list of definitions.
type catalog struct {
	noun  string
	names []string
	// incomplete says that some name is unknown, so that no reference can be called wrong.
	incomplete bool
}

type catalogs struct{ states, functions, events, errors *catalog }

// checkNames gathers the names of all definitions, and reports duplicates.
func (c *checker) checkNames() {
	w := c.workflow
	c.catalogs = catalogs{
		states:    newCatalog(c, "a state", w.States, func(s *model.State) model.Text { return s.Name }),
		functions: newCatalog(c, "a function", w.Functions, func(f *model.Function) model.Text { return f.Name }),
		events:    newCatalog(c, "an event", w.Events, func(e *model.Event) model.Text { return e.Name }),
		errors:    newCatalog(c, "an error", w.Errors, func(e *model.Error) model.Text { return e.Name }),
	}
}

func newCatalog[T any](c *checker, noun string, definitions []T, nameOf func(T) model.Text) *catalog {
	defined := &catalog{noun: noun}
	first := make(map[string]tree.Path, len(definitions))
	for _, definition := range definitions {
		switch name := nameOf(definition); {
		case !name.IsKnown():
			defined.incomplete = true
		case first[name.Value] != nil:
			c.errorf(duplicateName, name.Path, "%s is a duplicate of %s.", tree.Quote(name.Value), first[name.Value])
		default:
			first[name.Value] = name.Path
			defined.names = append(defined.names, name.Value)
		}
	}
	return defined
}

// undefined reports a name that the catalog lacks, and returns the one that was probably meant, or "".
func (c *checker) undefined(name model.Text, in *catalog) (meant string) {
	if !name.IsKnown() || in.incomplete {
		return ""
	}
	hint := ""
	if meant, _ = c.suggester.closest(name.Value, in.names); meant != "" {
		hint = tree.DidYouMean(meant)
	} else if in == c.catalogs.states && name.Path[0].Key == "states" && strings.EqualFold(name.Value, "end") {
		hint = " To end here, write end: true instead."
	}
	c.errorf(undefinedName, name.Path, "%s is not %s.%s", tree.Quote(name.Value), in.noun, hint)
	return meant
}

func (c *checker) checkProduced(events ...*model.ProducedEvent) {
	for _, event := range events {
		if event.Event.Target == nil {
			c.undefined(event.Event.Text, c.catalogs.events)
		}
	}
}

func (c *checker) checkAwaited(events ...model.Ref[model.Event]) {
	for _, event := range events {
		if event.Target == nil {
			c.undefined(event.Text, c.catalogs.events)
		} else if event.Target.Kind.Value == model.Produced {
			c.warnf(awaitsProducedEvent, event.Path, "waits for %s, which is declared as produced, so the operator routes no such event to the workflow.",
				tree.Quote(event.Value)).Detail = "Define a second event of that type with kind: consumed, and wait for that one."
		}
	}
}

func (c *checker) checkHandled(handler *model.ErrorHandler) {
	if len(handler.Errors) == 0 {
		c.errorf(missingKey, handler.Path, "has neither errorRef nor errorRefs, and needs one.")
	}
	for _, ref := range handler.Errors {
		if ref.Target == nil {
			c.undefined(ref.Text, c.catalogs.errors)
		} else if !ref.Target.Code.IsSet() {
			c.errorf(errorWithoutCode, ref.Path, "%s has no code, by which alone the runtime matches an error.", tree.Quote(ref.Value)).
				Detail = `Add to its definition an HTTP status or a Java class, as in code: "404" or code: java.lang.Exception.`
		}
	}
}
