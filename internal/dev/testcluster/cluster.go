// Package testcluster gives tests, the demo and the benchmarks a real Kubernetes API server.
//
// It reaches only a server that it started, or the one that KUBECR_TEST_KUBECONFIG names.
// A test package opens one cluster in TestMain, and each test takes a Namespace in it.
// A test that would harm a shared cluster takes a Private one.
package testcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// KubeconfigVariable names the kubeconfig of a cluster, such as kind's, to use in place of a new one.
const KubeconfigVariable = "KUBECR_TEST_KUBECONFIG"

// patience bounds every wait. It is long because a busy machine is not a failure.
const patience = 2 * time.Minute

// Cluster is an administrator's access to an API server.
type Cluster struct {
	Config     *rest.Config
	Kubeconfig string // the path of a file that holds Config
	Dynamic    dynamic.Interface
	Typed      kubernetes.Interface

	server *server // nil for a cluster that was given
	crds   []definition
}

// Options says what cluster to start.
type Options struct {
	// CRDs are the CustomResourceDefinitions to install, as JSON or YAML.
	CRDs [][]byte
	// Flags are extra flags for kube-apiserver, without their dashes.
	Flags map[string]string
	// Controllers runs kube-controller-manager, so that a Deployment gets pods.
	Controllers bool
}

// Open attaches to the cluster that KubeconfigVariable names, and without it starts one.
func Open(ctx context.Context, crds [][]byte) (*Cluster, error) {
	if kubeconfig := os.Getenv(KubeconfigVariable); kubeconfig != "" {
		return Attach(ctx, kubeconfig, crds)
	}
	return Start(ctx, Options{CRDs: crds})
}

// Start runs the kube-apiserver and etcd that are on PATH, on loopback and with RBAC.
// They end with Close, or with this process.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	server, err := startServer(options)
	if err != nil {
		return nil, err
	}
	cluster, err := Attach(ctx, server.kubeconfig(), options.CRDs)
	if err != nil {
		return nil, errors.Join(err, server.stop())
	}
	cluster.server = server
	if options.Controllers {
		// The garbage collector looks for new kinds only twice a minute, so it starts after the CRDs.
		if err := cluster.runControllers(); err != nil {
			return nil, errors.Join(err, server.stop())
		}
	}
	return cluster, nil
}

// Private starts a cluster for one test, which may restart it and change its CRDs.
func Private(t testing.TB, crds ...[]byte) *Cluster {
	t.Helper()
	cluster, err := Start(t.Context(), Options{CRDs: crds})
	must(t, err)
	t.Cleanup(func() { must(t, cluster.Close()) })
	return cluster
}

// Attach uses the current context of a kubeconfig file, and installs the CRDs that its cluster lacks.
func Attach(ctx context.Context, kubeconfig string, crds [][]byte) (*Cluster, error) {
	file, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: kubeconfig}).Load()
	if err != nil {
		return nil, fmt.Errorf("reading the test cluster's kubeconfig: %w", err)
	}
	// Unlike the usual loader, this one never falls back to the pod's own cluster.
	config, err := clientcmd.NewDefaultClientConfig(*file, &clientcmd.ConfigOverrides{}).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", kubeconfig, err)
	}
	if err := rest.LoadTLSFiles(config); err != nil {
		return nil, fmt.Errorf("%s: %w", kubeconfig, err)
	}
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}

	cluster := &Cluster{Config: config, Kubeconfig: kubeconfig}
	if cluster.Dynamic, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	if cluster.Typed, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	if cluster.crds, err = parseDefinitions(crds); err != nil {
		return nil, err
	}
	if err := cluster.installMissing(ctx, cluster.crds); err != nil {
		return nil, err
	}
	return cluster, nil
}

// Close ends a cluster that we started, and leaves a given one running.
func (c *Cluster) Close() error {
	if !c.Ours() {
		return nil
	}
	return c.server.stop()
}

// Ours reports whether we started the cluster, so that nobody else depends on it.
func (c *Cluster) Ours() bool {
	return c.server != nil
}

// SkipUnlessOurs skips a test that would harm a given cluster.
func (c *Cluster) SkipUnlessOurs(t testing.TB) {
	t.Helper()
	if !c.Ours() {
		t.Skipf("this test would harm the cluster that %s names", KubeconfigVariable)
	}
}

func eventually(ctx context.Context, what string, done wait.ConditionWithContextFunc) error {
	if err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, patience, true, done); err != nil {
		return fmt.Errorf("waiting until %s: %w", what, err)
	}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
