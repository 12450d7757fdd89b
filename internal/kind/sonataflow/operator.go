package sonataflow

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const profileAnnotation = headerPrefix + "profile"

var profiles = []string{"dev", "preview", "gitops"}

var waiting = &kind.Waiting{
	Phase: phaseOf,
	// In dev the operator reloads an edit without a word, as long as the pod stays available.
	Lags:     func(live kind.Object) bool { return profileOf(live) == "dev" },
	Complete: func(live kind.Object) bool { return tree.Get(live, "status", "endpoint") != nil },
	Pods: func(object kind.Object) any {
		return []any{tree.Get(object, "spec", "podTemplate"), tree.Get(object, "spec", "persistence"), tree.Get(object, "spec", "resources")}
	},
	Image: imageOf,
}

func phaseOf(live kind.Object) (kind.Phase, cluster.Condition) {
	built, running := cluster.ConditionOf(live, "Built"), cluster.ConditionOf(live, "Running")
	switch {
	case !built.IsTrue() && built.Reason == "BuildFailedReason":
		return kind.Failed, built
	case !running.IsTrue() && (running.Reason == "DeploymentFailure" || running.Reason == "AttemptToRedeployFailed"):
		return kind.Failed, running
	case !built.IsTrue() && slices.Contains([]string{"BuildIsRunning", "BuildMarkedToRestart", "WaitingForBuild"}, built.Reason):
		return kind.Progressing, built
	case running.IsTrue():
		return kind.Ready, running
	}
	return kind.Progressing, running
}

func profileOf(object kind.Object) string {
	return tree.At[string](object, "metadata", "annotations", profileAnnotation)
}

func imageOf(object kind.Object) string {
	return tree.At[string](object, "spec", "podTemplate", "container", "image")
}

// isPrebuilt reports whether the operator runs a workflow as gitops, which an image implies outside dev.
func isPrebuilt(object kind.Object) bool {
	return profileOf(object) == "gitops" || profileOf(object) != "dev" && imageOf(object) != ""
}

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
	if profileOf(object) == "dev" && tree.Get(object, "spec", "podTemplate", "deploymentModel") == "knative" {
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

func changeWarnings(prior, want kind.Object, flowEdited bool) []finding.Finding {
	flowStays := stored.Same(tree.At[kind.Object](prior, "spec", "flow"), tree.At[kind.Object](want, "spec", "flow"))
	switch {
	case (!flowStays || flowEdited) && isPrebuilt(want) && imageOf(prior) == imageOf(want):
		return []finding.Finding{{
			Warning: true, Name: imageUnchanged, Summary: "the flow changes but the image does not, so nothing will roll out",
			Detail: "In the gitops profile, which an image implies, the running flow is the one built into the image. " +
				"Build an image from the new flow and set it in pod_template.container.image.",
		}}
	case flowStays && profileOf(prior) != profileOf(want) && profileOf(prior) != "" && profileOf(want) != "" &&
		tree.Equal(waiting.Pods(prior), waiting.Pods(want)):
		return []finding.Finding{{
			Warning: true, Name: profileUnchanged, Path: tree.PathOf("profile"), Summary: "the operator ignores a change of profile until the spec changes too",
			Detail: "To switch now, replace the workflow with -replace.",
		}}
	}
	return nil
}
