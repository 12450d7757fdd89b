// Package provider serves the engine to Terraform through terraform-plugin-framework.
// It has one resource, three data sources and one list resource, each made for every kind.
package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/catalog"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	typeName    = "kubecr"
	programName = "terraform-provider-" + typeName
)

// Options are what a build or a test decides about the provider.
type Options struct {
	Version string
	// Timing is engine.DefaultTiming if zero. Tests shorten it.
	Timing engine.Timing
}

type kubecr struct {
	options     Options
	resources   map[string]*objectResource
	dataSources map[string]*dataSource
	// engine has no client until Configure has run with a known connection.
	engine *engine.Engine
}

var (
	_ provider.ProviderWithValidateConfig = (*kubecr)(nil)
	_ provider.ProviderWithListResources  = (*kubecr)(nil)
	_ provider.ProviderWithFunctions      = (*kubecr)(nil)
)

// NewServer returns the provider as a protocol 6 server.
func NewServer(options Options) tfprotov6.ProviderServer {
	return newServer(newProvider(options))
}

func newServer(p *kubecr) shortcut {
	return shortcut{frameworkServer: providerserver.NewProtocol6(p)().(frameworkServer), provider: p}
}

func newProvider(options Options) *kubecr {
	options.Timing = cmp.Or(options.Timing, engine.DefaultTiming)
	p := &kubecr{options: options, engine: &engine.Engine{}, resources: map[string]*objectResource{}, dataSources: map[string]*dataSource{}}
	for _, k := range catalog.All {
		r := newResource(p, k)
		p.resources[r.typeName()] = r
		for _, d := range dataSourcesOf(p, k) {
			p.dataSources[d.typeName()] = d
		}
	}
	return p
}

func (p *kubecr) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = typeName, p.options.Version
}

func (p *kubecr) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.MarkdownDescription = "Manages SonataFlow workflows and platforms, Tekton's SyncerService and ClusterProfiles on a Kubernetes cluster."
	resp.Schema.Attributes, resp.Schema.Blocks = schemaOf[schema.Attribute, schema.Block](append([]kind.Field{
		{Name: "field_manager", Doc: "The name under which the API server records the provider's writes. `" + programName + "` if unset."},
		{Name: "wait_for_ready", Type: kind.Bool, Doc: "The default for the resources' `wait_for_ready`. True if unset."},
	}, connectionFields()...))
}

func (p *kubecr) ValidateConfig(_ context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	if config, ok := decodeRaw(req.Config.Raw, &resp.Diagnostics); ok {
		resp.Diagnostics.Append(diagnostics(nil, validateConnection(config))...)
	}
}

func (p *kubecr) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	config, ok := decodeRaw(req.Config.Raw, &resp.Diagnostics)
	if !ok {
		return
	}
	p.engine = &engine.Engine{WaitForReady: config["wait_for_ready"] != false, Timing: p.options.Timing}
	if !connectionIsKnown(config) {
		return
	}
	connection, err := connectionOf(config)
	if err != nil {
		resp.Diagnostics.AddError(err.Error(), "")
		return
	}
	p.engine.Client = cluster.New(connection, cluster.Options{
		FieldManager: cmp.Or(tree.At[string](config, "field_manager"), programName),
		UserAgent:    programName + "/" + p.options.Version,
		Timing:       p.options.Timing.Timing,
	})
}

func (p *kubecr) Resources(context.Context) []func() resource.Resource {
	var all []func() resource.Resource
	for _, r := range p.resources {
		all = append(all, func() resource.Resource { return r })
	}
	return all
}

func (p *kubecr) ListResources(context.Context) []func() list.ListResource {
	var all []func() list.ListResource
	for _, r := range p.resources {
		all = append(all, func() list.ListResource { return listResource{r} })
	}
	return all
}

func (p *kubecr) DataSources(context.Context) []func() datasource.DataSource {
	var all []func() datasource.DataSource
	for _, d := range p.dataSources {
		all = append(all, func() datasource.DataSource { return d })
	}
	return all
}

func (p *kubecr) Functions(context.Context) []func() function.Function {
	return []func() function.Function{
		func() function.Function { return diagramFunction{} },
		func() function.Function { return runFunction{} },
	}
}
