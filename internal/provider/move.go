package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// sources read other providers' state by resource type. The provider's address is no guide:
// kubectl has forks, and OpenTofu sends only its last part.
var sources = map[string]func(state map[string]any) (engine.Source, error){
	"kubernetes_manifest": fromKubernetesManifest,
	"kubectl_manifest":    fromKubectlManifest,
}

// MoveResourceState leaves the source's private state behind. The framework fails on one
// that is not JSON, which is what an imported kubernetes_manifest has.
func (s shortcut) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	req.SourcePrivate = nil
	return s.frameworkServer.MoveResourceState(ctx, req)
}

func (r *objectResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: r.move}}
}

func (r *objectResource) move(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	source, err := readSource(req)
	if err != nil {
		resp.Diagnostics.AddError("cannot move a "+req.SourceTypeName+" to "+r.typeName()+": "+err.Error(),
			"Use a removed block with destroy = false and an import block instead.")
		return
	}
	moved, findings := engine.Move(r.kind, source)
	if r.report(&resp.Diagnostics, findings); !resp.Diagnostics.HasError() {
		resp.TargetState.Raw, resp.TargetIdentity.Raw = convert.FromTree(r.stateType(), moved.State), r.identity(moved.State)
		resp.Diagnostics.Append(resp.TargetPrivate.SetKey(ctx, privateKey, encodePrivate(moved.Private))...)
	}
}

func readSource(req resource.MoveStateRequest) (engine.Source, error) {
	read, ok := sources[req.SourceTypeName]
	if !ok {
		return engine.Source{}, errors.New("only a kubernetes_manifest or a kubectl_manifest can be moved")
	}
	var state map[string]any
	if err := json.Unmarshal(req.SourceRawState.JSON, &state); err != nil {
		return engine.Source{}, err
	}
	return read(state)
}

// Both attributes are dynamic, so the state holds them as {"value": …, "type": …}.
func fromKubernetesManifest(state map[string]any) (engine.Source, error) {
	object := tree.At[kind.Object](state, "object", "value")
	source := engine.Source{Identity: object}
	if manifest, ok := asSent(tree.Get(state, "manifest", "value"), object).(kind.Object); ok {
		source = engine.Source{Identity: manifest, Manifest: manifest}
	}
	if source.Identity == nil {
		return source, errors.New("its state holds no object")
	}
	// A UID here would be one that the configuration copied, not one that the provider saw.
	source.Identity = tree.With(source.Identity, nil, "metadata", "uid")
	return source, nil
}

// asSent returns a manifest with the conversions that kubernetes_manifest made to fit the
// schema, such as of a label's 1 to "1". Object is that provider's copy of what it sent.
func asSent(manifest, object any) any {
	switch manifest := manifest.(type) {
	case kind.Object:
		sent := make(kind.Object, len(manifest))
		for key, value := range manifest {
			sent[key] = asSent(value, tree.Get(object, key))
		}
		return sent
	case string, bool, int64, float64:
		if fmt.Sprint(manifest) == fmt.Sprint(object) {
			return object
		}
	}
	return manifest
}

func fromKubectlManifest(state map[string]any) (engine.Source, error) {
	text := func(key string) string { return tree.At[string](state, key) }
	metadata := kind.Object{"name": text("name")}
	if namespace := cmp.Or(text("override_namespace"), text("namespace")); namespace != "" {
		metadata["namespace"] = namespace
	}
	if uid := cmp.Or(text("live_uid"), text("uid")); uid != "" {
		metadata["uid"] = uid
	}
	source := engine.Source{Identity: kind.Object{"apiVersion": text("api_version"), "kind": text("kind"), "metadata": metadata}}
	// Read as YAML 1.1, because that is how its content reached the cluster.
	if yaml.Unmarshal([]byte(text("yaml_body")), &source.Manifest) != nil {
		return source, errors.New("its yaml_body is not YAML") // The parser's message could quote a secret.
	}
	return source, nil
}
