package project

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The arguments that the Path of a finding starts with.
const (
	dirArgument        = "project_dir"
	flowArgument       = "flow"
	propertiesArgument = "properties"
	secretsArgument    = "secrets_wo"
)

// The names of the findings. Users write them in checks.ignore, so they never change.
const (
	fileMissing     = "file-missing"
	fileLetterCase  = "file-letter-case"
	fileOutside     = "file-outside-project"
	fileUnreadable  = "file-unreadable"
	refDangling     = "ref-dangling"
	aliasUnexpanded = "alias-unexpanded"

	specNameUnusable = "spec-name-unusable"
	specNamesCollide = "spec-names-collide"

	operationUnknown     = "operation-unknown"
	pathParameterMissing = "path-parameter-missing"
	parameterMissing     = "parameter-missing"
	argumentDropped      = "argument-dropped"
	argumentUnderBody    = "argument-under-body"
	argumentType         = "argument-type"

	subFlowUnknown = "subflow-unknown"
	idMissing      = "id-missing"
	idRepeated     = "id-repeated"

	baseURLMissing        = "base-url-missing"
	secretUndefined       = "secret-undefined"
	authInTheClear        = "auth-in-the-clear"
	placeholderUndefined  = "placeholder-undefined"
	propertyOverridden    = "property-overridden"
	propertiesFileIgnored = "properties-file-ignored"
)

// FindingNames returns the names of all findings of this package.
func FindingNames() []string {
	return []string{
		fileMissing, fileLetterCase, fileOutside, fileUnreadable, refDangling, aliasUnexpanded,
		specNameUnusable, specNamesCollide,
		operationUnknown, pathParameterMissing, parameterMissing, argumentDropped, argumentUnderBody, argumentType,
		subFlowUnknown, idMissing, idRepeated,
		baseURLMissing, secretUndefined, authInTheClear, placeholderUndefined, propertyOverridden, propertiesFileIgnored,
	}
}

// problem is why a reference leads nowhere.
type problem struct {
	name string
	// text reads on from the reference, and hint follows that sentence.
	text, hint, detail string
	// imageMayAdd says that the file is in a folder that the project lacks, and a build may supply.
	imageMayAdd bool
}

// unreadable returns the problem for an error of folder, or nil.
func unreadable(err error) *problem {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errOutside):
		return &problem{name: fileOutside, text: err.Error()}
	}
	return &problem{name: fileUnreadable, text: err.Error()}
}

// at returns the finding for a reference that stands in a workflow.
func (p *problem) at(place tree.Path, uri string) finding.Finding {
	return errorAt(place, p.name, "%.200q %s.%s", uri, p.text, p.hint).WithDetail(p.detail)
}

// errorAt returns a finding about a place in a workflow, which Document.Locate has yet to put in front of it.
func errorAt(place tree.Path, name, format string, args ...any) finding.Finding {
	return finding.Finding{Name: name, Path: place, Summary: fmt.Sprintf(format, args...)}
}

func warningAt(place tree.Path, name, format string, args ...any) finding.Finding {
	return asWarning(errorAt(place, name, format, args...))
}

func asWarning(f finding.Finding) finding.Finding {
	f.Warning = true
	return f
}

// inFile puts the name of a file in front of a finding such as "is empty." or "line 3: not valid JSON."
func (p *Project) inFile(name string, f finding.Finding) finding.Finding {
	f.Path, f.Summary = tree.PathOf(dirArgument), p.folder.display(name)+" "+f.Summary
	return f
}

// atLine returns an error about a line of a file that is no workflow.
func (p *Project) atLine(name string, line int, format string, args ...any) finding.Finding {
	return p.inFile(name, finding.Finding{Line: line, Summary: fmt.Sprintf("line %d: ", line) + fmt.Sprintf(format, args...)})
}

// propertyWarning returns a warning about a property, at its line or at its key in the argument.
func (p *Project) propertyWarning(entry properties.Entry, name, text string) finding.Finding {
	f := finding.ErrorAt(tree.PathOf(propertiesArgument, entry.Key), text)
	if entry.Line > 0 {
		f = p.atLine(propertiesFile, entry.Line, "%s %s", entry.Key, text)
	}
	return asWarning(f).Named(name)
}

// maxListed is how many names a finding lists.
const maxListed = 12

func quoteAll(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), maxListed)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if len(names) > maxListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-maxListed))
	}
	return strings.Join(quoted, ", ")
}
