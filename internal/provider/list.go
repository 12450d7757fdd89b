package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
)

// listResource finds a resource's objects for `terraform query`.
type listResource struct {
	resource *objectResource
}

var _ list.ListResourceWithValidateConfig = listResource{}

func (l listResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	l.resource.Metadata(ctx, req, resp)
}

func (l listResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	k := l.resource.kind
	resp.Schema.MarkdownDescription = "Finds " + k.Name + " objects for `terraform query`, as an import would take them."
	resp.Schema.Attributes, resp.Schema.Blocks = schemaOf[schema.Attribute, schema.Block](engine.QueryFields(k))
}

func (l listResource) ValidateListResourceConfig(_ context.Context, req list.ValidateConfigRequest, resp *list.ValidateConfigResponse) {
	if config, ok := decodeRaw(req.Config.Raw, &resp.Diagnostics); ok {
		resp.Diagnostics.Append(diagnostics(nil, engine.ValidateQuery(config))...)
	}
}

func (l listResource) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	r := l.resource
	var diags diag.Diagnostics
	config, ok := decodeRaw(req.Config.Raw, &diags)
	if !ok {
		stream.Results = list.ListResultsStreamDiagnostics(diags)
		return
	}
	stream.Results = func(push func(list.ListResult) bool) {
		var count int64
		findings := r.provider.engine.Discover(ctx, r.kind, config, func(state engine.State) bool {
			result := list.ListResult{
				DisplayName: r.kind.Ref(state).String(),
				Identity:    &tfsdk.ResourceIdentity{Schema: req.ResourceIdentitySchema, Raw: r.identity(state)},
			}
			if req.IncludeResource {
				result.Resource = &tfsdk.Resource{Schema: req.ResourceSchema, Raw: convert.FromTree(r.stateType(), state)}
			}
			count++
			return push(result) && count != req.Limit
		})
		if findings != nil {
			push(list.ListResult{Diagnostics: diagnostics(nil, findings)})
		}
	}
}
