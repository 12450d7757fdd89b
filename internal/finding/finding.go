// Package finding defines the one type in which every package reports an error or a warning to the user.
package finding

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Finding is an error or a warning. It never quotes a value that may be secret.
type Finding struct {
	Warning bool
	// Name is what checks.ignore calls this kind of finding. One with no name cannot be silenced.
	Name string
	// Path is the place in the input that the finding is about, if there is one.
	Path tree.Path
	// Line is the line of that place if the input is text, and otherwise 0.
	Line int
	// Summary is one line that names the place and the problem.
	Summary string
	// Detail is any longer way out.
	Detail string
}

// ErrorAt returns an error whose summary is the path followed by problem, such as "is required".
func ErrorAt(path tree.Path, problem string) Finding {
	return Finding{Path: path, Summary: path.String() + " " + problem}
}

// WarningAt is ErrorAt for a warning.
func WarningAt(path tree.Path, problem string) Finding {
	warning := ErrorAt(path, problem)
	warning.Warning = true
	return warning
}

// WithDetail returns the finding with a way out.
func (f Finding) WithDetail(detail string) Finding {
	f.Detail = detail
	return f
}

// Named returns the finding with the name by which a user can silence it.
func (f Finding) Named(name string) Finding {
	f.Name = name
	return f
}

// HasError reports whether any finding is more than a warning.
func HasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return !f.Warning })
}
