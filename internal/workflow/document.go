// Package workflow reads, checks, compares and draws workflows of the Serverless
// Workflow 0.8 language as SonataFlow runs it.
//
// Everything here walks one table, the grammar in language.go. The operator decodes
// workflows with sdk-go, so the tests hold that table to sdk-go's model and round
// trip. The package itself does not call sdk-go, whose decoder reads files, fetches
// URLs and can panic.
//
// All functions are safe for concurrent use and leave the trees they are given alone.
package workflow

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// HeaderKeys are the keys of a workflow file that become annotations.
var HeaderKeys = []string{"description", "version", "expressionLang", "name", "key"}

// Document is a workflow as its author wrote it.
type Document struct {
	root     map[string]any // nil while the whole workflow is unknown
	file     *source.File   // nil unless it was written as text
	language string
}

// Load reads YAML or JSON text, or a tree that may hold unknown values. It runs no
// checks: its findings are those that keep it from returning a Document.
func Load(flow any) (*Document, []finding.Finding) {
	document := &Document{}
	var problems []source.Problem
	switch value := flow.(type) {
	case tree.Unknown:
		return document, nil
	case string:
		if document.file, problems = source.Parse(value, isVersion); document.file != nil {
			flow = document.file.Value
		}
	default:
		problems = pastLimits(flow)
	}
	if len(problems) > 0 {
		return nil, unreadable(problems)
	}
	if findings := notAWorkflow(flow); findings != nil {
		return nil, findings
	}
	document.root, _ = flow.(map[string]any)
	return document, nil
}

// isVersion reports whether keys lead to a version, in which 1.10 is not 1.1.
func isVersion(keys []string) bool {
	switch len(keys) {
	case 0:
		return false
	case 1:
		return keys[0] == "version" || keys[0] == "specVersion"
	}
	parent, key := keys[len(keys)-2], keys[len(keys)-1]
	inData := slices.ContainsFunc(keys, func(key string) bool {
		return key == "data" || key == "arguments" || key == "metadata" || key == "schema"
	})
	return key == "version" && (parent == "subFlowRef" || parent == "continueAs") && !inData
}

func pastLimits(flow any) []source.Problem {
	switch size, depth := measure(flow); {
	case depth > source.MaxDepth:
		return []source.Problem{source.TooDeep}
	case size > source.MaxBytes:
		return []source.Problem{source.TooLarge}
	}
	return nil
}

// measure returns a lower bound of a tree's size as text, and its depth.
func measure(value any) (size, depth int) {
	add := func(key string, item any) {
		itemSize, itemDepth := measure(item)
		size, depth = size+len(key)+itemSize+1, max(depth, itemDepth)
	}
	switch value := value.(type) {
	case string:
		return len(value), 0
	case []any:
		for _, item := range value {
			add("", item)
		}
	case map[string]any:
		for key, item := range value {
			add(key, item)
		}
	default:
		return 1, 0
	}
	return size, depth + 1
}

func unreadable(problems []source.Problem) []finding.Finding {
	findings := make([]finding.Finding, len(problems))
	for i, problem := range problems {
		findings[i].Summary = problem.Text + "."
		if problem.Line > 0 {
			findings[i].Summary = fmt.Sprintf("line %d: %s.", problem.Line, problem.Text)
		}
	}
	return findings
}

func notAWorkflow(flow any) []finding.Finding {
	switch flow := flow.(type) {
	case nil:
		return []finding.Finding{{Summary: "is empty."}}
	case string:
		return []finding.Finding{{
			Summary: "is a line of text, not a workflow.",
			Detail:  `If it is the name of a file, pass the file's content: flow = file("orders.sw.yaml")`,
		}}
	case map[string]any:
		isManifest := flow["apiVersion"] != nil && flow["kind"] != nil || tree.Get(flow, "spec", "flow") != nil
		if isManifest && flow["states"] == nil {
			return []finding.Finding{{
				Summary: "is a whole Kubernetes manifest, not a workflow. Pass only its spec.flow.",
				Detail: "Write the rest of the manifest as arguments of the resource, and:\n\n" +
					`  flow = yamldecode(file("sonataflow.yaml")).spec.flow`,
			}}
		}
		if flow["states"] == nil && tree.Get(flow, "flow", "states") != nil {
			return []finding.Finding{{Summary: "is the spec of a SonataFlow manifest, not a workflow. Pass only what is under its flow."}}
		}
		return nil
	}
	return []finding.Finding{{Summary: fmt.Sprintf("is %s, but a workflow is an object with states.", tree.Describe(flow))}}
}

// Header returns those of description, version, expressionLang, name and key that are set and known.
func (d *Document) Header() map[string]string {
	header := map[string]string{}
	for _, key := range HeaderKeys {
		switch value := d.root[key].(type) {
		case string:
			header[key] = value
		case int64, float64, bool:
			header[key] = fmt.Sprint(value)
		}
	}
	return header
}

// WithLanguage returns the document with the expression language to assume if it names none.
func (d *Document) WithLanguage(lang string) *Document {
	changed := *d
	changed.language = lang
	return &changed
}

func (d *Document) usesJQ() bool {
	if named := d.root["expressionLang"]; named != nil {
		return named == "jq"
	}
	return d.language == "" || d.language == "jq"
}

// Model returns the workflow as the runtime understands it.
func (d *Document) Model() *model.Workflow {
	if d.root == nil {
		return model.Resolve(tree.Unknown{})
	}
	return model.Resolve(d.root)
}
