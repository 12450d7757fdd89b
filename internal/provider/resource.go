package provider

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// objectResource is the resource of one kind. It has no plan modifiers, defaults or validators
// in its schema: the engine makes every decision.
type objectResource struct {
	provider *kubecr
	kind     *kind.Kind
	schema   func() schema.Schema
	codec
}

var (
	_ resource.ResourceWithValidateConfig = (*objectResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*objectResource)(nil)
	_ resource.ResourceWithIdentity       = (*objectResource)(nil)
	_ resource.ResourceWithImportState    = (*objectResource)(nil)
	_ resource.ResourceWithMoveState      = (*objectResource)(nil)
)

func newResource(p *kubecr, k *kind.Kind) *objectResource {
	r := &objectResource{provider: p, kind: k}
	r.schema = sync.OnceValue(func() schema.Schema {
		attributes, blocks := schemaOf[schema.Attribute, schema.Block](engine.ResourceFields(k))
		return schema.Schema{MarkdownDescription: "Manages " + k.Doc + ".", Attributes: attributes, Blocks: blocks}
	})
	r.codec = newCodec(func() attr.Type { return r.schema().Type() })
	return r
}

func (r *objectResource) typeName() string {
	return typeName + "_" + r.kind.TypeName
}

func (r *objectResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName()
}

func (r *objectResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema()
}

func (r *objectResource) report(diags *diag.Diagnostics, findings []finding.Finding) {
	// Diagnostics.Append would compare each with all before it.
	*diags = append(*diags, diagnostics(r.kind.Fields, findings)...)
}

// privateState is the framework's own type for it, which is internal.
type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

func privateIn(ctx context.Context, private privateState) []byte {
	text, _ := private.GetKey(ctx, privateKey) // It fails only for a reserved key.
	return text
}

// respond puts an answer in the fields of one of the framework's responses. Identity may be nil.
func (r *objectResource) respond(ctx context.Context, a answer, diags *diag.Diagnostics, state *tftypes.Value, private privateState, identity *tfsdk.ResourceIdentity) {
	r.report(diags, a.findings)
	r.unpack(a.state, state, diags)
	diags.Append(private.SetKey(ctx, privateKey, a.private)...)
	if identity != nil && a.identity != nil {
		// Also when the object is gone: the framework insists, and OpenTofu stores none.
		identity.Raw = r.identity(a.identity)
	}
}

func (r *objectResource) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	r.report(&resp.Diagnostics, r.validate(call{config: r.pack(req.Config.Raw)}).findings)
}

func (r *objectResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	a := r.plan(ctx, call{prior: r.pack(req.State.Raw), config: r.pack(req.Config.Raw), private: privateIn(ctx, req.Private)})
	r.respond(ctx, a, &resp.Diagnostics, &resp.Plan.Raw, resp.Private, nil)
	for _, name := range a.replace {
		resp.RequiresReplace.Append(path.Root(name))
	}
}

func (r *objectResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	a := r.read(ctx, call{prior: r.pack(req.State.Raw), private: privateIn(ctx, req.Private)})
	r.respond(ctx, a, &resp.Diagnostics, &resp.State.Raw, resp.Private, resp.Identity)
}

func (r *objectResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	a := r.apply(ctx, call{planned: r.pack(req.Plan.Raw), config: r.pack(req.Config.Raw)})
	r.respond(ctx, a, &resp.Diagnostics, &resp.State.Raw, resp.Private, resp.Identity)
}

func (r *objectResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	a := r.apply(ctx, call{
		prior: r.pack(req.State.Raw), planned: r.pack(req.Plan.Raw), config: r.pack(req.Config.Raw), private: privateIn(ctx, req.Private),
	})
	r.respond(ctx, a, &resp.Diagnostics, &resp.State.Raw, resp.Private, resp.Identity)
}

func (r *objectResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	a := r.apply(ctx, call{prior: r.pack(req.State.Raw), private: privateIn(ctx, req.Private)})
	r.respond(ctx, a, &resp.Diagnostics, &resp.State.Raw, resp.Private, nil)
}
