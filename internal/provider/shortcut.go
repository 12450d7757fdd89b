package provider

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
)

// shortcut answers the calls that Terraform makes for every instance without the framework, and
// leaves the rest to it. On those calls the framework walks each value a dozen times to run
// modifiers, defaults and validators, and that would be most of the provider's time. One test
// fails if a schema gains any of those, and another if the two routes answer differently.
type shortcut struct {
	frameworkServer
	provider *kubecr
}

type frameworkServer interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
}

func (s shortcut) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	if r := s.provider.resources[req.TypeName]; r != nil && req.RawState != nil && req.Version == r.schema().Version {
		if encoded, err := convert.FromStored(req.RawState.JSON, r.notation()); err == nil {
			return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{MsgPack: encoded}}, nil
		}
	}
	return s.frameworkServer.UpgradeResourceState(ctx, req)
}

func (s shortcut) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	r := s.provider.resources[req.TypeName]
	// The framework refuses a write-only argument for a CLI that would store it.
	if r == nil || req.ClientCapabilities == nil || !req.ClientCapabilities.WriteOnlyAttributesAllowed {
		return s.frameworkServer.ValidateResourceConfig(ctx, req)
	}
	a := r.validate(call{config: req.Config})
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: protocolDiagnostics(r.kind.Fields, a.findings)}, nil
}

func (s shortcut) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	r := s.provider.resources[req.TypeName]
	if r == nil {
		return s.frameworkServer.ReadResource(ctx, req)
	}
	a := r.read(ctx, call{prior: req.CurrentState, private: unwrapPrivate(req.Private)})
	identity, err := r.encodeIdentity(a.identity)
	return &tfprotov6.ReadResourceResponse{
		NewState: a.state, NewIdentity: identity, Private: wrapPrivate(a.private), Diagnostics: protocolDiagnostics(r.kind.Fields, a.findings),
	}, err
}

func (s shortcut) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	r := s.provider.resources[req.TypeName]
	if r == nil {
		return s.frameworkServer.PlanResourceChange(ctx, req)
	}
	a := r.plan(ctx, call{prior: req.PriorState, config: req.Config, private: unwrapPrivate(req.PriorPrivate)})
	resp := &tfprotov6.PlanResourceChangeResponse{
		PlannedState: a.state, PlannedIdentity: req.PriorIdentity, PlannedPrivate: wrapPrivate(a.private),
		Diagnostics: protocolDiagnostics(r.kind.Fields, a.findings),
	}
	for _, name := range a.replace {
		resp.RequiresReplace = append(resp.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(name))
	}
	return resp, nil
}

func (s shortcut) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	r := s.provider.resources[req.TypeName]
	if r == nil {
		return s.frameworkServer.ApplyResourceChange(ctx, req)
	}
	a := r.apply(ctx, call{prior: req.PriorState, planned: req.PlannedState, config: req.Config, private: unwrapPrivate(req.PlannedPrivate)})
	identity, err := r.encodeIdentity(a.identity)
	return &tfprotov6.ApplyResourceChangeResponse{
		NewState: a.state, NewIdentity: identity, Private: wrapPrivate(a.private), Diagnostics: protocolDiagnostics(r.kind.Fields, a.findings),
	}, err
}

func (s shortcut) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	d := s.provider.dataSources[req.TypeName]
	if d == nil {
		return s.frameworkServer.ReadDataSource(ctx, req)
	}
	a := d.answer(ctx, call{config: req.Config})
	return &tfprotov6.ReadDataSourceResponse{State: a.state, Diagnostics: protocolDiagnostics(d.kind.Fields, a.findings)}, nil
}

// wrapPrivate returns private state as the framework stores it, which a move still goes through.
func wrapPrivate(private []byte) []byte {
	if private == nil {
		return nil
	}
	stored, _ := json.Marshal(map[string][]byte{privateKey: private}) // Bytes always encode.
	return stored
}

// unwrapPrivate undoes wrapPrivate. A state with no private part gives nil.
func unwrapPrivate(stored []byte) []byte {
	var byKey map[string][]byte
	if json.Unmarshal(stored, &byKey) != nil {
		return nil
	}
	return byKey[privateKey]
}
