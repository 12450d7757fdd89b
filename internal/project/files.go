package project

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
)

var (
	// conventionalFolders are deployed whether or not anything refers to them. kn numbers them in this order.
	conventionalFolders = []string{"schemas", "specs", "subflows"}
	documentExtensions  = []string{".json", ".yaml", ".yml"}
)

// file is a file to deploy.
type file struct {
	path string
	*content
	// used says that a workflow needs the file.
	used bool
	// parts are what is kept if it is too large for a ConfigMap, unless whole says that all of it is needed.
	parts document.Selection
	whole bool
	// links are where the files that its $refs name have been found. They are nil until it is parsed.
	links map[string]link
	// operations are those of a specification by operationId, once a function has asked for one.
	operations *operations
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isDocument(name string) bool {
	return slices.Contains(documentExtensions, strings.ToLower(path.Ext(name)))
}

// take adds a file to those that are deployed.
func (p *Project) take(name string) (*file, error) {
	if p.files[name] == nil {
		content, err := p.folder.content(name)
		if err != nil {
			return nil, err
		}
		p.files[name] = &file{path: name, content: content, parts: document.Selection{}}
	}
	return p.files[name], nil
}

func (p *Project) readConventionalFolders() {
	for _, name := range conventionalFolders {
		if found, _ := p.folder.find(name); found == name {
			p.readFolder(name)
		}
	}
}

func (p *Project) readFolder(dir string) {
	if strings.Count(dir, "/") >= maxFolderDepth {
		p.folder.pastLimit = fmt.Errorf("%s is more than %d folders deep", p.folder.display(dir), maxFolderDepth)
	}
	names, err := p.folder.list(dir)
	if err != nil {
		p.refuse(dir, err)
	}
	for _, name := range names {
		if isHidden(name) || p.folder.pastLimit != nil {
			continue
		}
		name = path.Join(dir, name)
		switch info, err := p.folder.stat(name); {
		case err == nil && info.IsDir():
			p.readFolder(name)
		case errors.Is(err, syscall.ELOOP):
			p.folder.pastLimit = fmt.Errorf("the links in %s go round in a circle", p.folder.display(name))
		case !isDocument(name) && path.Ext(name) != ".proto":
			// It is read only if something refers to it.
		case err == nil && info.Size() > 4*maxConfigMapBytes && !IsWorkflowFile(name):
			// So is this one, which fits in a ConfigMap in no encoding.
		default:
			p.readConventionalFile(name)
		}
	}
}

// readConventionalFile leaves out a file that is no text. If a workflow needs it, the reference is the mistake.
func (p *Project) readConventionalFile(name string) {
	switch f, err := p.take(name); {
	case err == nil && IsWorkflowFile(name):
		p.addSubFlow(f)
	case err != nil && (IsWorkflowFile(name) || errors.Is(err, errOutside)):
		p.refuse(name, err)
	}
}
