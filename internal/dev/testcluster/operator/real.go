package operator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/mirror"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// startReal runs the operator with its ports off. It calls nothing but the API server, as long as
// no platform enables Data Index.
func startReal(ctx context.Context, crds [][]byte) (*Cluster, error) {
	checkout, binary := os.Getenv(CheckoutVariable), os.Getenv(BinaryVariable)
	if checkout == "" || binary == "" {
		return nil, fmt.Errorf("set both %s and %s", CheckoutVariable, BinaryVariable)
	}
	own, settings, err := readManifests(filepath.Join(checkout, "operator.yaml"))
	if err != nil {
		return nil, err
	}
	cluster, err := start(ctx, append(own, crds...))
	if err != nil {
		return nil, err
	}
	for _, configMap := range settings {
		configMap.SetNamespace(metav1.NamespaceSystem)
		if _, err := cluster.Dynamic.Resource(configMaps).Namespace(metav1.NamespaceSystem).Create(ctx, configMap, metav1.CreateOptions{}); err != nil {
			return nil, errors.Join(err, cluster.Close())
		}
	}
	cluster.Log, err = cluster.Run(binary, []string{"POD_NAMESPACE=" + metav1.NamespaceSystem},
		"--metrics-bind-address=0", "--health-probe-bind-address=0",
		"--controller-cfg-path="+filepath.Join(checkout, "config", "manager", "controllers_cfg.yaml"))
	if err != nil {
		return nil, errors.Join(err, cluster.Close())
	}
	cluster.Go(cluster.hurryBuilds)
	return cluster, nil
}

// readManifests returns the CRDs and the ConfigMaps of an operator's installation.
func readManifests(path string) (crds [][]byte, settings []*unstructured.Unstructured, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text))
	for {
		var manifest object
		if err := decoder.Decode(&manifest); errors.Is(err, io.EOF) {
			return crds, settings, nil
		} else if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		switch manifest["kind"] {
		case "CustomResourceDefinition":
			crds = append(crds, encode(manifest))
		case "ConfigMap":
			settings = append(settings, &unstructured.Unstructured{Object: manifest})
		}
	}
}

// hurryBuilds touches each unfinished build once a second. By itself the operator looks at a
// build's pod only twice a minute.
func (c *Cluster) hurryBuilds(ctx context.Context) {
	all := mirror.New(c.Dynamic, builds)
	all.Run(ctx, func(ctx context.Context) {
		now := time.Now().Format(time.RFC3339)
		for _, build := range all.List(builds) {
			if !slices.Contains([]any{"Succeeded", "Failed", "Error"}, tree.Get(build, "status", "buildPhase")) && annotation(build, "touched") != now {
				patch := encode(object{"metadata": object{"annotations": object{"touched": now}}})
				_, _ = c.Dynamic.Resource(builds).Namespace(namespaceOf(build)).Patch(ctx, nameOf(build), types.MergePatchType, patch, metav1.PatchOptions{}) // It may be gone.
			}
		}
	})
}
