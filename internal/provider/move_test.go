package provider

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// gavinbunney/kubectl cannot be installed beside the tests, so its state is sent as the CLI would send it.
func TestMovingAKubectlManifestsState(t *testing.T) {
	const body = `
apiVersion: multicluster.x-k8s.io/v1alpha1
kind: ClusterProfile
metadata: {name: eu1, labels: {team: shop}}
spec: {displayName: EU, clusterManager: {name: fleet}}
status: {version: {kubernetes: "1.34"}}
`
	flat := map[string]any{
		"id": "/apis/multicluster.x-k8s.io/v1alpha1/namespaces/fleet/clusterprofiles/eu1", "uid": "u1", "live_uid": "u1",
		"api_version": "multicluster.x-k8s.io/v1alpha1", "kind": "ClusterProfile", "name": "eu1", "namespace": "fleet", "override_namespace": nil,
		"yaml_body": body, "yaml_incluster": "hash", "live_manifest_incluster": "hash", "ignore_fields": nil, "server_side_apply": false, "timeouts": nil,
	}
	for _, test := range []struct {
		name, typeName string
		version        int64
		state          map[string]any
		id, problem    string
	}{
		{name: "version 1 moves", version: 1, state: flat, id: "fleet/eu1"},
		{name: "version 2 moves", version: 2, state: flat, id: "fleet/eu1"},
		{name: "override_namespace wins", version: 1, state: tree.With(flat, "other", "override_namespace"), id: "other/eu1"},
		{name: "no namespace is the default one", version: 1, state: tree.With(flat, "", "namespace"), id: "default/eu1"},
		{name: "another kind is refused", version: 1, state: tree.With(flat, "ConfigMap", "kind"), problem: "cannot move a ConfigMap"},
		{name: "a broken body is refused", version: 1, state: tree.With(flat, "a: [", "yaml_body"), problem: "its yaml_body is not YAML"},
		{name: "a state with no object is refused", typeName: "kubernetes_manifest", state: flat, problem: "its state holds no object"},
		{name: "another resource type is refused", typeName: "helm_release", state: flat, problem: "only a kubernetes_manifest or a kubectl_manifest"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newProvider(Options{})
			raw, err := json.Marshal(test.state)
			if err != nil {
				t.Fatal(err)
			}
			target := newResource(p, clusterprofile.Kind)
			resp, err := newServer(p).MoveResourceState(t.Context(), &tfprotov6.MoveResourceStateRequest{
				SourceProviderAddress: "registry.terraform.io/gavinbunney/kubectl",
				SourceTypeName:        cmp.Or(test.typeName, "kubectl_manifest"),
				SourceSchemaVersion:   test.version,
				SourceState:           &tfprotov6.RawState{JSON: raw},
				SourcePrivate:         []byte(`{"schema_version":"1"}`),
				TargetTypeName:        target.typeName(),
			})
			if err != nil {
				t.Fatal(err)
			}
			var said string
			if len(resp.Diagnostics) > 0 {
				said = resp.Diagnostics[0].Summary
			}
			if !strings.Contains(said, test.problem) || (said == "") != (test.problem == "") {
				t.Fatalf("got %q, want %q", said, test.problem)
			}
			if test.problem != "" {
				return
			}
			value, err := resp.TargetState.Unmarshal(target.stateType())
			if err != nil {
				t.Fatal(err)
			}
			state, _ := convert.ToTree(value)
			for name, want := range map[string]any{
				"id": test.id, "uid": "u1", "display_name": "EU", "cluster_manager": "fleet", "labels": map[string]any{"team": "shop"}, "kubernetes_version": nil,
			} {
				if got := tree.Get(state, name); !tree.Equal(got, want) {
					t.Errorf("%s is %v, want %v", name, got, want)
				}
			}
		})
	}
}
