package acceptance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	operatorManager   = "manager"
	operatorFinalizer = "sonataflow.org/trigger-deletion"

	// Conditions are written as "Type Status Reason Message".
	isRunning  = "Running True"
	isStarting = "Running False WaitingForDeployment"
)

// reports writes the status as an operator that has seen the current generation does.
func (o object) reports(conditions ...string) {
	o.t.Helper()
	var entries []map[string]string
	for _, condition := range conditions {
		words := strings.SplitN(condition+"  ", " ", 4)
		entries = append(entries, map[string]string{"type": words[0], "status": words[1], "reason": words[2], "message": strings.TrimSpace(words[3])})
	}
	text, err := json.Marshal(entries)
	noError(o.t, err)
	o.patch(operatorManager, fmt.Sprintf(`{"status": {"observedGeneration": %d, "conditions": %s}}`, cluster.Generation(o.read()), text), "status")
}

// reporting is reports as a step of a script.
func (o object) reporting(conditions ...string) func() {
	return func() { o.reports(conditions...) }
}

// comesUp plays a gitops workflow's operator and the Deployment controller, which finish at once.
func (o object) comesUp() {
	o.t.Helper()
	live, labels := o.read(), map[string]any{"app": o.name}
	container := tree.With(tree.At[map[string]any](live, "spec", "podTemplate", "container"), "workflow", "name")
	deployment := tree.JSON(map[string]any{
		"apiVersion": "apps/v1", "kind": "Deployment",
		"metadata": map[string]any{"name": o.name, "ownerReferences": []any{
			map[string]any{"apiVersion": live["apiVersion"], "kind": live["kind"], "name": o.name, "uid": cluster.UID(live)},
		}},
		"spec": map[string]any{
			"replicas": 0, "selector": map[string]any{"matchLabels": labels},
			"template": map[string]any{"metadata": map[string]any{"labels": labels}, "spec": map[string]any{"containers": []any{container}}},
		},
	})
	deployments, options := o.cluster.Typed.AppsV1().Deployments(tree.At[string](live, "metadata", "namespace")), metav1.PatchOptions{FieldManager: operatorManager}
	applied, err := deployments.Patch(o.t.Context(), o.name, types.ApplyPatchType, []byte(deployment), options)
	noError(o.t, err)
	_, err = deployments.Patch(o.t.Context(), o.name, types.MergePatchType, fmt.Appendf(nil, `{"status": {"observedGeneration": %d}}`, applied.Generation), options, "status")
	noError(o.t, err)
	o.reports(isRunning, "Built False BuildSkipped")
}

func (o object) holdWithFinalizer() {
	o.patch(operatorManager, `{"metadata": {"finalizers": ["`+operatorFinalizer+`"]}}`)
}

func (o object) releaseFinalizer() {
	o.patch(operatorManager, `{"metadata": {"finalizers": null}}`)
}

// unmoved is a step that shows the provider the same once more.
func unmoved() {}

// script plays an object's operator, one step before each read that follows the provider's next
// write. So the provider sees every step, and the test fails if it stops looking before the last.
func (p *proxied) script(o object, steps ...func()) {
	var played atomic.Int64
	written, handedOut := false, 0
	p.Inject(func(r faultproxy.Request) bool {
		name, call := callOf(r)
		if name != o.name || !strings.HasSuffix(call, " "+o.resource) {
			return false
		}
		if written = written || r.IsWrite(); !written || r.Method != http.MethodGet {
			return false
		}
		handedOut++
		return handedOut <= len(steps)
	}, faultproxy.Meanwhile(func() { steps[played.Add(1)-1]() }, faultproxy.Forward))
	p.unfinished = append(p.unfinished, func() {
		if int(played.Load()) < len(steps) {
			p.t.Errorf("the wait for %s ended after step %d of %d", o.name, played.Load(), len(steps))
		}
	})
}

// scriptsHaveEnded fails the test unless every step was played.
func (p *proxied) scriptsHaveEnded() {
	for _, check := range p.unfinished {
		check()
	}
	p.unfinished = nil
}
