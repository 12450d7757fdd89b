// Package workflow loads a workflow of the Serverless Workflow 0.8 language, and ties together
// the packages that read one:
//
//   - source parses its text, and keeps lines and comments
//   - grammar is the table of its keys and types
//   - model is the workflow as the Java runtime understands it, and jq the dialect of its expressions
//   - check, diagram and run read that model
//   - stored is the workflow as the cluster holds it
//
// All functions are safe for concurrent use and leave the trees they are given alone.
package workflow

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/diagram"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// HeaderKeys are the keys of a workflow file that become annotations.
var HeaderKeys = []string{"description", "version", "expressionLang", "name", "key"}

// Document is a workflow as its author wrote it.
type Document struct {
	root     map[string]any // nil while the whole workflow is unknown
	file     *source.File   // nil unless it was written as text
	fileName string
	included map[string]*include // by the key that named the file
}

// Load reads YAML or JSON text, or a tree that may hold unknown values. It runs no
// checks: its findings are those that keep it from returning a Document.
func Load(flow any) (*Document, []finding.Finding) {
	document := &Document{}
	var problems []finding.Finding
	switch value := flow.(type) {
	case tree.Unknown:
		return document, nil
	case string:
		if document.file, problems = source.Parse(value, isVersion); document.file != nil {
			flow = document.file.Value
		}
	default:
		problems = source.CheckLimits(flow)
	}
	if len(problems) > 0 {
		return nil, problems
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

// Model returns the workflow as the runtime understands it.
func (d *Document) Model() *model.Workflow {
	if d.root == nil {
		return model.Resolve(tree.Unknown{})
	}
	return model.Resolve(d.root)
}

// Check returns every error and warning, in the order of the workflow. Unknown values are skipped.
func (d *Document) Check(options check.Options) []finding.Finding {
	if d.root == nil {
		return nil
	}
	return d.Locate(check.Workflow(d.root, options)...)
}

// Diagram draws the workflow as a Mermaid flowchart. It draws what it can of one with mistakes.
func (d *Document) Diagram() string {
	return diagram.Mermaid(d.Model())
}

// Flow returns what goes in spec.flow, or nil while the whole workflow is unknown.
func (d *Document) Flow(form stored.Form) map[string]any {
	if d.root == nil {
		return nil
	}
	return form.Flow(d.root)
}

// Extensions returns the workflow's extensions as written. They are in no spec.flow.
func (d *Document) Extensions() any {
	return d.root["extensions"]
}

// Drifted returns the document as it would have to read to describe the cluster's
// flow and header: text if it was text, and a tree otherwise. Only what differs in
// meaning is changed, so a plan shows the edit and nothing else.
func (d *Document) Drifted(form stored.Form, live map[string]any, header map[string]string) any {
	root, own := form.Drifted(d.root, live), d.Header()
	for _, key := range HeaderKeys {
		value, wanted := header[key]
		if current, set := own[key]; wanted && (!set || current != value) {
			root[key] = value
		} else if set && !wanted {
			delete(root, key)
		}
	}
	if d.file == nil {
		return root
	}
	return d.file.Rewrite(root)
}
