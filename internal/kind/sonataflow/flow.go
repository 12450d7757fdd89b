package sonataflow

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/utils/lru"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// headerPrefix turns a key of a workflow file's header into the annotation that holds it.
const headerPrefix = "sonataflow.org/"

type loadedFlow struct {
	// document is nil if the findings keep the flow from being read, or it is unknown.
	document *workflow.Document
	findings []finding.Finding
	flows    sync.Map // spec.flow by stored.Form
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
	}
	if isText {
		loadedTexts.Add(text, loaded)
	}
	return loaded
}

// flow returns what goes in spec.flow.
func (l *loadedFlow) flow(form stored.Form) kind.Object {
	flow, found := l.flows.Load(form)
	if !found {
		flow, _ = l.flows.LoadOrStore(form, l.document.Flow(form))
	}
	return tree.At[kind.Object](flow)
}

func formOf(args kind.Arguments) stored.Form {
	return stored.Form{Prebuilt: profileInEffect(args) == rollout.GitOps, KeepUnknownKeys: args[kind.SkipValidation] == true}
}

func addFlow(args kind.Arguments, object kind.Object) (kind.Object, []finding.Finding) {
	loaded := flowOf(args)
	if loaded.document == nil {
		return tree.With(object, tree.Unknown{}, "spec", "flow"), flowFindings(loaded.findings)
	}
	for key, value := range loaded.document.Header() {
		if tree.Get(object, "metadata", "annotations", headerPrefix+key) == nil {
			object = tree.With(object, value, "metadata", "annotations", headerPrefix+key)
		}
	}
	return tree.With(object, loaded.flow(formOf(args)), "spec", "flow"), flowFindings(loaded.findings)
}

func flowFindings(all []finding.Finding) []finding.Finding {
	return inFlow("flow ", all)
}

// inFlow turns findings about a workflow into findings about the argument flow.
func inFlow(subject string, all []finding.Finding) []finding.Finding {
	var findings []finding.Finding
	for _, f := range all {
		f.Path, f.Summary = append(tree.PathOf("flow"), f.Path...), subject+f.Summary
		findings = append(findings, f)
	}
	return findings
}

func flowDrift(prior kind.Arguments, seen, _ kind.Object, drift kind.Arguments) {
	loaded := flowOf(prior)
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
	flow, form := tree.At[kind.Object](seen, "spec", "flow"), formOf(prior)
	if !tree.Equal(loaded.flow(form), flow) || !maps.Equal(header, document.Header()) {
		drift["flow"] = document.Drifted(form, flow, header)
	}
}

func simplify(args kind.Arguments) {
	if flow, ok := args["flow"].(kind.Object); ok {
		args["flow"] = stored.Plain(flow)
	}
	if slices.Contains(profiles, tree.At[string](args, "profile")) {
		kind.DropEntry(args, "annotations", profileAnnotation)
	} else {
		args["profile"] = nil
	}
}
