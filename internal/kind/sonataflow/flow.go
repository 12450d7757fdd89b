package sonataflow

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/utils/lru"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
)

// headerPrefix turns a key of a workflow file's header into the annotation that holds it.
const headerPrefix = "sonataflow.org/"

type loadedFlow struct {
	// document is nil if the findings keep the flow from being read, or it is unknown.
	document *workflow.Document
	findings []finding.Finding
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

func addFlow(args kind.Arguments, object kind.Object) (kind.Object, []finding.Finding) {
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
func (l *loadedFlow) stored(args kind.Arguments) map[string]any {
	if args[kind.SkipValidation] == true {
		return l.document.UncheckedFlow()
	}
	return l.flow()
}

func checkFlow(args kind.Arguments) []finding.Finding {
	document := loadFlow(args["flow"]).document
	if document == nil {
		return nil
	}
	var findings []finding.Finding
	header := document.Header()
	for _, key := range slices.Sorted(maps.Keys(header)) {
		if set, ok := tree.Get(args, "annotations", headerPrefix+key).(string); ok && set != header[key] {
			findings = append(findings, finding.WarningAt(tree.PathOf("annotations", headerPrefix+key), "overrides the flow's own "+key))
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

func flowFindings(all []finding.Finding) []finding.Finding {
	var findings []finding.Finding
	for _, f := range all {
		f.Path, f.Summary = append(tree.PathOf("flow"), f.Path...), "flow "+f.Summary
		findings = append(findings, f)
	}
	return findings
}

func flowDrift(prior kind.Arguments, seen, _ kind.Object, drift kind.Arguments) {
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
	flow := tree.At[kind.Object](seen, "spec", "flow")
	if !tree.Equal(loaded.stored(prior), flow) || !maps.Equal(header, document.Header()) {
		drift["flow"] = document.Drifted(flow, header)
	}
}

func simplify(args kind.Arguments) {
	if flow, ok := args["flow"].(kind.Object); ok {
		args["flow"] = workflow.Plain(flow)
	}
	if slices.Contains(profiles, tree.At[string](args, "profile")) {
		kind.DropEntry(args, "annotations", profileAnnotation)
	} else {
		args["profile"] = nil
	}
}
