package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
)

func (r *objectResource) identitySchema() identityschema.Schema {
	attributes := map[string]identityschema.Attribute{
		"name": identityschema.StringAttribute{RequiredForImport: true, Description: "The object's name."},
	}
	if !r.kind.ClusterScoped {
		attributes["namespace"] = identityschema.StringAttribute{OptionalForImport: true, Description: "The object's namespace, `default` if unset."}
	}
	return identityschema.Schema{Attributes: attributes}
}

func (r *objectResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = r.identitySchema()
}

func (r *objectResource) identity(state engine.State) tftypes.Value {
	return convert.FromTree(r.identitySchema().Type().TerraformType(context.Background()), state)
}

// encodeIdentity returns nil for a nil state.
func (r *objectResource) encodeIdentity(state engine.State) (*tfprotov6.ResourceIdentityData, error) {
	if state == nil {
		return nil, nil
	}
	identity := r.identity(state)
	encoded, err := tfprotov6.NewDynamicValue(identity.Type(), identity)
	return &tfprotov6.ResourceIdentityData{IdentityData: &encoded}, err
}

func (r *objectResource) ImportState(_ context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	identity, findings := engine.ParseID(r.kind, req.ID)
	if req.ID == "" && req.Identity != nil && !req.Identity.Raw.IsNull() {
		identity, _ = decodeRaw(req.Identity.Raw, &resp.Diagnostics)
		findings = nil
	}
	if r.report(&resp.Diagnostics, findings); resp.Diagnostics.HasError() {
		return
	}
	state, findings := r.provider.engine.Import(r.kind, identity)
	r.report(&resp.Diagnostics, findings)
	resp.State.Raw, resp.Identity.Raw = convert.FromTree(r.stateType(), state), r.identity(state)
}
