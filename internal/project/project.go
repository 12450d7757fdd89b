// Package project reads the folder of a SonataFlow workflow, lays its files out in ConfigMaps as
// `kn workflow` does, and checks the files against each other as the Java runtime would use them.
//
// It knows nothing of Terraform or the cluster, fetches no URL, and reads nothing outside the folder.
// All functions are safe for concurrent use.
package project

import (
	"fmt"
	"os"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
)

// Profile is the way in which the operator runs a workflow.
type Profile string

// The profiles. The zero value is one that is not known yet.
const (
	Dev     Profile = "dev"
	Preview Profile = "preview"
	GitOps  Profile = "gitops"
)

// Config is what a resource says about its project.
type Config struct {
	// Dir is the folder, or "" for a workflow that has none.
	Dir string
	// Flow stands in for the folder's workflow unless it is nil. It is what workflow.Load takes.
	Flow any
	// Name is the SonataFlow's name, or "" while that is not known.
	Name string
	// Profile is GitOps also for a preview workflow with an image, which the operator does not build.
	Profile Profile

	// Properties override application.properties, and Secrets secret.properties.
	Properties, Secrets map[string]string
	// Env lists the variables that the workflow's container sets.
	Env []string
	// MoreProperties says that there may be others: from envFrom, or under names that are not known yet.
	MoreProperties bool
	// MoreFiles says that the resource lists ConfigMaps of its own, which may hold what the folder lacks.
	MoreFiles bool

	// HasPersistence and HasSink say that the operator sets the properties for these.
	HasPersistence, HasSink bool
}

// Project is a workflow and all that is deployed with it.
type Project struct {
	// Workflow has the files that stand for its functions, events and so on inlined.
	// It is named after its file, or "flow".
	Workflow *workflow.Document
	// Properties is the text of the final application.properties.
	Properties string
	// WorkflowFile is the path of the workflow's file, and PropertiesFile the text of application.properties
	// before any override. Each is "" if there is none.
	WorkflowFile, PropertiesFile string
	// HasProperties says that there is such a file, or an override.
	HasProperties bool
	// Secrets are sorted by name.
	Secrets []Secret
	// NamesInSecretsFile are sorted, and include those that Config.Secrets overrides.
	NamesInSecretsFile []string
	HasSecretsFile     bool
	// ConfigMaps hold the other files, in the order for spec.resources.configMaps.
	ConfigMaps []ConfigMap
	// FilesUnknown says that values which are not known yet may change ConfigMaps.
	FilesUnknown bool

	config  Config
	folder  *folder            // nil if there is none, and closed once loaded
	entries []properties.Entry // of application.properties, less those that are overridden
	main    *flow
	flows   []*flow           // main, and then its sub-flows
	files   map[string]*file  // those to deploy, by path
	strays  map[string]string // the paths, by id, of workflows that are not deployed. Nil until a sub-flow is missed.
	walk    document.Walk     // over the $refs of all files, so that each is followed once

	refusals []finding.Finding // why it cannot be deployed
	findings []finding.Finding // what Load has found in specifications and schemas, for Check to report
}

// Load reads a project as it is now. Its findings are errors that no one may silence: with any,
// the project must not be deployed. It is nil if not even its workflow could be read.
func Load(config Config) (*Project, []finding.Finding) {
	p := &Project{config: config, files: map[string]*file{}, walk: document.Walk{}}
	if config.Dir != "" {
		dir, err := os.OpenRoot(config.Dir)
		if err != nil {
			return nil, []finding.Finding{dirError("%q %v.", config.Dir, describe(err))}
		}
		defer dir.Close()
		p.folder = &folder{dir: dir, base: ".", listings: map[string][]string{}}
	}
	p.read()
	switch {
	case p.folder != nil && p.folder.pastLimit != nil:
		return nil, []finding.Finding{dirError("is past a limit: %v.", p.folder.pastLimit)}
	case p.main == nil:
		return nil, p.refusals
	}
	return p, p.refusals
}

func (p *Project) read() {
	p.main = p.readWorkflow()
	if p.main == nil {
		return
	}
	p.Workflow, p.WorkflowFile, p.flows = p.main.document, p.main.path, []*flow{p.main}
	p.readProperties()
	p.readSecrets()
	if p.folder == nil {
		return
	}
	p.FilesUnknown = tree.IsUnknown(p.config.Flow) || p.config.Name == "" || p.config.Profile == ""
	p.readConventionalFolders()
	p.readStraySubFlows()
	for _, flow := range p.flows {
		p.followReferences(flow)
	}
	p.markForUncutFiles()
	p.ConfigMaps = p.layOut()
}

// refuse records why a file keeps the project from being deployed.
func (p *Project) refuse(name string, problem error) {
	p.refusals = append(p.refusals, p.inFile(name, finding.Finding{Summary: problem.Error() + "."}))
}

func dirError(format string, args ...any) finding.Finding {
	return finding.ErrorAt(tree.PathOf(dirArgument), fmt.Sprintf(format, args...))
}

// mayBeImage reports whether the application may come from an image that the user builds.
func (p *Project) mayBeImage() bool {
	return p.config.Profile == GitOps || p.config.Profile == ""
}
