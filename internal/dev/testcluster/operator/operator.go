// Package operator starts a test cluster on which workflows come to life: with controllers, a
// stand-in kubelet, and the real SonataFlow operator or a played one that has its faults.
package operator

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
)

// The variables that pick a real operator. Both or neither must be set.
const (
	// CheckoutVariable names the operator's source folder, which has operator.yaml.
	CheckoutVariable = "KUBECR_OPERATOR_CHECKOUT"
	// BinaryVariable names the program that was built from it.
	BinaryVariable = "KUBECR_OPERATOR_BINARY"
)

type object = map[string]any

var (
	sonataFlow = schema.GroupVersion{Group: "sonataflow.org", Version: "v1alpha08"}
	tekton     = schema.GroupVersion{Group: "operator.tekton.dev", Version: "v1alpha1"}

	workflows        = sonataFlow.WithResource("sonataflows")
	builds           = sonataFlow.WithResource("sonataflowbuilds")
	platforms        = sonataFlow.WithResource("sonataflowplatforms")
	clusterPlatforms = sonataFlow.WithResource("sonataflowclusterplatforms")
	syncerServices   = tekton.WithResource("syncerservices")
	installerSets    = tekton.WithResource("tektoninstallersets")
	knativeServices  = schema.GroupVersionResource{Group: "serving.knative.dev", Version: "v1", Resource: "services"}
	brokers          = schema.GroupVersionResource{Group: "eventing.knative.dev", Version: "v1", Resource: "brokers"}
	deployments      = appsv1.SchemeGroupVersion.WithResource("deployments")
	configMaps       = corev1.SchemeGroupVersion.WithResource("configmaps")
	services         = corev1.SchemeGroupVersion.WithResource("services")
	events           = corev1.SchemeGroupVersion.WithResource("events")
	pods             = corev1.SchemeGroupVersion.WithResource("pods")
)

var kinds = map[schema.GroupVersionResource]string{
	builds: "SonataFlowBuild", platforms: "SonataFlowPlatform", clusterPlatforms: "SonataFlowClusterPlatform",
	installerSets: "TektonInstallerSet", knativeServices: "Service", brokers: "Broker",
	deployments: "Deployment", configMaps: "ConfigMap", services: "Service", pods: "Pod",
}

// Cluster is a test cluster with an operator.
type Cluster struct {
	*testcluster.Cluster
	Kubelet *kubelet.Kubelet
	// Log is the path of the real operator's log. It is empty for the played one.
	Log string
}

// IsReal reports whether Start runs a real operator. Its cluster has no Knative, and nothing
// reconciles a SyncerService there.
func IsReal() bool {
	return os.Getenv(CheckoutVariable) != "" || os.Getenv(BinaryVariable) != ""
}

// Start starts a cluster with some CRDs. A real operator's own take the place of those of the same name.
func Start(ctx context.Context, crds [][]byte) (*Cluster, error) {
	if IsReal() {
		return startReal(ctx, crds)
	}
	crds = slices.Clone(crds)
	for _, resource := range []schema.GroupVersionResource{builds, installerSets, knativeServices, brokers} {
		crds = append(crds, schemaless(resource))
	}
	cluster, err := start(ctx, crds)
	if err == nil {
		cluster.Go(newPlayer(cluster.Dynamic).run)
	}
	return cluster, err
}

func start(ctx context.Context, crds [][]byte) (*Cluster, error) {
	cluster, err := testcluster.Start(ctx, testcluster.Options{CRDs: crds, Controllers: true})
	if err != nil {
		return nil, err
	}
	return &Cluster{Cluster: cluster, Kubelet: kubelet.Start(cluster)}, nil
}

// schemaless returns a CRD that takes any object.
func schemaless(resource schema.GroupVersionResource) []byte {
	scope := "Namespaced"
	if resource == installerSets {
		scope = "Cluster"
	}
	return encode(object{
		"metadata": object{"name": resource.GroupResource().String()},
		"spec": object{
			"group": resource.Group, "scope": scope, "names": object{"plural": resource.Resource, "kind": kinds[resource]},
			"versions": []any{object{
				"name": resource.Version, "served": true, "storage": true, "subresources": object{"status": object{}},
				"schema": object{"openAPIV3Schema": object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
			}},
		},
	})
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
