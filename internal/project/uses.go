package project

import (
	"path"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// binding is the OpenAPI operation that a function stands for.
type binding struct {
	function *model.Function
	spec     *file
	// uri leads to the specification, and alias is what the workflow calls it, if anything.
	uri, alias, id string
	operation      *operation // nil if the specification has none with that id
}

// followReferences takes the files that a workflow names. The runtime's build loads them all, called or not.
func (p *Project) followReferences(f *flow) {
	p.followSchema(f, f.model.InputSchema)
	// Only an image holds the extensions of the main workflow.
	if f != p.main || p.config.Profile == GitOps {
		p.followSchema(f, f.model.OutputSchema)
	}
	aliases, known := p.aliases(f)
	var bindings []*binding
	for _, function := range f.model.Functions {
		operation, err := function.ParseOperation()
		switch {
		case function.Type.Unknown || function.Operation.Unknown && mayNameFile(function):
			p.FilesUnknown = true
		case err == nil && operation.Prefix == "dmn":
			p.followDecision(f, function)
		case err == nil && operation.File != "" && known:
			b := &binding{function: function, uri: operation.File, id: operation.ID}
			if uri, isAlias := aliases[operation.File]; isAlias {
				b.uri, b.alias = uri, operation.File
			}
			b.spec = p.use(f, function.Operation.Path, b.uri, path.Dir(f.path))
			bindings = append(bindings, b)
		}
	}
	// Parsing comes last, so that a project past a limit is refused at once.
	for _, b := range bindings {
		if b.spec != nil && p.folder.pastLimit == nil {
			p.bind(f, b)
		}
		if isRemote := strings.HasPrefix(b.uri, "http") && isElsewhere(b.uri); f.bindings[b.function] != nil || isRemote && b.function.Type.Value == model.RESTFunction {
			f.clients = append(f.clients, b)
		}
	}
}

// mayNameFile is true of a custom function only if it has metadata, as a dmn function must.
func mayNameFile(function *model.Function) bool {
	if function.Type.Value == model.CustomFunction {
		return function.Metadata.IsSet()
	}
	return function.Type.Value != model.ExpressionFunction
}

// use takes a file that a workflow names. It returns nil if the project does not have it.
func (p *Project) use(f *flow, place tree.Path, uri, dir string) *file {
	link := p.link(uri, dir)
	if isElsewhere(uri) {
		link.problem = p.schemeProblem(uri)
	}
	if link.problem != nil {
		f.broken = append(f.broken, link.problem.at(place, uri))
	} else if link.file != nil {
		link.file.used = true
	}
	return link.file
}

// useJSON is use for a file that the runtime reads whole, and only as a JSON object.
func (p *Project) useJSON(f *flow, place tree.Path, uri string) *file {
	file := p.use(f, place, uri, path.Dir(f.path))
	if file == nil {
		return nil
	}
	file.whole = true
	var problem finding.Finding
	switch root := file.root(); {
	case root == nil || !root.IsJSON():
		problem = source.JSONProblem(file.text).WithDetail("The runtime reads this file as JSON, whatever its name.")
	case !root.IsObject():
		problem.Summary = "is not a JSON object."
	default:
		p.takeLinked(file)
		return file
	}
	p.findings = append(p.findings, p.inFile(file.path, problem.Named(fileUnreadable)))
	return nil
}

func (p *Project) followSchema(f *flow, location model.Data) {
	p.FilesUnknown = p.FilesUnknown || location.Unknown
	if uri, isText := location.Value.(string); isText && strings.TrimSpace(uri) != "" {
		if file := p.useJSON(f, location.Path, uri); file != nil {
			p.followRefs(value{file, file.root()})
		}
	}
}

// aliases returns the URIs of workflow-uri-definitions by alias, unless they cannot be known.
func (p *Project) aliases(f *flow) (uris map[string]string, known bool) {
	uris = map[string]string{}
	listed := f.model.URIAliasFile
	unknown := listed.Unknown
	for alias, uri := range f.model.URIAliases {
		uris[alias], unknown = uri.Value, unknown || uri.Unknown
	}
	if unknown {
		p.FilesUnknown = true
		return nil, false
	}
	if listed.IsSet() {
		file := p.useJSON(f, listed.Path, listed.Value)
		if file == nil {
			return nil, false
		}
		for _, member := range file.root().Items() {
			uris[member.Key()] = member.Text()
		}
	}
	return uris, true
}

// bind marks what a function needs of its specification, and adds it to the flow's bindings if that is OpenAPI.
func (p *Project) bind(f *flow, b *binding) {
	function := b.function
	switch {
	case function.Type.Value == model.RPCFunction:
		p.followImports(b.spec)
	case !p.parses(b.spec):
	case function.Type.Value == model.AsyncAPIFunction:
		b.spec.whole = true
		p.followRefs(value{b.spec, b.spec.root()})
	case b.spec.root().Get("openapi") == nil && b.spec.root().Get("swagger") == nil:
		notOpenAPI := problem{name: fileUnreadable, text: `is no OpenAPI specification: it has neither "openapi" nor "swagger" at its top`}
		f.broken = append(f.broken, notOpenAPI.at(function.Operation.Path, b.uri))
	default:
		b.operation = p.useOperation(b.spec, b.id)
		f.bindings[function] = b
	}
}

// followDecision takes the model of a dmn function, which the runtime looks for from the root.
func (p *Project) followDecision(f *flow, function *model.Function) {
	p.FilesUnknown = p.FilesUnknown || !tree.IsKnown(function.Metadata.Value)
	if uri := tree.At[string](function.Metadata.Value, "file"); uri != "" {
		if file := p.use(f, function.Metadata.Path.Key("file"), uri, "."); file != nil {
			file.whole = true
		}
	}
}

// followImports takes what a .proto file imports from the project. Protobuf itself supplies the rest.
func (p *Project) followImports(proto *file) {
	if proto.whole {
		return
	}
	proto.used, proto.whole = true, true
	for line := range strings.Lines(proto.text) {
		if quoted := strings.Split(line, `"`); len(quoted) > 2 && strings.HasPrefix(strings.TrimSpace(line), "import") {
			if imported := p.link(quoted[1], path.Dir(proto.path)).file; imported != nil {
				p.followImports(imported)
			}
		}
	}
}
