package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// addSubFlow loads a workflow file below the root. The runtime takes each, wherever it stands.
func (p *Project) addSubFlow(f *file) {
	f.used = true
	subFlow := p.flowFromFile(f.path, f.content)
	if subFlow == nil {
		return
	}
	p.flows = append(p.flows, subFlow)
	// This text has the files inlined that stand for definitions. The runtime would look for those on the JVM's class path.
	text := subFlow.document.Text()
	if p.misreading(subFlow, text) != nil {
		text = subFlow.document.JSON() // Either parser reads that.
	}
	if text != f.text {
		f.content = newContent(text)
	}
}

// readStraySubFlows looks in the other folders for the sub-flows that the conventional ones lack. An image
// has those too. In the other profiles they are not deployed, as with kn, because such a folder may hold drafts or tests.
func (p *Project) readStraySubFlows() {
	ids := p.flowsByID()
	for i := 0; i < len(p.flows); i++ { //nolint:intrange // A range would not see those that are added.
		for action := range p.flows[i].model.AllActions() {
			id := action.SubFlow.Value
			if id == "" || ids[id] != nil {
				continue
			}
			if p.strays == nil {
				p.strays = p.findStrays()
			}
			if name := p.strays[id]; name != "" && p.mayBeImage() {
				p.readConventionalFile(name)
				ids = p.flowsByID()
				delete(p.strays, id)
			}
		}
	}
}

// findStrays returns the paths, by id, of the workflows that stand up to three folders deep and have not been taken.
func (p *Project) findStrays() map[string]string {
	strays := map[string]string{}
	for _, pattern := range []string{"*/*.sw.*", "*/*/*.sw.*", "*/*/*/*.sw.*"} {
		found, _ := fs.Glob(p.folder.dir.FS(), path.Join(p.folder.base, pattern)) // Only a bad pattern is an error.
		for _, name := range found {
			name = strings.TrimPrefix(name, p.folder.base+"/")
			if !IsWorkflowFile(name) || p.files[name] != nil || slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
				continue
			}
			if content, err := p.folder.content(name); err == nil {
				if document, _ := content.load(); document != nil && strays[document.Model().ID.Value] == "" {
					strays[document.Model().ID.Value] = name
				}
			}
		}
	}
	return strays
}
