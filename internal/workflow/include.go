package workflow

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// include is a file whose content has been put under a key of the workflow.
type include struct {
	fileName string
	file     *source.File
	// repeatsKey says that the file is {functions: [...]}, and not the bare value.
	repeatsKey bool
}

// Named returns the document with the name of its file, with which its findings then begin.
func (d *Document) Named(fileName string) *Document {
	named := *d
	named.fileName = fileName
	return &named
}

// Includes returns the file names and URLs that stand for definitions, such as functions, by key.
func (d *Document) Includes() map[string]string {
	locations := map[string]string{}
	for _, f := range grammar.Workflow.Fields {
		if location, ok := d.root[f.Name].(string); ok && f.Is(grammar.Includable) {
			locations[f.Name] = location
		}
	}
	return locations
}

// Inline returns the document with a file's content under one of the keys of Includes.
// If the file cannot be read, it returns nil and findings that begin with the file's name.
func (d *Document) Inline(key, fileName, text string) (*Document, []finding.Finding) {
	file, problems := source.Parse(text, isVersion)
	if file == nil {
		for i := range problems {
			problems[i].Summary = fileName + " " + problems[i].Summary
		}
		return nil, problems
	}
	object, _ := file.Value.(map[string]any)
	value, repeatsKey := object[key]
	if !repeatsKey {
		value = file.Value
	}
	if _, isText := value.(string); isText {
		return nil, []finding.Finding{{Summary: fileName + " holds a line of text, and not the workflow's " + key + "."}}
	}
	inlined := d.With(key, value)
	inlined.included = map[string]*include{key: {fileName, file, repeatsKey}}
	maps.Copy(inlined.included, d.included)
	return inlined, nil
}

// With returns the document with a value under one of the keys of Includes.
func (d *Document) With(key string, value any) *Document {
	changed := *d
	changed.root = tree.With(d.root, value, key)
	return &changed
}

// Inlined returns what Inline has put in the document, by key.
func (d *Document) Inlined() map[string]any {
	values := map[string]any{}
	for key := range d.included {
		values[key] = d.root[key]
	}
	return values
}

// JSON returns a workflow that is wholly known on one line, with what was inlined.
func (d *Document) JSON() string {
	return tree.JSON(d.root)
}

// Text returns the workflow's text with what was inlined written into it, or JSON if it was given as a tree.
func (d *Document) Text() string {
	if d.file == nil {
		return d.JSON()
	}
	return d.file.Rewrite(d.root)
}

// AliasLine returns the line of the first YAML alias in the workflow's text, or 0 if there is none.
func (d *Document) AliasLine() int {
	if d.file == nil {
		return 0
	}
	return d.file.AliasLine()
}
