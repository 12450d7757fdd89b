package project

import (
	"encoding/json"
	"path"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// misreading returns why the runtime would not read a workflow's file as we do, or nil.
// It picks its parser by the file's extension, and the one for YAML expands no alias.
func (p *Project) misreading(f *flow, text string) *finding.Finding {
	if path.Ext(f.path) == ".json" && !json.Valid([]byte(text)) {
		return new(p.inFile(f.path, source.JSONProblem(text).Named(fileUnreadable).WithDetail("The runtime reads a *.json file as JSON alone.")))
	}
	if line := f.document.AliasLine(); line > 0 {
		return new(p.atLine(f.path, line, "has a YAML alias, which the runtime takes for its name.").Named(aliasUnexpanded).
			WithDetail("The image has this file as it is written. Write the value out."))
	}
	return nil
}

// misencoding is misreading for a file's bytes. The runtime takes them for UTF-8, and only its YAML parser skips a byte order mark.
func (p *Project) misencoding(name string, c *content) *finding.Finding {
	if c.isUTF16 || c.hasBOM && path.Ext(name) == ".json" {
		return new(p.inFile(name, finding.Finding{Summary: "begins with a byte order mark, with which the runtime cannot read it."}).Named(fileUnreadable).
			WithDetail("The image has this file as it is written. Save it as UTF-8 with no byte order mark."))
	}
	return nil
}
