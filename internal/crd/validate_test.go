package crd

import (
	"slices"
	"strings"
	"testing"
)

func TestValidate(t *testing.T) {
	const condition = `{lastTransitionTime: "2026-01-31T12:00:00Z", message: "", reason: Fine, status: "True", type: Ready}`
	for name, c := range map[string]struct {
		schema *Schema
		value  string
		want   []string
	}{
		"takes zero values":            {podTemplate, `{replicas: 0, hostNetwork: false, hostname: "", tolerations: [], nodeSelector: {}}`, nil},
		"takes both kinds of port":     {container, `{livenessProbe: {tcpSocket: {port: 80}}, readinessProbe: {tcpSocket: {port: http}}}`, nil},
		"takes all forms of quantity":  {container, `{resources: {limits: {a: 2, b: 500m, c: 1Gi, d: "1e3", e: "0.5"}}}`, nil},
		"takes anything in free form":  {podTemplate, `{podDisruptionBudget: {whatever: [1, {a: b}]}}`, nil},
		"skips unknown values":         {podTemplate, `{replicas: "?", container: {env: [{name: "?"}, "?"], ports: [{containerPort: "?"}, {containerPort: "?"}]}}`, nil},
		"lets an unknown be null":      {workflowSpec, `{flow: "?", persistence: {postgresql: {secretRef: {name: a}, jdbcUrl: "?", serviceRef: {name: a}}}}`, nil},
		"checks beside unknown values": {podTemplate, `{replicas: "?", hostname: 1}`, []string{"hostname must be a string, not a whole number. Put it in quotes"}},
		"suggests a key":               {podTemplate, `{replcas: 1}`, []string{`replcas is not a known field. Did you mean "replicas"?`}},
		"suggests Kubernetes' case":    {container, `{image_pull_policy: Always}`, []string{`image_pull_policy is not a known field. Did you mean "imagePullPolicy"?`}},
		"lists the keys otherwise":     {podTemplate, `{os: {flavour: x, name: linux}}`, []string{"os.flavour is not a known field. The fields here are name"}},
		"blames a misspelt key once":   {container, `{env: [{Name: A}]}`, []string{`env[0].Name is not a known field. Did you mean "name"?`}},
		"requires a key":               {container, `{env: [{name: A}, {value: b}]}`, []string{"env[1].name is required"}},
		"finds all in one run": {podTemplate, `{replicas: 1.5, tolerations: {}, hostIPC: "true"}`, []string{
			"hostIPC must be a boolean, not a string", "replicas must be a whole number, not a decimal number", "tolerations must be a list, not an object",
		}},
		"checks an enum":         {podTemplate, `{deploymentModel: knativ}`, []string{`deploymentModel must be one of kubernetes, knative. Did you mean "knative"?`}},
		"refuses a near miss":    {container, `{imagePullPolicy: always}`, []string{`imagePullPolicy must be one of Always, IfNotPresent, Never. Did you mean "Always"?`}},
		"warns of a newer value": {container, `{imagePullPolicy: Lazily}`, []string{"warning: imagePullPolicy must be one of Always, IfNotPresent, Never"}},
		"checks quantities": {container, `{resources: {limits: {example.com/a: 1GB, cpu: 0.5, huge: "1e999999999"}}}`, []string{
			"resources.limits.cpu must be a string or a whole number, not a decimal number. Put it in quotes",
			`resources.limits["example.com/a"] is not a quantity, such as "500m", "2" or "1Gi"`,
			`resources.limits.huge is not a quantity, such as "500m", "2" or "1Gi"`,
		}},
		"checks bounds": {podTemplate, `{replicas: -1, priority: 2147483648}`, []string{"priority must fit in 32 bits", "replicas must be at least 0"}},
		"checks an upper bound": {workflowSpec, `{flow: {}, persistence: {postgresql: {secretRef: {name: a}, serviceRef: {name: a, port: 65536}}}}`, []string{
			"persistence.postgresql.serviceRef.port must be at most 65535",
		}},
		"refuses exclusive keys": {workflowSpec, `{flow: {}, persistence: {postgresql: {secretRef: {name: a}, jdbcUrl: u, serviceRef: {name: a}}}}`, []string{
			"persistence.postgresql takes only one of jdbcUrl, serviceRef",
		}},
		"needs one of them": {workflowSpec, `{flow: {}, persistence: {postgresql: {secretRef: {name: a}}}}`, []string{"persistence.postgresql needs one of jdbcUrl, serviceRef"}},
		"warns of a union that only the pod refuses": {container, `{env: [{name: A, value: b, valueFrom: {fieldRef: {fieldPath: c}}}]}`, []string{
			"warning: env[0] takes only one of value, valueFrom",
		}},
		"counts a default in a list's key": {container, `{ports: [{containerPort: 80}, {containerPort: 80, protocol: UDP}, {containerPort: 80, protocol: TCP}]}`, []string{
			"ports[2] repeats an earlier entry's containerPort, protocol",
		}},
		"checks a pattern": {profileStatus, `{conditions: [` + strings.Replace(condition, "Fine", "not fine", 1) + `]}`, []string{
			"conditions[0].reason must match ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
		}},
		"checks lengths and times": {profileStatus, `{properties: [{name: a, value: "", lastObservedTime: today}, {name: b, value: ` + strings.Repeat("é", 1025) + `}]}`, []string{
			`properties[0].lastObservedTime must be a time such as "2026-01-31T12:00:00Z"`,
			"properties[0].value must have at least 1 character(s)", "properties[1].value must have at most 1024 characters, and has 1025",
		}},
		"checks base64": {profileStatus, `{accessProviders: [{name: a, cluster: {server: s, certificate-authority-data: "-----BEGIN"}}]}`, []string{
			"accessProviders[0].cluster.certificate-authority-data must be base64. Pass plain text, such as PEM, through base64encode()",
		}},
		"checks options as Kubernetes objects": {syncerSpec, `{options: {deployments: {a: {spec: {replica: 1}}}, configMaps: {b: {data: {c: 1}}}}}`, []string{
			"options.configMaps.b.data.c must be a string, not a whole number. Put it in quotes",
			`options.deployments.a.spec.replica is not a known field. Did you mean "replicas"?`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, f := range c.schema.Validate(parse(t, c.value), samePath) {
				if f.Warning {
					f.Summary = "warning: " + f.Summary
				}
				got = append(got, f.Summary)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}
