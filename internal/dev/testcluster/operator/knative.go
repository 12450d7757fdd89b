package operator

import (
	"fmt"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// playKnativeService makes a revision of each generation, and keeps the old one until the new one is ready.
func (t turn) playKnativeService(service object) {
	name := nameOf(service)
	revision := fmt.Sprintf("%s-%05d", name, tree.Get(service, "metadata", "generation"))
	deployment := t.get(deployments, revision+"-deployment")
	if deployment == nil {
		labels := object{"app": name, "serving.knative.dev/revision": revision}
		_, _ = t.ensure(deployments, revision+"-deployment", service, func(d object) {
			set(d, labels, "spec", "selector", "matchLabels")
			set(d, tree.Get(service, "spec", "template"), "spec", "template")
			set(d, labels, "spec", "template", "metadata", "labels")
		})
		return
	}
	observe(service)
	set(service, revision, "status", "latestCreatedRevisionName")
	if !isAvailable(deployment) {
		mark(service, "ConfigurationsReady", "Unknown", "")
		mark(service, "Ready", "Unknown", "")
		return
	}
	set(service, revision, "status", "latestReadyRevisionName")
	mark(service, "ConfigurationsReady", "True", "")
	if t.get(services, name) != nil {
		mark(service, "Ready", "NotOwned", fmt.Sprintf("There is an existing placeholder Service %q that we do not own.", name))
		return
	}
	for _, old := range t.list(deployments) {
		if strings.HasPrefix(nameOf(old), name+"-0") && nameOf(old) != nameOf(deployment) {
			t.delete(deployments, nameOf(old))
		}
	}
	mark(service, "Ready", "True", "")
}
