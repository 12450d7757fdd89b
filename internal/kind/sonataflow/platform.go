package sonataflow

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

const sameApply = "\n\nIf this configuration does that already, refer to that resource in namespace, or add a depends_on."

// platformNeeds returns what a workflow needs of its namespace's platform.
func platformNeeds(args kind.Arguments, object kind.Object, hasRun bool) []kind.Need {
	var needs []kind.Need
	// The operator finds some local registries by itself, so a workflow that has run has one.
	if profileInEffect(args) == rollout.Preview && !hasRun {
		needs = append(needs, kind.Need{IsMet: platform.HasRegistry, Warning: finding.Finding{
			Warning: true, Name: noRegistry, Summary: "the namespace's platform has no registry, so a preview build has nowhere to push its image",
			Detail: "Set build.config.registry.address in a kubecr_sonataflow_platform. Only minikube's registry add-on is found without it." + sameApply,
		}})
	}
	if args[kind.ProjectDir] != nil {
		return needs // The project tells of its timers, those of its sub-flows too.
	}
	return append(needs, timerNeeds(args, model.Resolve(tree.Get(object, "spec", "flow")).HasTimer())...)
}

func timerNeeds(args kind.Arguments, hasTimer bool) []kind.Need {
	if !hasTimer || profileInEffect(args) == rollout.Dev {
		return nil
	}
	return []kind.Need{{IsMet: platform.HasJobsService, Warning: finding.Finding{
		Warning: true, Name: noJobsService, Summary: "the namespace's platform has no Jobs Service, which the flow's sleeps and time-outs need",
		Detail: "Set services = { jobService = { enabled = true } } in a kubecr_sonataflow_platform." + sameApply,
	}}}
}
