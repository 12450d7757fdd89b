package acceptance

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

const replicaPolicy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
    resourceRules:
    - {apiGroups: [sonataflow.org], apiVersions: ["*"], resources: [sonataflows], operations: [CREATE, UPDATE]}
  validations:
  - {expression: "object.spec.podTemplate.replicas < 5", message: at most four replicas, reason: Forbidden}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec: {policyName: %[1]s, validationActions: [Deny]}
`

func TestAPlanShowsAnAdmissionPolicysRefusal(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t)
	namespace, proxy := shared.Namespace(t), faultproxy.New(t, shared.Config)
	provider := providerBlock(testcluster.TempKubeconfig(t, proxy.Config()))
	scaled := func(name string, replicas int) string {
		return workflowBlock(namespace, name, greeting("hello"), fmt.Sprintf("pod_template = { replicas = %d }", replicas))
	}
	w := newWorkspace(t, provider+scaled("changed", 1)+scaled("unchanged", 9))
	w.apply()

	kubectlOn(t, shared, fmt.Sprintf(replicaPolicy, namespace), "create")
	changed := objectIn(t, shared, sonataflow.Kind, namespace, "changed")
	if err := wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := changed.client.Patch(ctx, changed.name, types.MergePatchType, []byte(`{"spec": {"podTemplate": {"replicas": 9}}}`),
			metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
		return err != nil && strings.Contains(err.Error(), "at most four"), nil
	}); err != nil {
		t.Fatalf("waiting for the policy: %v", err)
	}

	proxy.Forget()
	w.configure(provider + scaled("changed", 5) + scaled("unchanged", 9) + scaled("new", 5) + scaled("allowed", 4))
	output := w.fails("plan")
	contains(t, output, "/changed: cannot update the SonataFlow: the API server refused it", "/new: cannot create the SonataFlow", "at most four replicas")
	lacks(t, output, "/unchanged: cannot", "/allowed: cannot")
	if requests := proxy.Requests(); slices.ContainsFunc(requests, faultproxy.Request.IsWrite) {
		t.Errorf("a plan wrote to the cluster: %v", requests)
	}
}

func TestAPlanNeedsNeitherClusterNorNamespaceNorWriteAccess(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	resources := func(namespace, message string) string {
		return workflowBlock(namespace, "orders", greeting(message), "") + profileBlock(namespace, "eu1", fmt.Sprintf("properties = { a = %q }", message))
	}
	w := newWorkspace(t, providerBlock(filepath.Join(t.TempDir(), "absent"))+resources(namespace, "hello"))
	if output := w.plansChanges(); strings.Count(output, "the plan was not checked against the cluster") != 1 {
		t.Errorf("want one warning of the missing kubeconfig:\n%s", output)
	}

	down := faultproxy.New(t, shared.Config)
	reset := down.Inject(faultproxy.Any, faultproxy.Reset)
	w.configure(providerBlock(testcluster.TempKubeconfig(t, down.Config())) + resources(namespace, "hello"))
	contains(t, w.plansChanges(), "the plan was not checked against the cluster", "2 to add")
	if reset.Hits() == 0 {
		t.Error("the plan did not try the cluster")
	}

	w.configure(providerBlock(shared.Kubeconfig) + resources(namespace+"-later", "hello"))
	lacks(t, w.plansChanges(), "Warning")

	w.configure(providerBlock(shared.Kubeconfig) + resources(namespace, "hello"))
	w.apply()
	reader := shared.User(t, namespace, testcluster.Allow("sonataflows.sonataflow.org", "get"), testcluster.Allow("clusterprofiles.multicluster.x-k8s.io", "get"))
	w.configure(providerBlock(testcluster.TempKubeconfig(t, reader.Token(t).Config)) + resources(namespace, "goodbye") + profileBlock(namespace, "eu2", ""))
	output := w.plansChanges()
	contains(t, output, "1 to add, 2 to change")
	lacks(t, output, "Warning")
}

func plansBeforeCRDs(t *testing.T, c *testcluster.Cluster, crds [][]byte) {
	w := newWorkspace(t, providerBlock(c.Kubeconfig)+workflowBlock("default", "orders", greeting("hello"), "")+profileBlock("default", "eu1", ""))
	lacks(t, w.must("plan", "-out=plan"), "Warning")
	if err := c.InstallCRDs(t.Context(), crds...); err != nil {
		t.Fatal(err)
	}
	contains(t, w.must("apply", "plan"), "2 added")
}
