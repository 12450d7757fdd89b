package engine

import (
	"context"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
)

// A plan holds nothing of a Secret's values, so these say what it would do to them.

// secretDiffers reports whether a plan that shows nothing else has to write the Secret. No state
// has its values, so it asks the cluster.
//
// Any other plan leaves secrets_revision unknown without asking. An ephemeral value may change before
// Terraform plans again during the apply, and the two plans must agree.
func (e *Engine) secretDiffers(ctx context.Context, r *report, prior Instance, project kind.Project) bool {
	if project.Unknown {
		return true
	}
	if e.Client == nil {
		return false
	}
	differs, err := e.companions(r).SecretDiffers(ctx, project.Companions, prior.Private.Companions)
	if err != nil {
		// The usual read-only role has no right to Secrets, and has to be able to plan.
		cause, detail := r.explain(err)
		r.warn("a changed secret would go unnoticed, because the Secret cannot be read: "+cause, detail)
	}
	return differs
}

// losses returns the errors that keep an update or a replacement from dropping secrets by accident.
func losses(k *kind.Kind, prior Instance, project kind.Project) []finding.Finding {
	if project.SecretsWithoutFile == nil || prior.State[kind.ProjectDir] == nil && !prior.takesOver() {
		return nil
	}
	return k.Project.Losses(prior.State, project.SecretsWithoutFile)
}

// plannedLosses warns of the error that an apply will meet. An error here would also stop a destroy, before which
// Terraform plans an update. A new name gets one all the same, because create_before_destroy would deploy it without its secrets.
func plannedLosses(k *kind.Kind, prior Instance, planned State, project kind.Project) []finding.Finding {
	if project.SecretsUnknown {
		return nil
	}
	lost := losses(k, prior, project)
	if k.Ref(prior.State) == k.Ref(planned) {
		for i := range lost {
			lost[i].Warning, lost[i].Summary = true, lost[i].Summary+", so only a destroy will succeed"
		}
	}
	return about(subject(k, prior.State), lost)
}

// placeholderWarnings tells a replacement under another name that the values which others have put into the Secret stay behind.
func placeholderWarnings(k *kind.Kind, prior Instance, planned State) []finding.Finding {
	keys := companion.Placeholders(prior.Private.Companions)
	if keys == nil || k.Ref(prior.State) == k.Ref(planned) {
		return nil
	}
	return about(subject(k, prior.State), []finding.Finding{{
		Warning: true, Summary: "the replacement gets a new Secret, with no value for " + strings.Join(keys, ", "),
		Detail: "If somebody has given them values, the old Secret keeps those. Copy them into the new one, and then delete it.",
	}})
}

// destroyWarnings tells a destroy that the values which others have put into the Secret go with it.
func destroyWarnings(k *kind.Kind, prior Instance) []finding.Finding {
	keys := companion.Placeholders(prior.Private.Companions)
	if keys == nil {
		return nil
	}
	return about(subject(k, prior.State), []finding.Finding{{
		Warning: true, Summary: "destroying it deletes the Secret, with any value that somebody has given " + strings.Join(keys, ", "),
		Detail: "Make sure that there is another copy. If only the resource's address has changed, add a moved block instead.",
	}})
}
