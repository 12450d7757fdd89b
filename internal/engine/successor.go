package engine

import (
	"maps"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// A replacement deletes first, and learns only in its create what is wrong with the new folder. Terraform gives
// that delete no configuration, but it does give it the private state of the create's plan. So any create's
// plan notes there how to read its folder.

// successorOf returns Private.Successor. It is nil if the folder is not known.
func successorOf(k *kind.Kind, project kind.Project, config State) State {
	switch dir := config[kind.ProjectDir]; {
	case k.Project == nil, tree.IsUnknown(dir):
		return nil
	case dir == nil:
		return State{}
	}
	least := State{kind.ProjectDir: config[kind.ProjectDir]}
	for _, field := range k.Project.Fields {
		if field.WriteOnly && config[field.Name] != nil {
			least[field.Name] = withoutValues(config[field.Name])
		}
	}
	all := maps.Clone(config)
	maps.Copy(all, project.Computed)
	maps.Copy(all, least)
	if all[k.MainKey] = config[k.MainKey]; !tree.IsKnown(all) {
		return least
	}
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	return all
}

// withoutValues returns a write-only map as far as a plan may hold it.
func withoutValues(argument any) State {
	names := State{}
	for name, value := range tree.At[State](argument) {
		if names[name] = ""; value == nil {
			names[name] = nil
		}
	}
	return names
}

// checkSuccessor returns the errors that must stop a replacement before its delete.
func checkSuccessor(k *kind.Kind, prior Instance) []finding.Finding {
	args := prior.Private.Successor
	if args == nil {
		// As under create_before_destroy, whose delete has a plan of its own. The folder is probably still the same.
		args = State{kind.ProjectDir: prior.State[kind.ProjectDir]}
	}
	if args[kind.ProjectDir] == nil {
		return nil
	}
	if args[kind.ProjectFiles] == nil {
		// The plan did not know the files, so only the secrets can be checked.
		project, _, _ := k.LoadProject(nil, tree.With(args, tree.Unknown{}, k.MainKey))
		return k.Losses(prior.State, project.SecretsWithoutFile)
	}
	project, _, refusals := k.LoadProject(nil, args)
	if refusals = append(refusals, k.Losses(prior.State, project.SecretsWithoutFile)...); refusals == nil && !isAsPlanned(k, project, args) {
		return []finding.Finding{folderChanged()}
	}
	return refusals
}
