package project

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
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
	// used says that a workflow needs it. Then it needs the whole of it, or only parts.
	used, whole bool
	parts       document.Selection
	// links are where the files that its $refs name have been found. They are nil until it is parsed.
	links map[string]link
	// operations are those of a specification by operationId, once a function has asked for one.
	operations *operations
}

// link is a file that a URI leads to, or the reason why it does not. Both are nil if the file is not ours to have.
type link struct {
	file    *file
	problem *problem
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
		case err == nil && info.Size() > 4*maxConfigMapBytes && !IsWorkflowFile(name):
			// In no encoding does it fit in a ConfigMap, so it is read only if something refers to it.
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

// isElsewhere reports whether a URI has a scheme by which the runtime looks outside the application.
func isElsewhere(uri string) bool {
	scheme, _, found := strings.Cut(uri, ":")
	return found && len(scheme) > 1 && !strings.Contains(scheme, "/") && !strings.EqualFold(scheme, "classpath")
}

// link takes the file that a URI names from within a folder.
func (p *Project) link(uri, dir string) link {
	if isElsewhere(uri) {
		return link{}
	}
	name, missing := p.locate(uri, dir)
	if missing != nil {
		if missing.imageMayAdd && p.mayBeImage() || missing.name == fileMissing && p.config.MoreFiles {
			return link{}
		}
		return link{problem: missing}
	}
	f, err := p.take(name)
	return link{f, unreadable(err)}
}

// locate finds a file where the runtime looks for it: relative to dir, and failing that to the root.
func (p *Project) locate(uri, dir string) (string, *problem) {
	if scheme, rest, _ := strings.Cut(uri, ":"); strings.EqualFold(scheme, "classpath") {
		uri, dir = rest, "."
	}
	if strings.HasPrefix(uri, "/") {
		uri, dir = strings.TrimLeft(uri, "/"), "."
	}
	candidates := slices.DeleteFunc([]string{path.Join(dir, uri), path.Clean(uri)}, func(name string) bool {
		return name == ".." || strings.HasPrefix(name, "../")
	})
	if len(candidates) == 0 {
		return "", &problem{name: fileOutside, text: "is outside the project, and nothing outside is read", detail: "Copy the file into the project's folder."}
	}
	var nearMiss *problem
	for _, name := range candidates {
		switch found, err := p.folder.find(name); {
		case found == name:
			return name, nil
		case err != nil:
			nearMiss = unreadable(err)
		case found != "":
			nearMiss = &problem{name: fileLetterCase, text: fmt.Sprintf("is %q in the project, and letter case counts in the cluster", p.folder.display(found))}
		}
	}
	if nearMiss != nil {
		return "", nearMiss
	}
	return "", p.missing(candidates[0], dir)
}

func (p *Project) missing(name, dir string) *problem {
	missing := &problem{name: fileMissing, text: "is not in the project"}
	others := slices.Sorted(maps.Keys(p.files))
	if parent, _ := p.folder.find(path.Dir(name)); parent != "" {
		siblings, _ := p.folder.list(parent)
		for _, sibling := range siblings {
			others = append(others, path.Join(parent, sibling))
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	closest, found := tree.Closest(name, others)
	if i := slices.IndexFunc(others, func(other string) bool { return stem(other) == stem(name) }); i >= 0 {
		closest, found = others[i], true
	}
	if relative, err := filepath.Rel(dir, closest); found && err == nil {
		missing.hint = didYouMean(filepath.ToSlash(relative))
		return missing
	}
	// Red Hat's builds, for one, copy a folder of shared schemas into each project.
	if top, _, isNested := strings.Cut(name, "/"); isNested && !slices.Contains(conventionalFolders, top) {
		missing.imageMayAdd = !p.folder.isFolder(top)
	}
	return missing
}
