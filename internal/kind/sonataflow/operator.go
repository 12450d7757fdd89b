package sonataflow

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const profileAnnotation = rollout.ProfileAnnotation

var profiles = []string{rollout.Dev, rollout.Preview, rollout.GitOps}

var waiting = &kind.Waiting{Report: rollout.Report, Follow: rollout.Follow, Affects: rollout.Affects, Request: rollout.Request}

// checkDeployment finds what the API server stores and the operator cannot run as meant.
func checkDeployment(args kind.Arguments, object kind.Object) []finding.Finding {
	var findings []finding.Finding
	annotation := tree.PathOf("annotations", profileAnnotation)
	annotated, isAnnotated := tree.Get(args, "annotations", profileAnnotation).(string)
	profile, isSet := args["profile"].(string)
	switch {
	case isSet && profile == "prod":
		findings = append(findings, finding.ErrorAt(tree.PathOf("profile"), `"prod" is a deprecated name. Did you mean "preview"?`))
	case isSet && !slices.Contains(profiles, profile):
		findings = append(findings, finding.ErrorAt(tree.PathOf("profile"), crd.NotOneOf(profile, profiles)))
	case isSet && isAnnotated && annotated != profile:
		findings = append(findings, finding.ErrorAt(annotation, "contradicts profile. Leave one of them out"))
	case isAnnotated && !slices.Contains(profiles, annotated):
		unknown := finding.ErrorAt(annotation, crd.NotOneOf(annotated, profiles))
		unknown.Warning, unknown.Detail = annotated == "prod", `The operator takes any other value for "preview".`
		if unknown.Warning {
			unknown.Name = deprecatedProfile
		}
		findings = append(findings, unknown)
	}
	if rollout.Profile(object) == rollout.Dev && tree.Get(object, "spec", "podTemplate", "deploymentModel") == "knative" {
		findings = append(findings, finding.ErrorAt(tree.PathOf("pod_template", "deploymentModel"), `must be "kubernetes" in the dev profile`))
	}
	if name := tree.At[string](args, "name"); validation.IsDNS1123Subdomain(name) == nil && validation.IsDNS1035Label(name) != nil {
		findings = append(findings, finding.Finding{
			Warning: true, Name: invalidServiceName, Path: tree.PathOf("name"), Summary: "name cannot be the name of the Service that the operator makes",
			Detail: "Use at most 63 lower-case letters, digits and hyphens, and begin with a letter.",
		})
	}
	return findings
}

func changeWarnings(_ *crd.Schema, prior, want kind.Object, flowEdited bool) []finding.Finding {
	flowStays := !flowEdited && stored.Same(tree.At[kind.Object](prior, "spec", "flow"), tree.At[kind.Object](want, "spec", "flow"))
	if flowStays || rollout.Profile(want) != rollout.GitOps || rollout.Image(prior) != rollout.Image(want) {
		return nil
	}
	return []finding.Finding{{
		Warning: true, Name: imageUnchanged, Summary: "the flow or one of its files changes but the image does not, so nothing will roll out",
		Detail: "In the gitops profile, which an image implies, the running flow is the one built into the image. " +
			"Build an image from the new flow and set it in pod_template.container.image.",
	}}
}
