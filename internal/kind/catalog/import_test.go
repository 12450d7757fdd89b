package catalog

import (
	"os/exec"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	authoredFlowOnly = `
apiVersion: sonataflow.org/v1alpha08
kind: SonataFlow
metadata: {name: x, labels: {team: shop}, annotations: {sonataflow.org/profile: preview}}
spec:
  flow: {start: A, states: [{name: A, type: inject, data: {a: 1}, end: true}]}
`
	authoredWorkflow = authoredFlowOnly + `
  podTemplate: {replicas: 2, container: {image: v1, resources: {limits: {memory: 1024Mi}}}}
  sink: {ref: {kind: Broker, name: one, apiVersion: v1}}
`
	authoredProfile = `
apiVersion: multicluster.x-k8s.io/v1alpha1
kind: ClusterProfile
metadata: {name: x}
spec: {clusterManager: {name: fleet}}
status: {properties: [{name: region, value: eu}]}
`
)

// history lets several writers work on one object, so that the server records who wrote what.
type history struct {
	t                     *testing.T
	kubeconfig, namespace string
	client                dynamic.ResourceInterface
	manifest              string
}

type historyStep func(history)

func (h history) must(_ any, err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h history) parse(text string) (object kind.Object) {
	h.t.Helper()
	h.must(nil, yaml.Unmarshal([]byte(text), &object))
	return object
}

func byKubectl(args ...string) historyStep {
	return func(h history) {
		command := exec.CommandContext(h.t.Context(), "kubectl", append(args, "--kubeconfig", h.kubeconfig, "--cache-dir=", "-n", h.namespace, "-f-")...)
		command.Stdin = strings.NewReader(h.manifest)
		if output, err := command.CombinedOutput(); err != nil {
			h.t.Fatalf("%v: %s", err, output)
		}
	}
}

func createdByHelm(h history) {
	h.must(h.client.Create(h.t.Context(), &unstructured.Unstructured{Object: h.parse(h.manifest)}, metav1.CreateOptions{FieldManager: "helm"}))
}

// appliedBy is a server-side apply of the manifest's type and name with other content, or of all of it.
func appliedBy(manager, content string, subresource ...string) historyStep {
	return func(h history) {
		object := h.parse(h.manifest)
		if content != "" {
			part := tree.With(h.parse(content), "x", "metadata", "name")
			part["apiVersion"], part["kind"] = object["apiVersion"], object["kind"]
			object = part
		}
		h.must(h.client.Apply(h.t.Context(), "x", &unstructured.Unstructured{Object: object}, metav1.ApplyOptions{FieldManager: manager, Force: true}, subresource...))
	}
}

func patchedBy(manager, patch string, subresource ...string) historyStep {
	return func(h history) {
		text, err := yaml.ToJSON([]byte("# YAML\n" + patch))
		h.must(nil, err)
		h.must(h.client.Patch(h.t.Context(), "x", types.MergePatchType, text, metav1.PatchOptions{FieldManager: manager}, subresource...))
	}
}

func TestImportTakesWhatTheAuthorWrote(t *testing.T) {
	testcluster.SkipWithoutServer(t)
	c := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	const (
		respelled = `metadata: {finalizers: [sonataflow.org/x], annotations: {operator: seen}},
			spec: {flow: {start: {stateName: A}, states: [{name: A, type: inject, data: {a: 1}, end: {terminate: true}}]}, resources: {}`
		flowOnly = `{labels: {team: shop}, annotations: null, profile: preview, resources: null, pod_template: null,
			flow: '{"start":"A","states":[{"data":{"a":1},"end":true,"name":"A","type":"inject"}]}'}`
		pods     = `container: {image: v1, resources: {limits: {memory: 1024Mi}}}`
		whole    = `{labels: {team: shop}, annotations: null, profile: preview, pod_template: {replicas: 2, ` + pods + `}}`
		unscaled = `{pod_template: {` + pods + `}}`
		written  = `{labels: {team: shop}, annotations: null, resources: null, pod_template: {replicas: 2, container: {image: v1, resources: {limits: {memory: 1Gi}}}}}`
	)
	var (
		writeBack     = patchedBy("manager", `{`+respelled+`, podTemplate: {container: {resources: {limits: {memory: 1Gi}}}}}}`)
		flowWriteBack = patchedBy("manager", `{`+respelled+`}}`)
		controller    = patchedBy("mesh", `{metadata: {labels: {mesh: "on"}, annotations: {mesh: "on"}}, spec: {podTemplate: {nodeName: node}}}`)
		labeller      = appliedBy("cost", `{metadata: {labels: {cost: low}}}`)
		wipe          = patchedBy("manager", `{metadata: {managedFields: [{}]}}`)
		prober        = appliedBy("prober", `{status: {properties: [{name: load, value: low}], version: {kubernetes: "1.34"}}}`, "status")
	)
	for _, test := range []struct {
		name, manifest string
		steps          []historyStep
		want           string
	}{
		{"kubectl apply, without what controllers add", authoredWorkflow, []historyStep{byKubectl("apply"), controller, labeller}, whole},
		{"kubectl apply --server-side, without what controllers add", authoredWorkflow, []historyStep{byKubectl("apply", "--server-side"), controller, labeller}, whole},
		{"a create by Helm, without its annotations", authoredWorkflow, []historyStep{
			createdByHelm, patchedBy("helm", `{metadata: {annotations: {meta.helm.sh/release-name: shop}}}`), controller, labeller,
		}, whole},
		{"a server-side apply by a GitOps tool", authoredWorkflow, []historyStep{appliedBy("flux", ""), controller, labeller}, whole},
		{"kubectl's edits", authoredWorkflow, []historyStep{createdByHelm, byKubectl("label", "tier=web"), byKubectl("scale", "--replicas=3")},
			`{labels: {team: shop, tier: web}, pod_template: {replicas: 3, ` + pods + `}}`},
		{"the provider's own edits", authoredWorkflow, []historyStep{createdByHelm, patchedBy("self", `{metadata: {labels: {tier: web}}}`)}, `{labels: {team: shop, tier: web}}`},
		{"no replicas that an autoscaler scales", authoredWorkflow, []historyStep{createdByHelm, patchedBy("hpa", `{spec: {replicas: 5}}`, "scale")}, unscaled},
		{"no replicas that only an autoscaler ever set", authoredFlowOnly, []historyStep{
			createdByHelm, patchedBy("helm", `{spec: {podTemplate: {`+pods+`}}}`), patchedBy("hpa", `{spec: {replicas: 5}}`, "scale"),
		}, unscaled},
		{"no replicas that an autoscaler applies", authoredWorkflow, []historyStep{createdByHelm, appliedBy("keda", `{spec: {podTemplate: {replicas: 5}}}`)}, unscaled},
		{"a required field that a controller has changed", authoredWorkflow, []historyStep{createdByHelm, patchedBy("router", `{spec: {sink: {ref: {name: two}}}}`)},
			`{sink: {uri: null, ca_certs: null, audience: null, ref: {kind: Broker, name: two, api_version: v1, group: null, namespace: null, address: null}}}`},
		{"what the operator respelled after a create", authoredWorkflow, []historyStep{createdByHelm, writeBack, controller}, written},
		{"what the operator respelled after a server-side apply", authoredWorkflow, []historyStep{appliedBy("flux", ""), writeBack, controller}, written},
		{"the metadata of an author who lost the whole spec to the operator", authoredFlowOnly, []historyStep{appliedBy("flux", ""), flowWriteBack, controller}, flowOnly},
		{"only kubectl's metadata if it was that author", authoredFlowOnly, []historyStep{byKubectl("apply", "--server-side"), flowWriteBack, labeller}, flowOnly},
		{"what kubectl last applied once managedFields are wiped", authoredWorkflow, []historyStep{byKubectl("apply"), writeBack, controller, wipe}, written},
		{"everything on record once they are wiped, less what is written later", authoredWorkflow, []historyStep{createdByHelm, wipe, labeller, controller}, whole},
		{"no status that only a controller wrote", authoredProfile, []historyStep{byKubectl("apply"), prober}, `{cluster_manager: fleet, properties: null, kubernetes_version: null}`},
		{"no status once managedFields are wiped", authoredProfile, []historyStep{byKubectl("apply"), prober, wipe}, `{properties: null, kubernetes_version: null}`},
		{"the status entries that kubectl wrote", authoredProfile, []historyStep{byKubectl("apply"), byKubectl("apply", "--server-side", "--subresource=status"), prober},
			`{properties: {region: eu}, kubernetes_version: null}`},
	} {
		t.Run("it takes "+test.name, func(t *testing.T) {
			k := sonataflow.Kind
			if test.manifest == authoredProfile {
				k = clusterprofile.Kind
			}
			h := history{t: t, kubeconfig: c.Kubeconfig, namespace: c.Namespace(t), manifest: test.manifest}
			h.client = c.Dynamic.Resource(k.Resource).Namespace(h.namespace)
			for _, step := range test.steps {
				step(h)
			}
			live, err := h.client.Get(t.Context(), "x", metav1.GetOptions{})
			h.must(nil, err)
			args := k.Import(live.Object, "self")
			for name, want := range h.parse(test.want) {
				if !tree.Equal(args[name], want) {
					t.Errorf("%s is %v, want %v", name, args[name], want)
				}
			}
			if findings := k.Check(args); findings != nil {
				t.Errorf("the arguments do not validate: %v", findings)
			}
		})
	}
}
