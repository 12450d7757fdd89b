package engine

import (
	"context"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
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

// planDroppedSecrets names the values that a plan takes out of the Secret. That is an error if their file
// is missing, as in a checkout that git has kept it out of.
func planDroppedSecrets(k *kind.Kind, prior Instance, project kind.Project, result *Result) {
	keys := companion.DroppedValues(project.Companions, prior.Private.Companions)
	if keys == nil || project.Unknown {
		return
	}
	loss := finding.Finding{Warning: true, Summary: "this plan deletes the secrets " + strings.Join(keys, ", "), Detail: "The project no longer has them."}
	if file := project.MissingSecretsFile; file != "" {
		loss = finding.ErrorAt(tree.PathOf(kind.ProjectDir), "has lost its "+file+", so this plan would delete the secrets "+strings.Join(keys, ", ")).
			WithDetail("Put the file back. To keep the values without it, write one with the names alone, each as name=. To delete them, write an empty one.")
	}
	result.Private.DroppedSecrets = keys
	result.Findings = append(about(subject(k, prior.State), []finding.Finding{loss}), result.Findings...)
}

// keepIgnoredSecrets leaves alone the values that the plan did not have and the apply has. Terraform
// takes a write-only argument that is in ignore_changes out of the plan, and still passes it to the apply.
func keepIgnoredSecrets(r *report, dropped []string, project kind.Project) {
	var ignored []string
	for _, spec := range project.Companions {
		for _, key := range dropped {
			if entry, has := spec.Entries[key]; has && spec.IsSecret {
				spec.Entries[key], ignored = companion.Entry{Text: entry.Text, Policy: companion.WhenNew}, append(ignored, key)
			}
		}
	}
	if ignored != nil {
		r.warn("ignore_changes hides the secrets "+strings.Join(ignored, ", ")+" from each plan, which is then never empty",
			"They stay as they are. To write them only once, take secrets_wo out of ignore_changes and set secrets_wo_version = 1.")
	}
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
