package catalog

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterplatform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// written reads arguments from YAML, in which "?" stands for an unknown value, and adds the required ones.
func written(t *testing.T, k *kind.Kind, text string) kind.Arguments {
	t.Helper()
	args := map[*kind.Kind]kind.Arguments{
		sonataflow.Kind:      {"name": "orders", "flow": `{start: A, states: [{name: A, type: inject, data: {a: b}, end: true}]}`},
		clusterprofile.Kind:  {"name": "eu1", "cluster_manager": "terraform"},
		syncerservice.Kind:   {"target_namespace": "pipelines"},
		platform.Kind:        {"name": "main"},
		clusterplatform.Kind: {"name": "shared"},
	}[k]
	if err := yaml.Unmarshal([]byte(text), &args); err != nil {
		t.Fatal(err)
	}
	return withUnknowns(args).(kind.Arguments)
}

func withUnknowns(value any) any {
	for key, item := range tree.At[kind.Arguments](value) {
		value.(kind.Arguments)[key] = withUnknowns(item)
	}
	for i, item := range tree.At[[]any](value) {
		value.([]any)[i] = withUnknowns(item)
	}
	if value == "?" {
		return tree.Unknown{}
	}
	return value
}

func TestCheckSpeaksInTheConfigurationsTerms(t *testing.T) {
	for name, c := range map[string]struct {
		kind *kind.Kind
		args string
		// want holds the beginning of each finding.
		want []string
	}{
		"unknown arguments pass": {sonataflow.Kind, `{name: "?", namespace: "?", labels: "?", annotations: "?", profile: "?", flow: "?", pod_template: "?", persistence: "?", source: "?"}`, nil},
		"unknown blocks pass":    {clusterprofile.Kind, `{cluster_manager: "?", properties: {a: "?"}, condition: ["?", {type: "?", status: "?"}], access_provider: [{name: "?", server: "?", extensions: "?"}]}`, nil},
		"nulls are not set":      {sonataflow.Kind, `{pod_template: {replcas: null, tolerations: [null]}, labels: {"a b": null}}`, nil},
		"an unknown name spares no other mistake": {syncerservice.Kind, `{options: {webhook_configuration_option: [{name: "?"}, {name: "?", side_effects: none}]}}`, []string{
			"options.webhook_configuration_option[1].side_effects must be one of", "warning: options are emptied",
		}},
		"skip_validation still checks metadata": {sonataflow.Kind, `{skip_validation: true, pod_template: {novelty: 1}, name: A}`, []string{"name is not valid"}},
		"a dynamic value of the wrong type":     {sonataflow.Kind, `{pod_template: "replicas: 2"}`, []string{"pod_template must be an object, not a string"}},
		"a required attribute of a block":       {sonataflow.Kind, `{flow: "?", source: [{event_type: a, ref: {name: a, kind: Broker}}, {event_type: a, ref: {name: b}}]}`, []string{"source[1].ref.kind is required"}},
		"alternatives": {sonataflow.Kind, `{persistence: {migrate_db_on_start_up: true, db_migration_strategy: job, postgresql: {secret_ref: {name: a}}}, sink: {}}`, []string{
			"persistence.postgresql needs one of jdbc_url, service_ref",
			"persistence takes only one of db_migration_strategy, migrate_db_on_start_up",
			"warning: sink needs one of ref, uri",
		}},
		"an annotation that overrides the header": {sonataflow.Kind, `{annotations: {sonataflow.org/version: "2"}, flow: {version: "1", start: A, states: [{name: A, type: inject, data: {a: b}, end: true}]}}`, []string{
			`warning: annotations["sonataflow.org/version"] overrides the flow's own version`,
		}},
		"the provider's own annotation": {clusterprofile.Kind, `{annotations: {terraform-provider-kubecr/create-id: a}}`, []string{`annotations["terraform-provider-kubecr/create-id"] is the provider's own`}},
		"too much annotation":           {clusterprofile.Kind, `{annotations: {a: ` + strings.Repeat("x", 256<<10) + `}}`, []string{"annotations hold 262145 bytes"}},
		"a manager that is no label":    {clusterprofile.Kind, `{cluster_manager: "my manager"}`, []string{"cluster_manager is not valid"}},
		"an entry of a map":             {clusterprofile.Kind, `{properties: {a: b, b: null, c: ""}}`, []string{"properties.c must have at least 1"}},
		"a repeated condition":          {clusterprofile.Kind, `{condition: [{type: A, status: "True"}, {type: A, status: "False"}]}`, []string{"condition[1] repeats an earlier entry's type"}},
		"a provider with no server":     {clusterprofile.Kind, `{access_provider: [{name: a, proxy_url: "http://b"}]}`, []string{"access_provider[0].server is required", "warning: "}},
		"extensions": {clusterprofile.Kind, `{access_provider: [{name: a, server: "https://b", extensions: {a: "{} {}", b: '{"n": 18446744073709551617}', c: "null", d: '{"n": 100000000000000000000}'}}]}`, []string{
			"access_provider[0].extensions.a is not JSON",
			"access_provider[0].extensions.b has a number that Kubernetes would round",
			"access_provider[0].extensions.c is required",
		}},
		"an unknown platform passes": {platform.Kind, `{name: "?", build: {config: {timeout: "?", registry: "?"}}, services: {jobService: "?"}, properties: {flow: ["?"]}}`, nil},
		"a platform's fields": {platform.Kind, `{dev_mode: {base_image: a}, services: {jobsService: {}, dataIndex: {podTemplate: {deploymentModel: knative}, persistence: {dbMigrationStrategy: jobs}}}}`, []string{
			`dev_mode.base_image is not a known field. Did you mean "baseImage"?`, "services.dataIndex.persistence.dbMigrationStrategy must be one of",
			"services.dataIndex.podTemplate.deploymentModel is not a known field", `services.jobsService is not a known field. Did you mean "jobService"?`,
		}},
		"a build that cannot work": {platform.Kind, `{build: {config: {timeout: 0s, registry: {address: "https://a"}, strategyOptions: {KanikoBuildCacheEnabled: "yes"}}, template: {timeout: PT5M}}}`, []string{
			"build.template.timeout must be a duration", "build.config.timeout must be one or more whole seconds",
			"build.config.strategyOptions.KanikoBuildCacheEnabled must be", "build.config.registry.address must have no scheme",
		}},
		"skip_validation still guards the operator": {platform.Kind, `{skip_validation: true, build: {novelty: 1, config: {timeout: 5 minutes}}}`, []string{"build.config.timeout must be a duration"}},
		"what the operator could not decode": {sonataflow.Kind, `{skip_validation: true, flow: {states: [{name: A, type: inject, data: {uri: "%"}, end: true}]},
			sink: {uri: "10.0.0.1:8080"}, pod_template: {container: {readinessProbe: {httpGet: {port: 80808080808}}, resources: {limits: {memory: 80808080808}}}}}`, []string{
			"pod_template.container.readinessProbe.httpGet.port must fit in 32 bits", "sink.uri must be a URL",
		}},
		"a service's sink that is no URL": {platform.Kind, `{services: {jobService: {sink: {uri: "http://broker:port"}}}}`, []string{"services.jobService.sink.uri must be a URL"}},
		"a broker with no ref":            {platform.Kind, `{skip_validation: true, eventing: {broker: {uri: "http://broker"}}, services: {dataIndex: {}}}`, []string{"eventing.broker has no ref"}},
		"a broker with no ref that no service uses": {platform.Kind, `{eventing: {broker: {uri: "http://broker"}},
			services: {dataIndex: {source: {ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: a}}}}}`, nil},
		"a broker with no version": {platform.Kind, `{eventing: {broker: {ref: {kind: Broker, name: a}}}}`, []string{
			"warning: eventing.broker.ref needs one of apiVersion, group", "warning: eventing.broker.ref does not have the API version",
		}},
		"a source of another version": {sonataflow.Kind, `{flow: {start: A, events: [{name: E, type: e, source: s}], states: [{name: A, type: event, onEvents: [{eventRefs: [E]}], end: true}]},
			source: [{event_type: e, ref: {api_version: eventing.knative.dev/v1beta1, kind: Broker, name: a}}]}`, []string{"warning: source[0].ref does not have the API version"}},
		"properties that the operator garbles": {platform.Kind, `{properties: {flow: [{name: a, value: ""}, {name: b, value: "1\n2"}, {name: c, value: '\d+'}, {name: d, value: '\\d+\n'}]}}`, []string{
			"warning: properties.flow[0].value is empty", "warning: properties.flow[1].value has a line break", "warning: properties.flow[2].value has a backslash",
		}},
		"a service's pod": {platform.Kind, `{services: {dataIndex: {podTemplate: {container: {volumeMounts: [{name: application-config, mountPath: /home/kogito/config/}, {name: b, mountPath: /b}]}}}}}`, []string{
			`services.dataIndex.podTemplate.container.volumeMounts[1].name "b" is not in services.dataIndex.podTemplate.volumes`,
		}},
		"a service's lists and probes": {platform.Kind, `{services: {
			dataIndex: {podTemplate: {volumes: [{name: certs, emptyDir: {}}], container: {readinessProbe: {exec: {command: [x]}}, startupProbe: {exec: {command: [x]}}}}},
			jobService: {podTemplate: {volumes: [{name: certs, emptyDir: {}}], container: {volumeMounts: [{name: application-config, mountPath: /a}]}}}}}`, []string{
			"services.dataIndex.podTemplate.container.readinessProbe.exec would stand beside the httpGet",
			"services.dataIndex.podTemplate.volumes replaces the operator's volume application-config",
			`services.jobService.podTemplate.container.volumeMounts[0].name "application-config" is not in`,
			"warning: services.jobService.podTemplate.container.volumeMounts replaces the operator's mount",
		}},
		"a service with a volume beside the operator's": {platform.Kind, `{services: {dataIndex: {podTemplate: {volumes: [{name: certs, emptyDir: {}}, {name: application-config, configMap: {name: a}}]}}}}`, nil},
		"services that cannot be as written": {platform.Kind, `{name: a.b, services: {jobService: {podTemplate: {replicas: 2}}}}`, []string{
			"warning: services.jobService.podTemplate.replicas has no effect", `name followed by "-jobs-service" cannot be`,
		}},
		"a cluster platform with no platform": {clusterplatform.Kind, `{capabilities: {workflows: [service]}}`, []string{"capabilities.workflows[0] must be one of services", "platform_ref is required"}},
		"half a reference":                    {clusterplatform.Kind, `{platform_ref: {name: A}}`, []string{"platform_ref.namespace is required", "platform_ref.name is not valid"}},
		"a repeated webhook": {syncerservice.Kind, `{options: {webhook_configuration_option: [{name: a}, {name: a}]}}`, []string{
			"options.webhook_configuration_option[1] repeats an earlier block's name", "warning: options are emptied",
		}},
		"scheduling": {syncerservice.Kind, `{target_namespace: A, config: {node_selector: {"a b": c}, toleration: [{effect: NoSchedul}]}}`, []string{
			"config.toleration[0].effect must be one of", `config.node_selector["a b"] is not a valid key`, "target_namespace is not valid",
		}},
	} {
		t.Run(name, func(t *testing.T) { expectFindings(t, c.kind, c.args, c.want...) })
	}
}

// expectFindings checks arguments, and compares the findings with the beginning of each.
func expectFindings(t *testing.T, k *kind.Kind, args string, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range k.Check(written(t, k, args)) {
		if finding.Warning {
			finding.Summary = "warning: " + finding.Summary
		}
		got = append(got, finding.Summary)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%s\ngot  %q\nwant %q", args, got, want)
	}
}

func TestAPathCountsTheNullItemsBeforeIt(t *testing.T) {
	list := []any{nil, kind.Object{"name": "A"}, nil, kind.Object{"name": "B", "value": int64(1)}}
	findings := sonataflow.Kind.Check(kind.Arguments{"name": "a", "flow": tree.Unknown{}, "pod_template": kind.Object{"container": kind.Object{"env": list}}})
	if len(findings) != 1 || !strings.HasPrefix(findings[0].Summary, "pod_template.container.env[3].value must be a string") {
		t.Errorf("got %v", findings)
	}
}
