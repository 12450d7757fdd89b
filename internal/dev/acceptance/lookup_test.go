package acceptance

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func lookupBlock(k *kind.Kind, namespace, name string) string {
	return fmt.Sprintf(`
data "kubecr_%[1]s" %[3]q {
  namespace = %[2]q
  name      = %[3]q
}
output %[3]q { value = data.kubecr_%[1]s.%[3]s }
`, k.TypeName, namespace, name)
}

func TestADataSourceReadsOneObject(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	orders := existing(t, shared, sonataflow.Kind, namespace, "orders", `
metadata:
  labels: {team: shop}
  annotations: {sonataflow.org/profile: gitops, kubectl.kubernetes.io/last-applied-configuration: "{}"}
spec:
  `+existingFlow+`
  podTemplate: {container: {image: "orders:1"}}
  sources: [{eventType: placed, uri: "http://broker"}]
status:
  observedGeneration: 2
  endpoint: http://orders
  flowCRC: 4294967295
  address: {url: "http://orders.svc", CACerts: pem}
  conditions: [{type: Running, status: "True"}]
`)
	orders.patch("hpa", `{"spec": {"replicas": 4}}`, "scale")
	existing(t, shared, clusterprofile.Kind, namespace, "eu1", `
spec: {displayName: EU 1, clusterManager: {name: fleet}}
status:
  version: {kubernetes: 1.34.3}
  properties: [{name: region, value: eu, lastObservedTime: "2026-01-02T03:04:05Z"}]
  conditions: [{type: ControlPlaneHealthy, status: "True", reason: Configured, message: "", lastTransitionTime: "2026-01-02T03:04:05Z"}]
  accessProviders:
  - name: eks
    cluster:
      server: https://eu1.example.com
      certificate-authority-data: `+base64.StdEncoding.EncodeToString([]byte("PEM\n"))+`
      tls-server-name: eu1
      extensions: [{name: other, extension: {}}, {name: client.authentication.k8s.io/exec, extension: {clusterName: eu1}}]
  credentialProviders:
  - {name: eks, cluster: {server: "https://stale.example.com"}}
  - {name: old, cluster: {server: "https://old.example.com", insecure-skip-tls-verify: true, proxy-url: "http://proxy.example.com"}}
`)
	provider := providerBlock(shared.Kubeconfig)
	w := newWorkspace(t, provider+lookupBlock(sonataflow.Kind, namespace, "orders")+lookupBlock(clusterprofile.Kind, namespace, "eu1"))
	read := w.appliedOutputs()

	t.Run("a workflow has its whole spec, whoever wrote it, and its status", func(t *testing.T) {
		hasAttributes(t, read["orders"], fmt.Sprintf(`
id: %s/orders
uid: %q
labels: {team: shop}
annotations: {sonataflow.org/profile: gitops}
profile: gitops
%s
pod_template: {replicas: 4, container: {image: "orders:1"}}
source: [{event_type: placed, uri: "http://broker", ca_certs: null, audience: null, ref: null}]
persistence: null
ready: true
endpoint: http://orders
`, namespace, orders.get("metadata", "uid"), existingFlow))
		hasAttributes(t, tree.Get(read, "orders", "status"), `
observed_generation: 2
flow_crc: 4294967295
address: {url: "http://orders.svc", ca_certs: pem, audience: null, name: null}
`)
	})
	t.Run("a profile has its spec and its status", func(t *testing.T) {
		hasAttributes(t, read["eu1"], `
display_name: EU 1
cluster_manager: fleet
kubernetes_version: 1.34.3
properties: {region: eu}
condition: [{type: ControlPlaneHealthy, status: "True", reason: Configured, message: ""}]
ready: true
`)
		hasAttributes(t, tree.Get(read, "eu1", "status"), `properties: [{name: region, value: eu, last_observed_time: "2026-01-02T03:04:05Z"}]`)
	})
	t.Run("a profile tells how to reach its cluster, also from a credential provider", func(t *testing.T) {
		hasAttributes(t, read["eu1"], `
access:
- {name: eks, host: "https://eu1.example.com", cluster_ca_certificate: "PEM\n", tls_server_name: eu1, insecure: false, proxy_url: null, exec_extension: '{"clusterName":"eu1"}'}
- {name: old, host: "https://old.example.com", cluster_ca_certificate: null, tls_server_name: null, insecure: true, proxy_url: "http://proxy.example.com", exec_extension: null}
`)
	})

	w.configure(provider + lookupBlock(sonataflow.Kind, namespace, "absent") + lookupBlock(clusterprofile.Kind, namespace, "missing"))
	contains(t, w.fails("plan"),
		namespace+"/absent: cannot read the SonataFlow: it was not found",
		namespace+"/missing: cannot read the ClusterProfile: it was not found")
}
