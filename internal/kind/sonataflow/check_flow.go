package sonataflow

import (
	"maps"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const languageAnnotation = headerPrefix + "expressionLang"

func checkFlow(args kind.Arguments) []finding.Finding {
	document := flowOf(args).document
	if document == nil {
		return nil
	}
	return checkDocument(args, document, "flow ")
}

// checkDocument checks the workflow of args. Subject begins each finding within it, unless that names a file.
func checkDocument(args kind.Arguments, document *workflow.Document, subject string) []finding.Finding {
	var findings []finding.Finding
	header := document.Header()
	for _, key := range slices.Sorted(maps.Keys(header)) {
		if set, ok := tree.Get(args, "annotations", headerPrefix+key).(string); ok && set != header[key] {
			findings = append(findings, finding.WarningAt(tree.PathOf("annotations", headerPrefix+key), "overrides the flow's own "+key).Named(headerOverridden))
		}
	}
	if language := tree.At[string](args, "annotations", languageAnnotation); !slices.Contains([]string{"", model.JQ, model.JSONPath}, language) {
		findings = append(findings, finding.ErrorAt(tree.PathOf("annotations", languageAnnotation),
			"is "+tree.Quote(language)+", and the runtime has only jq and jsonpath").Named(check.UnsupportedLanguage))
	}
	findings = append(findings, checkUnusedSources(args, document)...)
	return append(findings, inFlow(subject, append(document.Check(checkOptions(args)), checkRebuilds(args, document)...))...)
}

func checkOptions(args kind.Arguments) check.Options {
	options := check.Options{
		ResourceName: tree.At[string](args, "name"),
		Language:     tree.At[string](args, "annotations", languageAnnotation),
		Alone:        !tree.HasContent(args["resources"]) && args[kind.ProjectDir] == nil,
	}
	if tree.IsUnknownAt(args, "annotations", languageAnnotation) {
		options.Language = "unknown" // The expressions may not be jq, so they are checked once that is known.
	}
	switch profileInEffect(args) {
	case rollout.GitOps:
		options.Target = check.Image
	case "":
		options.Target = check.Undecided
	}
	return options
}

// guardOperator refuses an object that would stop the operator.
func guardOperator(args kind.Arguments, object kind.Object) []finding.Finding {
	profile, document := profileInEffect(args), flowOf(args).document
	if profile == "" {
		return nil
	}
	findings := checkSourceRefs(args, profile)
	if document != nil {
		findings = append(findings, flowFindings(document.Locate(stored.Unreadable(tree.At[kind.Object](object, "spec", "flow"))...))...)
	}
	return findings
}
