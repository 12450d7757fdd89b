package rollout

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const busyPodTemplate = `
replicas: 0
serviceAccountName: default
terminationGracePeriodSeconds: 0
automountServiceAccountToken: false
nodeSelector: {disk: ssd, infra: ""}
securityContext: {runAsUser: 0, fsGroup: 2, seccompProfile: {type: RuntimeDefault}}
tolerations: [{operator: Exists}]
affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {}}}]}}
volumes: [{name: scratch, emptyDir: {sizeLimit: 1024Mi}}, {name: keys, secret: {secretName: keys}}]
initContainers: [{name: migrate, image: flyway, args: [migrate]}]
containers: [{name: proxy, image: envoy, ports: [{containerPort: 9000}], resources: {limits: {cpu: 1}}}]
container:
  image: orders
  args: [--verbose]
  ports: [{name: http, containerPort: 8080}]
  env: [{name: EMPTY, value: ""}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
  envFrom: [{secretRef: {name: keys}}]
  resources: {requests: {cpu: "0.5", memory: 1024Mi}}
  volumeMounts: [{name: scratch, mountPath: /tmp, readOnly: false}]
  readinessProbe: {httpGet: {path: /ready, port: 8080}, initialDelaySeconds: 0}
  securityContext: {runAsNonRoot: false, readOnlyRootFilesystem: true}
`

// A wait that took the operator's own spelling for a change that it has dropped would never end.
func TestWhatARealOperatorPassesOnIsRecognized(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv(testcluster.SharedDirVariable), "corpus", "workflows", "*"))
	if !operator.IsReal() || files == nil {
		t.Skipf("this needs %s and %s", operator.CheckoutVariable, testcluster.SharedDirVariable)
	}
	c, err := operator.Start(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	workflows := c.Dynamic.Resource(schema.GroupVersionResource{Group: "sonataflow.org", Version: "v1alpha08", Resource: "sonataflows"}).Namespace("default")
	created := map[string]cluster.Object{}
	for i, file := range files {
		text, _ := os.ReadFile(file)
		document, _ := workflow.Load(string(text))
		if document == nil || stored.Unreadable(document.Flow(stored.Form{})) != nil {
			continue
		}
		object := parse(t, fmt.Sprintf(`{apiVersion: sonataflow.org/v1alpha08, kind: SonataFlow, metadata: {name: w%d, annotations: {%s: dev}}}`, i, ProfileAnnotation))
		object["spec"] = cluster.Object{"flow": document.Flow(stored.Form{}), "podTemplate": parse(t, busyPodTemplate)}
		for key, value := range document.Header() {
			object = tree.With(object, value, "metadata", "annotations", operatorPrefix+key)
		}
		if live, err := workflows.Create(t.Context(), &unstructured.Unstructured{Object: object}, metav1.CreateOptions{}); err == nil {
			created[file] = live.Object
		}
	}
	if len(created) < len(files)/2 {
		t.Fatalf("only %d of %d workflows were created", len(created), len(files))
	}

	deadline := time.Now().Add(8 * time.Minute)
	for file, live := range created {
		made := func(resource schema.GroupVersionResource) cluster.Object {
			for ; time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
				if object, err := c.Dynamic.Resource(resource).Namespace("default").Get(t.Context(), tree.At[string](live, "metadata", "name"), metav1.GetOptions{}); err == nil {
					return object.Object
				}
			}
			t.Fatalf("%s has no %s", file, resource.Resource)
			return nil
		}
		if definition := made(readiness.ConfigMaps); !holdsFlow(definition, live) {
			t.Errorf("%s is not recognized in %v", file, definition["data"])
		}
		deployment := made(readiness.Deployments)
		if pod, lacking := withPodTemplate(deployment, live); lacking != "" {
			t.Fatalf("the Deployment lacks %s at %v", lacking, tree.Differences(pod, podOf(deployment)))
		}
		if patch := leftovers(deployment, podTemplateOf(live), "self"); patch != nil {
			t.Fatalf("the Deployment would be patched with %v", patch)
		}
	}
	t.Logf("%d workflows", len(created))
}
