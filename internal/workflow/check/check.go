// Package check finds what keeps a workflow from running, and what makes it run otherwise than
// it reads. The measure is SonataFlow's Java runtime, and not the specification.
//
// It first holds the workflow's tree to the grammar. All other checks read the resolved model.
package check

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// Target is the way by which a workflow reaches the runtime.
type Target uint8

const (
	// Operator is the dev and preview profiles: the runtime gets the operator's copy of the object.
	Operator Target = iota
	// Image is the gitops profile: the runtime reads the file in the image, and the object holds what it can.
	Image
	// Runtime is the runtime's rules alone, for a workflow that no object holds.
	Runtime
	// SubFlow is Runtime for a file that is certain to reach it as written.
	SubFlow
	// Undecided is Operator or Image. It gets the findings that hold for both.
	Undecided
)

// Options is what the checks need to know of a workflow's surroundings.
type Options struct {
	Target Target
	// ResourceName is the SonataFlow's name, or "" if there is none or it is unknown.
	ResourceName string
	// Language overrides the workflow's expressionLang. Any other than jq turns the jq checks off.
	Language string
	// Alone says that no file is deployed beside the workflow, so that it can have no sub-flow, and no specification or schema but at a URL.
	Alone bool
}

// Workflow returns every error and warning, and skips unknown values. Each summary reads on
// from the name of the finding's place, as in `"Shipp" is not a state.`
func Workflow(root map[string]any, options Options) []finding.Finding {
	if options.Target == Undecided {
		return commonFindings(root, options)
	}
	c := &checker{
		Options: options, isFile: root["id"] != nil,
		misspelt: map[string]string{}, called: map[*model.Function]bool{}, parsed: map[string]parsed{},
	}
	repaired := c.checkStructure(root)
	if c.Target == Operator || c.Target == Image {
		c.findings = append(c.findings, stored.Form{Prebuilt: c.Target == Image}.Findings(repaired)...)
	}
	c.workflow = model.Resolve(repaired)
	c.Language = c.checkLanguage()
	c.checkVersion(repaired["version"])
	c.checkHeader()
	c.checkMetadata()
	c.checkUnsupportedKeys()
	c.checkNames()
	c.checkStates()
	c.checkGraph()
	c.checkFunctions()
	c.checkDurations()
	c.checkExpressions()
	c.reportIgnored()
	for i := range c.findings {
		c.findings[i].Path = c.asWritten(c.findings[i].Path)
	}
	return c.findings
}

// commonFindings returns the findings that hold for both Operator and Image.
func commonFindings(root map[string]any, options Options) []finding.Finding {
	identify := func(f finding.Finding) string { return fmt.Sprint(f.Name, f.Path, f.Warning) }
	options.Target = Operator
	withOperator := map[string]bool{}
	for _, f := range Workflow(root, options) {
		withOperator[identify(f)] = true
	}
	options.Target = Image
	return slices.DeleteFunc(Workflow(root, options), func(f finding.Finding) bool { return !withOperator[identify(f)] })
}

type checker struct {
	Options
	// isFile says that the workflow has an id, and so may be the very file that is built into an image.
	isFile      bool
	workflow    *model.Workflow
	catalogs    catalogs
	parsed      map[string]parsed // by code
	parsedBytes int
	// called holds the functions that an action or fn: uses. The runtime builds no others.
	called map[*model.Function]bool

	findings  []finding.Finding
	ignored   []*ignoredUse
	misspelt  map[string]string // the author's key, by the path of the key that it stands for
	suggester suggester
}

// errorf adds an error. The result is valid until the next finding is added.
func (c *checker) errorf(name string, at tree.Path, format string, args ...any) *finding.Finding {
	c.findings = append(c.findings, finding.Finding{Name: name, Path: at, Summary: fmt.Sprintf(format, args...)})
	return &c.findings[len(c.findings)-1]
}

func (c *checker) warnf(name string, at tree.Path, format string, args ...any) *finding.Finding {
	warning := c.errorf(name, at, format, args...)
	warning.Warning = true
	return warning
}

// readsTheFile reports whether the runtime may read this very text, with no operator to tidy it.
func (c *checker) readsTheFile() bool {
	return c.Target == SubFlow || c.Target != Operator && c.isFile
}

// refusedAsWritten reports what the operator would repair, and the runtime's own reader refuses.
func (c *checker) refusedAsWritten(at tree.Path, problem, advice string) {
	if c.readsTheFile() {
		refusal := c.errorf(refusedAsWritten, at, "%s, so a build from this file fails.", problem)
		refusal.Warning, refusal.Detail = c.Target != SubFlow, advice
	}
}

// quoteUnlessSecret returns the quoted value for a message, or the stand-in where it is secret.
func quoteUnlessSecret(at tree.Path, value, standIn string) string {
	if isSecret(at) {
		return standIn
	}
	return tree.Quote(value)
}

// isSecret reports whether a place is under a key that holds credentials.
func isSecret(at tree.Path) bool {
	return slices.ContainsFunc(at, func(step tree.Step) bool { return secret.IsUnder(step.Key) })
}
