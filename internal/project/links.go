package project

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// link is a file that a URI leads to, or the reason why it does not. Both are nil if the file
// is outside the application, as at a URL, or if something other than the project may supply it.
type link struct {
	file    *file
	problem *problem
}

// isElsewhere reports whether a URI has a scheme by which the runtime looks outside the application.
func isElsewhere(uri string) bool {
	scheme, _, found := strings.Cut(uri, ":")
	return found && len(scheme) > 1 && !strings.Contains(scheme, "/") && !strings.EqualFold(scheme, "classpath")
}

// schemeProblem returns nil if the runtime can load a workflow's URI that leads elsewhere. It fetches
// http and https, and takes any other scheme for a file on the machine that builds it.
func (p *Project) schemeProblem(uri string) *problem {
	scheme, _, _ := strings.Cut(strings.ToLower(uri), ":")
	switch known := []string{"http", "https", "classpath"}; {
	case slices.Contains(known, scheme), scheme == "file" && (p.mayBeImage() || strings.Contains(uri, mavenResources)):
		return nil
	case scheme == "file":
		return &problem{name: fileMissing, text: "is a file on the machine that builds the workflow, and not in the project",
			detail: "Leave file: and its slashes out, for a path within the project."}
	default:
		return &problem{name: fileMissing, text: "has a scheme that the runtime does not know", hint: tree.Suggest(scheme, known)}
	}
}

// link takes the file that a URI names from within a folder.
func (p *Project) link(uri, dir string) link {
	if isElsewhere(uri) {
		return link{}
	}
	name, missing := p.locate(uri, dir)
	if missing != nil {
		if missing.imageMayAdd && p.mayBeImage() || missing.name == fileMissing && p.config.MoreFiles {
			return link{} // the image or the resource's own ConfigMaps may have it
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

// missing returns the problem for a file that is absent, with any that may have been meant.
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
		missing.hint = tree.DidYouMean(filepath.ToSlash(relative))
		return missing
	}
	// Red Hat's builds, for one, copy a folder of shared schemas into each project.
	if top, _, isNested := strings.Cut(name, "/"); isNested && !slices.Contains(conventionalFolders, top) {
		missing.imageMayAdd = !p.folder.isFolder(top)
	}
	return missing
}
