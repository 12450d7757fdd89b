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

// unknownMark stands for an unknown value in Private.Successor, which is stored as JSON.
const unknownMark = "\x00unknown"

// successorOf returns Private.Successor.
func successorOf(k *kind.Kind, project kind.Project, config State) State {
	if k.Project == nil {
		return nil
	}
	if config[kind.ProjectDir] == nil {
		return State{}
	}
	args := maps.Clone(config)
	maps.Copy(args, project.Computed)
	args[k.MainKey] = config[k.MainKey]
	maps.DeleteFunc(args, func(_ string, value any) bool { return value == nil })
	for _, field := range k.Project.Fields {
		if field.WriteOnly && args[field.Name] != nil {
			args[field.Name] = tree.MapLeaves(args[field.Name], withoutValue)
		}
	}
	return replaceLeaves(args, tree.Unknown{}, unknownMark)
}

// withoutValue returns as much of a write-only value as a plan may hold.
func withoutValue(leaf any) any {
	if _, isText := leaf.(string); isText {
		return ""
	}
	return leaf
}

func replaceLeaves(args State, old, replacement any) State {
	return tree.At[State](tree.MapLeaves(args, func(leaf any) any {
		if leaf == old {
			return replacement
		}
		return leaf
	}))
}

// checkSuccessor returns the errors that must stop a replacement before its delete.
func checkSuccessor(k *kind.Kind, prior Instance) []finding.Finding {
	args := replaceLeaves(prior.Private.Successor, unknownMark, tree.Unknown{})
	switch dir := args[kind.ProjectDir]; {
	case dir == nil:
		return nil
	case tree.IsUnknown(dir):
		return forWantOfKnowing(lostWithFormerFolder(k, prior))
	}
	project, _, refusals := k.LoadProject(nil, args)
	if refusals != nil {
		return refusals
	}
	if lost := losses(k, prior, project); lost != nil {
		if project.SecretsUnknown {
			return forWantOfKnowing(lost)
		}
		return lost
	}
	if !isAsPlanned(k, project, args) {
		return []finding.Finding{folderChanged()}
	}
	return nil
}

// lostWithFormerFolder is losses for a delete that knows nothing of the new folder, and goes by the old one.
func lostWithFormerFolder(k *kind.Kind, prior Instance) []finding.Finding {
	former, _, unreadable := k.LoadProject(nil, State{kind.ProjectDir: prior.State[kind.ProjectDir], k.MainKey: tree.Unknown{}})
	if unreadable != nil {
		former.SecretsWithoutFile = []string{}
	}
	return losses(k, prior, former)
}

func forWantOfKnowing(lost []finding.Finding) []finding.Finding {
	for i := range lost {
		lost[i].Detail += " If they come from a value that the plan did not know yet, first apply what that depends on, with -target."
	}
	return lost
}
