package kind

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
)

// The attributes of a resource that has a project.
const (
	// ProjectDir is the argument that names the folder.
	ProjectDir = "project_dir"
	// ProjectFiles has a digest for each file, the names of the secrets, or what a refresh found amiss.
	ProjectFiles = "project_files"
	// ProjectObjects has the UID of each companion. Terraform deletes a tainted resource without its private state.
	ProjectObjects = "project_objects"
	// SecretsRevision changes whenever the Secret is written.
	SecretsRevision = "secrets_revision"
)

// ProjectRules belong to a kind whose resource can bring files and secrets along, as companions of its object.
type ProjectRules struct {
	// Fields are the attributes for that, which are no part of the object. Those in Rendered are a manifest's too.
	Fields   []Field
	Rendered []string
	// Load reads the project that config names, as it is now. Prior may be nil. Its findings are errors.
	Load  func(prior, config Arguments) (Project, []finding.Finding)
	Usage companion.Usage
	// FilesEdited reports whether a plan changes a file that counts as a part of the document.
	FilesEdited func(prior, planned Arguments) bool
	// Losses returns an error if the prior state has secrets from a file that has gone, and nothing else supplies them.
	Losses func(prior Arguments, secretsWithoutFile []string) []finding.Finding
}

// Project is what a configuration brings along. The zero value is none.
type Project struct {
	// Computed has the attributes that follow from the files, the document too if the configuration has none.
	Computed   Arguments
	Companions []companion.Spec
	// Unknown is set while a value that is not known yet may change Companions.
	Unknown bool
	// MayHaveSecret is set if one of Companions is a Secret, or may turn out to be.
	MayHaveSecret bool
	// SecretsWithoutFile is nil unless the folder has no file of secrets. It then names the secrets and variables that come from elsewhere.
	SecretsWithoutFile []string
	// SecretsUnknown is set while a value that is not known yet may add to those.
	SecretsUnknown bool
	// Check, if set, returns the mistakes in the files and between them.
	Check func() []finding.Finding
	// Needs, if set, returns what the files need of the kind's Host.
	Needs func() []Need
}

// LoadProject returns the project that config names, and config with what follows from it.
func (k *Kind) LoadProject(prior, config Arguments) (Project, Arguments, []finding.Finding) {
	if k.Project == nil {
		return Project{}, config, nil
	}
	project, refusals := k.Project.Load(prior, config)
	if len(project.Computed) > 0 {
		config = maps.Clone(config)
		maps.Copy(config, project.Computed)
	}
	return project, config, refusals
}
