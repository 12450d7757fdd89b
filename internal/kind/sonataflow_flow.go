package kind

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/utils/lru"

	found "github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
)

// headerPrefix turns a key of a workflow file's header into the annotation that holds it.
const headerPrefix = "sonataflow.org/"

type loadedFlow struct {
	// document is nil if the findings keep the flow from being read, or it is unknown.
	document *workflow.Document
	findings []found.Finding
	flow     func() map[string]any
}

// Terraform hands over the same text several times in a row for each resource.
var loadedTexts = lru.New(128)

func loadFlow(value any) *loadedFlow {
	text, isText := value.(string)
	if cached, ok := loadedTexts.Get(text); ok && isText {
		return cached.(*loadedFlow)
	}
	loaded := &loadedFlow{}
	if value != nil && !tree.IsUnknown(value) {
		loaded.document, loaded.findings = workflow.Load(value)
		loaded.flow = sync.OnceValue(loaded.document.Flow)
	}
	if isText {
		loadedTexts.Add(text, loaded)
	}
	return loaded
}

func composeFlow(args Arguments, object Object) (Object, []Finding) {
	loaded := loadFlow(args["flow"])
	if loaded.document == nil {
		return tree.With(object, tree.Unknown{}, "spec", "flow"), flowFindings(loaded.findings)
	}
	for key, value := range loaded.document.Header() {
		if tree.Get(object, "metadata", "annotations", headerPrefix+key) == nil {
			object = tree.With(object, value, "metadata", "annotations", headerPrefix+key)
		}
	}
	return tree.With(object, loaded.stored(args), "spec", "flow"), flowFindings(loaded.findings)
}

// stored returns what goes in spec.flow.
func (l *loadedFlow) stored(args Arguments) map[string]any {
	if args[SkipValidation] == true {
		return l.document.UncheckedFlow()
	}
	return l.flow()
}

func checkFlow(args Arguments) []Finding {
	document := loadFlow(args["flow"]).document
	if document == nil {
		return nil
	}
	var findings []Finding
	header := document.Header()
	for _, key := range slices.Sorted(maps.Keys(header)) {
		if set, ok := tree.Get(args, "annotations", headerPrefix+key).(string); ok && set != header[key] {
			overridden := finding(tree.Path{}.Key("annotations").Key(headerPrefix+key), fmt.Sprintf("overrides the flow's own %s", key))
			overridden.Warning = true
			findings = append(findings, overridden)
		}
	}
	language := tree.Get(args, "annotations", headerPrefix+"expressionLang")
	if tree.IsUnknown(language) || tree.IsUnknown(args["annotations"]) {
		language = "jsonpath" // The expressions may not be jq, so they are checked once that is known.
	}
	if language, ok := language.(string); ok {
		document = document.WithLanguage(language)
	}
	return append(findings, flowFindings(document.Check(tree.At[string](args, "name")))...)
}

func flowFindings(all []found.Finding) []Finding {
	var findings []Finding
	for _, f := range all {
		findings = append(findings, Finding{Warning: f.Warning, Argument: "flow", Summary: "flow " + f.Summary, Detail: f.Detail})
	}
	return findings
}

func refreshFlow(prior Arguments, seen, _ Object, drift Arguments) {
	loaded := loadFlow(prior["flow"])
	document := loaded.document
	if document == nil {
		return
	}
	header := maps.Clone(document.Header())
	for key := range header {
		if tree.Get(prior, "annotations", headerPrefix+key) != nil {
			continue
		}
		if value, ok := tree.Get(seen, "metadata", "annotations", headerPrefix+key).(string); ok {
			header[key] = value
		} else {
			delete(header, key)
		}
	}
	flow := tree.At[Object](seen, "spec", "flow")
	if !tree.Equal(loaded.stored(prior), flow) || !maps.Equal(header, document.Header()) {
		drift["flow"] = withAuthInPlace(prior["flow"], document.Drifted(flow, header))
	}
}

// withAuthInPlace keeps each of prior's auth definitions at its index in a drifted object. Their
// order means nothing to the workflow, and Terraform marks a sensitive value by its position.
func withAuthInPlace(prior, drifted any) any {
	rest := slices.Clone(tree.At[[]any](drifted, "auth"))
	if len(rest) == 0 {
		return drifted
	}
	var placed []any
	for _, was := range tree.At[[]any](prior, "auth") {
		var now any
		if i := slices.IndexFunc(rest, func(entry any) bool { return tree.Equal(tree.Get(entry, "name"), tree.Get(was, "name")) }); i >= 0 {
			now = rest[i]
			rest = slices.Delete(rest, i, i+1)
		}
		placed = append(placed, now)
	}
	return tree.With(tree.At[Object](drifted), append(placed, rest...), "auth")
}

func describeFlow(args Arguments) {
	if flow, ok := args["flow"].(Object); ok {
		args["flow"] = workflow.Plain(flow)
	}
	if slices.Contains(profiles, tree.At[string](args, "profile")) {
		dropEntry(args, "annotations", profileAnnotation)
	} else {
		args["profile"] = nil
	}
}
