package provider

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// caller plays Terraform for one resource, and writes down every answer.
type caller struct {
	t          testing.TB
	server     tfprotov6.ProviderServer
	provider   *kubecr
	resource   *objectResource
	state      *tfprotov6.DynamicValue
	identity   *tfprotov6.ResourceIdentityData
	private    []byte
	transcript []string
}

func newCaller(t testing.TB, k *kind.Kind, kubeconfig string, viaFramework bool) *caller {
	server := newServer(newProvider(Options{}))
	c := &caller{t: t, server: server, provider: server.provider, resource: server.provider.resources[typeName+"_"+k.TypeName]}
	if viaFramework {
		c.server = server.frameworkServer
	}
	c.state = c.encode(nil)
	configType := must(server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})).Provider.ValueType()
	config := convert.FromTree(configType, map[string]any{"config_path": kubeconfig, "wait_for_ready": false})
	configured := must(server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: new(must(tfprotov6.NewDynamicValue(configType, config)))}))
	if configured.Diagnostics != nil {
		t.Fatal(configured.Diagnostics[0])
	}
	return c
}

func (c *caller) encode(value any) *tfprotov6.DynamicValue {
	return new(must(tfprotov6.NewDynamicValue(c.resource.stateType(), convert.FromTree(c.resource.stateType(), value))))
}

func (c *caller) config(text string) *tfprotov6.DynamicValue {
	var config any
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		c.t.Fatal(err)
	}
	if tree.Get(config, "labels") == "unknown" {
		config = tree.With(tree.At[map[string]any](config), tree.Unknown{}, "labels")
	}
	return c.encode(config)
}

func (c *caller) note(call string, value *tfprotov6.DynamicValue, identity *tfprotov6.ResourceIdentityData, diagnostics []*tfprotov6.Diagnostic) {
	line := []string{call}
	if value != nil {
		line = append(line, must(value.Unmarshal(c.resource.stateType())).String())
	}
	if identity != nil {
		// A null identity and none are the same to Terraform.
		if decoded := must(identity.IdentityData.Unmarshal(c.resource.identity(nil).Type())); !decoded.IsNull() {
			line = append(line, decoded.String())
		}
	}
	for _, d := range diagnostics {
		line = append(line, fmt.Sprintf("%v: %s: %s at %v", d.Severity, d.Summary, d.Detail, d.Attribute))
	}
	c.transcript = append(c.transcript, uidForm.ReplaceAllString(strings.Join(line, " "), "UID"))
}

// privateText returns a private state without its revision, which is a resourceVersion.
func privateText(stored []byte) string {
	return regexp.MustCompile(`"revision":"\d+"`).ReplaceAllString(string(unwrapPrivate(stored)), "REVISION")
}

func (c *caller) validate(config *tfprotov6.DynamicValue) {
	resp := must(c.server.ValidateResourceConfig(c.t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: c.resource.typeName(), Config: config, ClientCapabilities: currentCLI}))
	c.note("validate", nil, nil, resp.Diagnostics)
}

func (c *caller) read() {
	resp := must(c.server.ReadResource(c.t.Context(), &tfprotov6.ReadResourceRequest{TypeName: c.resource.typeName(), CurrentState: c.state, CurrentIdentity: c.identity, Private: c.private}))
	c.state, c.identity, c.private = resp.NewState, resp.NewIdentity, resp.Private
	c.note("read "+privateText(c.private), c.state, c.identity, resp.Diagnostics)
}

func (c *caller) plan(config *tfprotov6.DynamicValue) *tfprotov6.PlanResourceChangeResponse {
	resp := must(c.server.PlanResourceChange(c.t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: c.resource.typeName(), PriorState: c.state, PriorIdentity: c.identity, Config: config, ProposedNewState: config, PriorPrivate: c.private,
	}))
	c.note(fmt.Sprint("plan ", resp.RequiresReplace, privateText(resp.PlannedPrivate)), resp.PlannedState, resp.PlannedIdentity, resp.Diagnostics)
	return resp
}

func (c *caller) apply(config *tfprotov6.DynamicValue) {
	planned := c.plan(config)
	resp := must(c.server.ApplyResourceChange(c.t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: c.resource.typeName(), PriorState: c.state, Config: config, PlannedState: planned.PlannedState, PlannedIdentity: planned.PlannedIdentity,
		PlannedPrivate: planned.PlannedPrivate,
	}))
	state, identity, private := resp.NewState, resp.NewIdentity, resp.Private
	isNull := must(state.IsNull())
	if isNull {
		identity, private = nil, nil // Terraform keeps neither without a state.
	}
	c.note("apply "+privateText(private), state, identity, resp.Diagnostics)
	if !isNull || resp.Diagnostics == nil {
		c.state, c.identity, c.private = state, identity, private
	}
}

func (c *caller) upgrade(stored string) {
	resp := must(c.server.UpgradeResourceState(c.t.Context(), &tfprotov6.UpgradeResourceStateRequest{
		TypeName: c.resource.typeName(), RawState: &tfprotov6.RawState{JSON: []byte(stored)},
	}))
	c.note("upgrade", resp.UpgradedState, nil, resp.Diagnostics)
}

// lookUp reads each of the kind's data sources, with those of a resource's arguments that it takes.
func (c *caller) lookUp(config *tfprotov6.DynamicValue) {
	args := tree.At[map[string]any](must(convert.ToTree(must(config.Unmarshal(c.resource.stateType())))))
	for _, name := range slices.Sorted(maps.Keys(c.provider.dataSources)) {
		d := c.provider.dataSources[name]
		if d.kind != c.resource.kind {
			continue
		}
		own := map[string]any{}
		for _, field := range d.fields(d.kind) {
			if field.Role != kind.Computed {
				own[field.Name] = args[field.Name]
			}
		}
		encoded := must(tfprotov6.NewDynamicValue(d.stateType(), convert.FromTree(d.stateType(), own)))
		resp := must(c.server.ReadDataSource(c.t.Context(), &tfprotov6.ReadDataSourceRequest{TypeName: name, Config: &encoded}))
		c.note(fmt.Sprint(name, must(resp.State.Unmarshal(d.stateType()))), nil, nil, resp.Diagnostics)
	}
}

var currentCLI = &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true}

// A UID differs on each run.
var uidForm = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

const objectFlow = `{"start": "A", "states": [{"name": "A", "type": "inject", "data": {"n": 0.1, "none": null}, "end": true}]}`

var scenarios = []struct {
	kind                           *kind.Kind
	first, second, wrong, replaced string
	edit, stored                   string
}{
	{
		kind:     sonataflow.Kind,
		first:    `{"name": "a", "source": [], "flow": ` + objectFlow + `, "pod_template": {"replicas": 1}}`,
		second:   `{"name": "a", "source": [{"event_type": "t", "uri": "http://b"}], "flow": ` + objectFlow + `, "pod_template": {"replicas": 3}, "persistence": {}}`,
		wrong:    `{"name": "A", "source": [], "flow": "states: []", "pod_template": {"replcas": 1}}`,
		replaced: `{"name": "b", "source": [], "flow": ` + objectFlow + `, "labels": "unknown"}`,
		edit:     `{"spec": {"podTemplate": {"replicas": 2}}}`,
		stored:   `{"name": "a", "retired": 1, "source": [], "flow": {"value": {"n": 0.1, "l": ["x"]}, "type": ["object", {"n": "number", "l": ["list", "string"]}]}}`,
	},
	{
		kind:     syncerservice.Kind,
		first:    `{"target_namespace": "a"}`,
		second:   `{"target_namespace": "b", "options": {"webhook_configuration_option": [], "deployments": {"d": {"spec": {"replicas": 2}}}}}`,
		wrong:    `{"name": "other"}`,
		replaced: `{"name": "other", "labels": "unknown"}`,
		edit:     `{"spec": {"targetNamespace": "c"}}`,
		stored:   `{"options": {"deployments": {"value": {}, "type": ["object", {}]}, "webhook_configuration_option": []}}`,
	},
	{
		kind:     clusterprofile.Kind,
		first:    `{"name": "a", "cluster_manager": "m", "display_name": "A", "condition": [], "access_provider": []}`,
		second:   `{"name": "a", "cluster_manager": "m", "properties": {"k": "v"}, "condition": [], "access_provider": []}`,
		wrong:    `{"name": "a", "cluster_manager": "not a label", "condition": [], "access_provider": []}`,
		replaced: `{"name": "a", "cluster_manager": "n", "labels": "unknown", "condition": [], "access_provider": []}`,
		edit:     `{"spec": {"displayName": "B"}}`,
		stored:   `not JSON`,
	},
}

func TestTheShortcutAnswersAsTheFrameworkDoes(t *testing.T) {
	testcluster.SkipWithoutServer(t)
	cluster := testcluster.Private(t, definition.Definitions(definition.Newest)...)
	for _, s := range scenarios {
		t.Run(s.kind.Name, func(t *testing.T) {
			play := func(viaFramework bool) []string {
				c := newCaller(t, s.kind, cluster.Kubeconfig, viaFramework)
				c.upgrade(s.stored)
				for _, config := range []string{s.first, s.second, s.wrong, s.replaced} {
					c.validate(c.config(config))
				}
				c.apply(c.config(s.first))

				rival := newCaller(t, s.kind, cluster.Kubeconfig, viaFramework)
				rival.apply(c.config(s.first))

				ref := s.kind.Ref(tree.At[map[string]any](must(convert.ToTree(must(c.state.Unmarshal(c.resource.stateType()))))))
				client := cluster.Dynamic.Resource(ref.Resource).Namespace(ref.Namespace)
				must(client.Patch(t.Context(), ref.Name, types.MergePatchType, []byte(s.edit), metav1.PatchOptions{}))
				c.read()
				c.plan(c.config(s.replaced))
				c.apply(c.config(s.second))
				c.plan(c.config(s.second))
				c.lookUp(c.config(s.second))
				existing, identity := c.state, c.identity
				c.apply(c.config("null"))

				c.state, c.identity = existing, identity
				c.apply(c.config(s.first))
				c.read()
				c.lookUp(c.config(s.second))
				return append(c.transcript, rival.transcript...)
			}
			framework, shortcut := play(true), play(false)
			for i := range framework {
				if framework[i] != shortcut[i] {
					t.Errorf("answer %d differs:\nframework: %s\nshortcut:  %s", i, framework[i], shortcut[i])
				}
			}
			if all := strings.Join(shortcut, "\n"); !strings.Contains(all, "already exists") || !strings.Contains(all, "was not found") {
				t.Errorf("the scenario did not reach its two failures:\n%s", all)
			}
		})
	}
}

func TestNoSchemaHasWhatTheShortcutWouldSkip(t *testing.T) {
	p := newProvider(Options{})
	for name, r := range p.resources {
		if hooks := hooksIn(reflect.ValueOf(r.schema())); hooks != nil {
			t.Errorf("the resource %s has %v", name, hooks)
		}
		if _, ok := any(r).(resource.ResourceWithConfigValidators); ok {
			t.Errorf("the resource %s has validators", name)
		}
	}
	for name, d := range p.dataSources {
		if hooks := hooksIn(reflect.ValueOf(d.schema())); hooks != nil {
			t.Errorf("the data source %s has %v", name, hooks)
		}
	}
	validated := schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{"a": schema.StringAttribute{Default: stringdefault.StaticString("a")}}}
	if hooks := hooksIn(reflect.ValueOf(schema.Schema{Blocks: map[string]schema.Block{"b": validated}})); !slices.Equal(hooks, []string{"Default"}) {
		t.Errorf("a default within a block is found as %v", hooks)
	}
}

// hooksIn returns the names of the fields that are set in a schema, at any depth, and that only the framework acts on.
func hooksIn(value reflect.Value) (hooks []string) {
	switch value.Kind() {
	case reflect.Interface:
		return hooksIn(value.Elem())
	case reflect.Map:
		for _, inner := range value.Seq2() {
			hooks = append(hooks, hooksIn(inner)...)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if slices.Contains([]string{"Validators", "PlanModifiers", "Default", "CustomType", "DeprecationMessage"}, field.Name) && !inner.IsZero() {
				hooks = append(hooks, field.Name)
			}
			hooks = append(hooks, hooksIn(inner)...)
		}
	default:
	}
	return hooks
}

// BenchmarkValidateAndPlan is the measure of what the shortcut saves.
func BenchmarkValidateAndPlan(b *testing.B) {
	for name, viaFramework := range map[string]bool{"framework": true, "shortcut": false} {
		b.Run(name, func(b *testing.B) {
			c := newCaller(b, sonataflow.Kind, "", viaFramework)
			config := c.config(scenarios[0].second)
			validate := &tfprotov6.ValidateResourceConfigRequest{TypeName: c.resource.typeName(), Config: config, ClientCapabilities: currentCLI}
			plan := &tfprotov6.PlanResourceChangeRequest{TypeName: c.resource.typeName(), PriorState: config, Config: config, ProposedNewState: config}
			for b.Loop() {
				must(c.server.ValidateResourceConfig(b.Context(), validate))
				must(c.server.PlanResourceChange(b.Context(), plan))
			}
		})
	}
}
