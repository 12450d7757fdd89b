package platform

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// changeWarnings tells that the operator copies these settings into a workflow's SonataFlowBuild only when it creates that.
func changeWarnings(schema *crd.Schema, prior, want kind.Object, _ bool) []finding.Finding {
	template := func(platform kind.Object) any {
		return tree.At[kind.Object](withoutDefaults(platform), "spec", "build", "template")
	}
	warning := finding.Finding{Warning: true, Name: buildsOutdated}
	switch {
	case !HasDatabase(prior) && HasDatabase(want):
		warning.Summary = "the images of the namespace's preview workflows, if it has any, lack the driver for the new persistence"
		warning.Detail = "Apply once more after this, which builds those that Terraform manages again."
	case HasDatabase(prior) && !HasDatabase(want), !schema.At("spec", "build", "template").Same(template(prior), template(want)):
		warning.Summary = "the namespace's preview workflows, if it has any, go on being built with the previous build.template and persistence"
		warning.Detail = "For each that needs the new settings, run `kubectl delete sonataflowbuild NAME`, and then change the workflow's version."
	default:
		return nil
	}
	return []finding.Finding{warning}
}
