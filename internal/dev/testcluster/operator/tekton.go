package operator

import (
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// InstallDelay is how long the played installer set takes to pass an edit on and to report.
const InstallDelay = 1500 * time.Millisecond

// playSyncerService stays ready after an edit, until its installer set reports. Tekton Pipelines
// counts as installed in a namespace that has the ConfigMap pipelines-info.
func (t turn) playSyncerService(syncer object) {
	target := turn{t.player, t.ctx, tree.At[string](syncer, "spec", "targetNamespace")}
	if target.get(configMaps, "pipelines-info") == nil {
		observe(syncer)
		mark(syncer, "Ready", "Error", "Dependency missing: tekton-pipelines is missing in "+target.namespace+" namespace")
		return
	}
	const name = "workload-controller"
	pod := newPod(nil, "syncer").spec
	pod["nodeSelector"] = tree.Get(syncer, "spec", "config", "nodeSelector")
	pod["tolerations"] = tree.Get(syncer, "spec", "config", "tolerations")
	manifests := []any{object{"kind": "Deployment", "metadata": object{"namespace": target.namespace, "name": name}}}
	installer, err := t.ensure(installerSets, "syncer-service-played", syncer, func(s object) {
		if generation := tree.Get(syncer, "metadata", "generation"); tree.Get(s, "spec", "of") != generation {
			s["spec"] = object{"manifests": manifests, "of": generation, "due": time.Now().Add(InstallDelay).UnixMilli()}
		}
	})
	if err != nil {
		return
	}
	observe(syncer)
	set(syncer, nameOf(installer), "status", "syncerServiceInstallerSet")
	switch {
	case time.Now().UnixMilli() < tree.At[int64](installer, "spec", "due"):
	case tree.Get(installer, "spec", "installed") != true:
		_, err := target.ensureDeployment(name, name, installer, pod)
		_, _ = t.ensure(installerSets, nameOf(installer), syncer, func(s object) { set(s, err == nil, "spec", "installed") })
		if apierrors.IsInvalid(err) {
			mark(syncer, "Ready", "Error", "Installer set not ready: Install failed with message: "+err.Error())
		}
	case isAvailable(target.get(deployments, name)):
		mark(syncer, "Ready", "True", "")
	default:
		mark(syncer, "Ready", "Error", "Installer set not ready: Controller: "+name+" deployment is not ready")
	}
}
