package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// value is a node of a specification or a schema, and the file that its $refs are relative to.
type value struct {
	file *file
	*document.Node
}

func (v value) get(keys ...string) value { return value{v.file, v.Get(keys...)} }

// resolved follows $refs to what they stand for. That is absent if one leads nowhere, or to a URL.
func (v value) resolved() value {
	const maxHops = 32 // ends a cycle
	for range maxHops {
		if v.Ref() == "" {
			return v
		}
		link, keys := v.file.target(v.Ref())
		if link.file == nil {
			break
		}
		v = value{link.file, link.file.root().Get(keys...)}
	}
	return value{}
}

// target returns the file that a $ref in f leads to, and the keys within it.
func (f *file) target(ref string) (link, []string) {
	uri, keys := document.SplitRef(ref)
	if uri == "" {
		return link{file: f}, keys
	}
	// The runtime's parser takes a bare word for the name of a schema.
	for _, keys := range [][]string{{"components", "schemas", ref}, {"definitions", ref}} {
		if f.root().Get(keys...) != nil {
			return link{file: f}, keys
		}
	}
	return f.links[uri], keys
}

// linkedFiles lists the other files that a document refers to.
func linkedFiles(root *document.Node) []string {
	var uris []string
	for _, reference := range (document.Walk{}).References(root) {
		if !strings.HasPrefix(reference.Target, "#") {
			uri, _ := document.SplitRef(reference.Target)
			uris = append(uris, uri)
		}
	}
	slices.Sort(uris)
	return slices.Compact(uris)
}

// parses reports whether a file is JSON or YAML, and records why not.
func (p *Project) parses(f *file) bool {
	if _, problem := f.parse(); problem != nil {
		p.findings = append(p.findings, p.inFile(f.path, problem.Named(fileUnreadable)))
		return false
	}
	p.takeLinked(f)
	return true
}

// takeLinked takes all files that a document leads to, since the build generates code for all of it.
func (p *Project) takeLinked(f *file) {
	if f.links != nil {
		return
	}
	f.links = map[string]link{}
	// A schema's $id, where it has one, is the base of its $refs.
	id := f.root().Get("$id").Text()
	for _, uri := range f.linked() {
		found := p.link(uri, path.Dir(f.path))
		switch {
		case found.problem != nil && isElsewhere(id):
			found = link{}
		case found.problem != nil && id != "":
			if relative := p.link(path.Join(path.Dir(id), uri), "."); relative.file != nil {
				found = relative
			}
		}
		f.links[uri] = found
		if found.file != nil {
			p.takeLinked(found.file)
		}
	}
}

// followRefs marks all that a value refers to as in use, and records each $ref that leads nowhere.
func (p *Project) followRefs(start value) {
	p.markRefs(start, p.reportDangling)
}

// markRefs marks all that a value refers to as in use, and calls dangles for each $ref that leads nowhere.
func (p *Project) markRefs(start value, dangles func(*file, document.Reference)) {
	for queue := []value{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0].file
		for _, reference := range p.walk.References(queue[0].Node) {
			link, keys := from.target(reference.Target)
			if link.file != nil && link.file.root().Get(keys...) != nil {
				queue = append(queue, link.file.usePart(keys))
			} else if !reference.Optional {
				dangles(from, reference)
			}
		}
	}
}

// markForUncutFiles marks what the rest of each file that is deployed whole refers to in other
// files. The build reads that too, so it must survive where those files are cut down.
func (p *Project) markForUncutFiles() {
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if f := p.files[name]; len(f.links) > 0 && len(f.text) <= maxConfigMapBytes {
			p.markRefs(value{f, f.root()}, func(*file, document.Reference) {})
		}
	}
}

// usePart marks the definition that holds a value as in use, and returns it.
func (f *file) usePart(keys []string) value {
	f.used = true
	if len(keys) == 0 {
		f.whole = true
		return value{f, f.root()}
	}
	depth := 2 // definitions/Pet
	if keys[0] == "components" || keys[0] == "paths" {
		depth = 3 // components/schemas/Pet
	}
	keys = keys[:min(depth, len(keys))]
	f.parts.Add(keys...)
	return value{f, f.root().Get(keys...)}
}

func (p *Project) reportDangling(from *file, reference document.Reference) {
	link, keys := from.target(reference.Target)
	reason := link.problem
	if link.file != nil && p.parses(link.file) {
		reason = &problem{name: refDangling, text: "leads nowhere", hint: suggestKey(link.file.root(), keys)}
	}
	if reason != nil {
		dangling := p.atLine(from.path, reference.Line, "$ref %.200q %s.%s", reference.Target, reason.text, reason.hint)
		p.findings = append(p.findings, dangling.Named(reason.name).WithDetail(reason.detail))
	}
}

// suggestKey offers a replacement for the first of a chain of keys that is absent.
func suggestKey(node *document.Node, keys []string) string {
	for _, key := range keys {
		if node.Get(key) == nil {
			return tree.Suggest(key, node.Keys())
		}
		node = node.Get(key)
	}
	return ""
}
