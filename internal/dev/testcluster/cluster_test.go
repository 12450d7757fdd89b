package testcluster

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

func exampleCRD(plural, kind string) ([]byte, schema.GroupVersionResource) {
	return fmt.Appendf(nil, `
metadata: {name: %[1]s.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: %[1]s, kind: %[2]s}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`, plural, kind), schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: plural}
}

func TestCluster(t *testing.T) {
	t.Parallel()
	SkipWithoutServer(t)
	widgetCRD, widgets := exampleCRD("widgets", "Widget")
	cluster := Private(t, widgetCRD)

	createWidget := func(t *testing.T, namespace string) {
		_, err := cluster.Dynamic.Resource(widgets).Namespace(namespace).Create(t.Context(), &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "example.com/v1", "kind": "Widget",
			"metadata": map[string]any{"name": "w", "finalizers": []any{"example.com/hold"}},
		}}, metav1.CreateOptions{})
		must(t, err)
	}
	getWidget := func(t *testing.T, config *rest.Config, namespace string) error {
		_, err := dynamic.NewForConfigOrDie(config).Resource(widgets).Namespace(namespace).Get(t.Context(), "w", metav1.GetOptions{})
		return err
	}

	t.Run("a test's objects go with it, finalizers or not", func(t *testing.T) {
		var namespace string
		t.Run("the test", func(t *testing.T) {
			namespace = cluster.Namespace(t)
			createWidget(t, namespace)
		})
		if err := getWidget(t, cluster.Config, namespace); !apierrors.IsNotFound(err) {
			t.Errorf("got %v, want 404", err)
		}
	})

	t.Run("a user has only the given rights, until the token is revoked", func(t *testing.T) {
		namespace := cluster.Namespace(t)
		createWidget(t, namespace)
		user := cluster.User(t, namespace, Allow("widgets.example.com", "get"))
		token, spare := user.Token(t), user.Token(t)

		must(t, getWidget(t, token.Config, namespace))
		if err := getWidget(t, token.Config, "default"); !apierrors.IsForbidden(err) {
			t.Errorf("in another namespace: got %v, want 403", err)
		}
		must(t, token.Revoke(t.Context()))
		if err := getWidget(t, token.Config, namespace); !apierrors.IsUnauthorized(err) {
			t.Errorf("once revoked: got %v, want 401", err)
		}
		must(t, getWidget(t, spare.Config, namespace))
	})

	t.Run("a restart ends watches, and keeps objects and tokens", func(t *testing.T) {
		namespace := cluster.Namespace(t)
		createWidget(t, namespace)
		token := cluster.User(t, namespace, Allow("widgets.example.com", "get")).Token(t)
		watch, err := cluster.Dynamic.Resource(widgets).Watch(t.Context(), metav1.ListOptions{ResourceVersion: "0"})
		must(t, err)

		must(t, cluster.Restart(t.Context()))
		for event := range watch.ResultChan() {
			t.Log(event.Type)
		}
		must(t, getWidget(t, token.Config, namespace))
	})

	t.Run("a given cluster gains the missing CRDs and is otherwise left alone", func(t *testing.T) {
		gadgetCRD, gadgets := exampleCRD("gadgets", "Gadget")
		listGadgets := func() error {
			_, err := cluster.Dynamic.Resource(gadgets).List(t.Context(), metav1.ListOptions{})
			return err
		}
		given, err := Attach(t.Context(), cluster.Kubeconfig, [][]byte{widgetCRD, gadgetCRD})
		must(t, err)
		if err := given.Restart(t.Context()); !errors.Is(err, errNotOurs) {
			t.Errorf("Restart: got %v, want a refusal", err)
		}
		if err := given.RemoveCRDs(t.Context(), gadgetCRD); !errors.Is(err, errNotOurs) {
			t.Errorf("RemoveCRDs: got %v, want a refusal", err)
		}
		must(t, given.Close())
		must(t, listGadgets())

		must(t, cluster.RemoveCRDs(t.Context(), gadgetCRD))
		if err := listGadgets(); !apierrors.IsNotFound(err) {
			t.Errorf("once its owner removed the CRD: got %v, want 404", err)
		}
	})

	t.Run("the upstream CRDs install", func(t *testing.T) {
		must(t, cluster.InstallCRDs(t.Context(), UpstreamCRDs(t)...))
	})
}

func TestAMissingKubeconfigIsAnErrorAndStartsNothing(t *testing.T) {
	t.Setenv(KubeconfigVariable, filepath.Join(t.TempDir(), "absent"))
	if _, err := Open(t.Context(), nil); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want a missing file", err)
	}
}

func TestServersDieWithTheirParent(t *testing.T) {
	t.Parallel()
	SkipWithoutServer(t)
	const isParent = "KUBECR_TEST_DOOMED_PARENT"
	if os.Getenv(isParent) != "" {
		server := Private(t).server
		fmt.Println(server.env.ControlPlane.APIServer.HostPort(), server.env.ControlPlane.Etcd.URL.Host)
		_, _ = io.Copy(io.Discard, os.Stdin) // until it is killed
		return
	}

	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), isParent+"=1")
	_, err := parent.StdinPipe()
	must(t, err)
	output, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	var apiServer, etcd string
	_, err = fmt.Fscanln(bufio.NewReader(output), &apiServer, &etcd)
	must(t, err)

	listens := func(ctx context.Context, address string) bool {
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		return err == nil && connection.Close() == nil
	}
	if !listens(t.Context(), apiServer) || !listens(t.Context(), etcd) {
		t.Fatalf("nothing listens on %s and %s", apiServer, etcd)
	}
	must(t, parent.Process.Kill())
	_ = parent.Wait() // reports the kill
	must(t, eventually(t.Context(), "both servers are gone", func(ctx context.Context) (bool, error) {
		return !listens(ctx, apiServer) && !listens(ctx, etcd), nil
	}))
}
