package project

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// mavenResources is where a Quarkus project keeps what other projects have at their top.
const mavenResources = "src/main/resources"

// flow is the project's workflow or one of its sub-flows.
type flow struct {
	path     string // "" for Config.Flow
	document *workflow.Document
	model    *model.Workflow
	// bindings are those of its OpenAPI functions whose specification could be read.
	bindings map[*model.Function]*binding
	// clients are those too, and the ones whose specification is behind a URL, in the workflow's order.
	clients []*binding
	// broken are the findings about the files that it names.
	broken []finding.Finding
}

// IsWorkflowFile reports whether a file is a workflow or a sub-flow by its name.
func IsWorkflowFile(name string) bool {
	return strings.HasSuffix(name, ".sw.yaml") || strings.HasSuffix(name, ".sw.yml") || strings.HasSuffix(name, ".sw.json")
}

// readWorkflow finds the application's root, and loads its one workflow or what stands in for it.
func (p *Project) readWorkflow() *flow {
	if p.folder == nil {
		return p.configuredFlow()
	}
	names, err := p.workflowFiles()
	if err == nil && len(names) == 0 && p.folder.isFolder(mavenResources) {
		p.folder.base = mavenResources
		names, err = p.workflowFiles()
	}
	switch {
	case err != nil:
		p.refusals = append(p.refusals, dirError("%q %v.", p.config.Dir, err))
	case len(names) > 1:
		for i, name := range names {
			names[i] = p.folder.display(name)
		}
		p.refusals = append(p.refusals, dirError("has %d workflow files, and a project has one: %s.", len(names), strings.Join(names, ", ")).
			WithDetail("Move those that are sub-flows to subflows/, and give each of the others a folder of its own."))
	case p.config.Flow != nil:
		return p.configuredFlow()
	case len(names) == 0:
		p.refusals = append(p.refusals, dirError("%q has no workflow file: no *.sw.yaml, *.sw.yml or *.sw.json.", p.config.Dir).
			WithDetail("It belongs at the top of the folder, or in "+mavenResources+". Or set flow."))
	default:
		content, err := p.folder.content(names[0])
		if err == nil {
			return p.flowFromFile(names[0], content)
		}
		p.refuse(names[0], err)
	}
	return nil
}

func (p *Project) workflowFiles() ([]string, error) {
	names, err := p.folder.list(".")
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isHidden(name) || !IsWorkflowFile(name) }), err
}

func (p *Project) configuredFlow() *flow {
	document, problems := workflow.Load(p.config.Flow)
	return p.newFlow("", flowArgument, document, problems)
}

func (p *Project) flowFromFile(name string, content *content) *flow {
	document, problems := content.load()
	f := p.newFlow(name, p.folder.display(name), document, problems)
	if f != nil && p.config.Profile == GitOps {
		if misread := cmp.Or(p.misencoding(name, content), p.misreading(f, content.text)); misread != nil {
			p.findings = append(p.findings, *misread)
		}
	}
	return f
}

// newFlow takes what workflow.Load returned for a file, and inlines the files that stand for its definitions.
// Title is what findings call it. If that fails, it records why and returns nil.
func (p *Project) newFlow(name, title string, document *workflow.Document, problems []finding.Finding) *flow {
	f := &flow{path: name, bindings: map[*model.Function]*binding{}}
	problems = slices.Clone(problems)
	for i := range problems {
		problems[i].Summary = title + " " + problems[i].Summary
	}
	if document != nil {
		document, problems = p.inline(document.Named(title), path.Dir(f.path))
	}
	if document == nil {
		p.refusals = append(p.refusals, f.atArgument(problems)...)
		return nil
	}
	f.document, f.model = document, document.Model()
	return f
}

// inline replaces a file's name, as in `functions: functions.json`, by its content. Its findings have
// no name, so that they cannot be ignored.
func (p *Project) inline(document *workflow.Document, dir string) (*workflow.Document, []finding.Finding) {
	includes := document.Includes()
	for _, key := range slices.Sorted(maps.Keys(includes)) {
		if p.folder == nil || isElsewhere(includes[key]) {
			continue // the workflow's own checks say what to do
		}
		name, missing := p.locate(includes[key], dir)
		if missing != nil {
			return nil, document.Locate(missing.at(tree.PathOf(key), includes[key]).Named(""))
		}
		content, err := p.folder.content(name)
		if err != nil {
			return nil, document.Locate(unreadable(err).at(tree.PathOf(key), includes[key]).Named(""))
		}
		var problems []finding.Finding
		if document, problems = document.Inline(key, p.folder.display(name), content.text); document == nil {
			return nil, problems
		}
	}
	return document, nil
}

// atArgument makes the paths of a workflow's findings lead to the argument that it came from.
func (f *flow) atArgument(findings []finding.Finding) []finding.Finding {
	argument := dirArgument
	if f.path == "" {
		argument = flowArgument
	}
	for i := range findings {
		findings[i].Path = tree.PathOf(argument)
	}
	return findings
}

// HasTimer reports whether a run of the workflow or of a sub-flow may set a timer. See model.Workflow.HasTimer.
func (p *Project) HasTimer() bool {
	return slices.ContainsFunc(p.flows, func(f *flow) bool { return f.model.HasTimer() })
}
