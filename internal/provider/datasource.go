package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// dataSource is any of the data sources: some fields, and the engine's functions for them.
type dataSource struct {
	name, doc string
	kind      *kind.Kind
	fields    func(*kind.Kind) []kind.Field
	validate  func(config engine.State) []finding.Finding
	read      func(ctx context.Context, config engine.State) engine.Result
	codec
}

var _ datasource.DataSourceWithValidateConfig = (*dataSource)(nil)

func dataSourcesOf(p *kubecr, k *kind.Kind) []*dataSource {
	all := []*dataSource{
		{
			name: k.TypeName, kind: k, fields: engine.LookupFields,
			doc:      "Reads " + k.Doc + ", with its spec and its status.",
			validate: func(config engine.State) []finding.Finding { return engine.ValidateLookup(k, config) },
			read:     func(ctx context.Context, config engine.State) engine.Result { return p.engine.Lookup(ctx, k, config) },
		},
		{
			name: k.TypeName + "_manifest", kind: k, fields: engine.ManifestFields,
			doc:      "Checks and renders " + k.Doc + " as YAML, for a GitOps repository. It needs no cluster and no provider configuration.",
			validate: func(config engine.State) []finding.Finding { return engine.Validate(k, config) },
			read:     func(_ context.Context, config engine.State) engine.Result { return engine.Manifest(k, config) },
		},
	}
	if k.ListTypeName != "" {
		all = append(all, &dataSource{
			name: k.ListTypeName, kind: k, fields: engine.ListFields,
			doc:      "Lists " + k.Name + " objects with their metadata, readiness and status.",
			validate: engine.ValidateQuery,
			read:     func(ctx context.Context, config engine.State) engine.Result { return p.engine.List(ctx, k, config) },
		})
	}
	for _, d := range all {
		d.codec = newCodec(func() attr.Type { return d.schema().Type() })
	}
	return all
}

func (d *dataSource) typeName() string {
	return typeName + "_" + d.name
}

func (d *dataSource) schema() schema.Schema {
	attributes, blocks := schemaOf[schema.Attribute, schema.Block](d.fields(d.kind))
	return schema.Schema{MarkdownDescription: d.doc, Attributes: attributes, Blocks: blocks}
}

func (d *dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.typeName()
}

func (d *dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.schema()
}

func (d *dataSource) ValidateConfig(_ context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	if config, ok := decodeRaw(req.Config.Raw, &resp.Diagnostics); ok {
		resp.Diagnostics = diagnostics(d.kind.Fields, d.validate(config))
	}
}

func (d *dataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	a := d.answer(ctx, call{config: d.pack(req.Config.Raw)})
	resp.Diagnostics = diagnostics(d.kind.Fields, a.findings)
	d.unpack(a.state, &resp.State.Raw, &resp.Diagnostics)
}
