package crd

import "testing"

func TestMerge(t *testing.T) {
	for name, c := range map[string]struct {
		schema                    *Schema
		prior, want, live, merged string
	}{
		"removes ours and keeps others'": {
			podTemplate, `{hostname: a, nodeSelector: {a: b}}`, `{}`,
			`{hostname: a, nodeSelector: {a: b, c: d}, replicas: 7}`, `{nodeSelector: {c: d}, replicas: 7}`,
		},
		"keeps an autoscaler's field in a block that we give up": {
			workflowSpec, `{podTemplate: {hostname: a}}`, `{}`, `{podTemplate: {hostname: a, replicas: 7}}`, `{podTemplate: {replicas: 7}}`,
		},
		"leaves no husk of defaults": {
			workflowSpec, `{podTemplate: {container: {image: a}}}`, `{}`, `{podTemplate: {container: {image: a, resources: {}}}}`, `{}`,
		},
		"leaves nothing that is invalid without ours": {
			container, `{livenessProbe: {tcpSocket: {port: 80}}}`, `{}`, `{livenessProbe: {tcpSocket: {port: 80, host: a}, periodSeconds: 5}}`, `{}`,
		},
		"removes what displaced our choice": {
			container, `{livenessProbe: {tcpSocket: {port: 81}}}`, `{livenessProbe: {tcpSocket: {port: 80}}}`,
			`{livenessProbe: {grpc: {port: 80}}}`, `{livenessProbe: {tcpSocket: {port: 80}}}`,
		},
		"keeps the cluster's spelling": {
			container, `{image: a, tty: false, resources: {limits: {cpu: 1000m}}}`, `{image: b, tty: false, resources: {limits: {cpu: 1000m}}}`,
			`{image: a, resources: {limits: {cpu: "1"}}}`, `{image: b, resources: {limits: {cpu: "1"}}}`,
		},
		"writes a new zero":     {container, `{}`, `{tty: false}`, `{}`, `{tty: false}`},
		"replaces a plain list": {container, `{args: [a]}`, `{args: [b]}`, `{args: [a, x]}`, `{args: [b]}`},
		"turns persistence off": {workflowSpec, `{}`, `{persistence: {}}`, `{persistence: {postgresql: {jdbcUrl: u}}}`, `{persistence: {}}`},
		"leaves what the change does not touch": {
			podTemplate, `{hostname: a, replicas: 1, priority: 1}`, `{hostname: b, replicas: 1, priority: 1}`, `{hostname: a, replicas: 7}`, `{hostname: b, replicas: 7}`,
		},
		"clears a list that is newly set to be empty": {podTemplate, `{}`, `{tolerations: []}`, `{tolerations: [{key: a}]}`, `{tolerations: []}`},
		"writes no empty list where there is none":    {podTemplate, `{}`, `{tolerations: []}`, `{}`, `{}`},
		"leaves others' entries when we give that up": {podTemplate, `{tolerations: []}`, `{}`, `{tolerations: [{key: a}]}`, `{tolerations: [{key: a}]}`},
		"edits a shared list in place": {
			profileStatus, `{properties: [{name: a, value: "1"}, {name: b, value: "1"}]}`, `{properties: [{name: c, value: "2"}, {name: b, value: "2"}]}`,
			`{properties: [{name: b, value: "1"}, {name: x, value: z}, {name: a, value: "1"}]}`, `{properties: [{name: b, value: "2"}, {name: x, value: z}, {name: c, value: "2"}]}`,
		},
		"reorders our entries around others'": {
			podTemplate, `{schedulingGates: [{name: a}, {name: b}]}`, `{schedulingGates: [{name: b}, {name: a}]}`,
			`{schedulingGates: [{name: a}, {name: x}, {name: b}]}`, `{schedulingGates: [{name: b}, {name: x}, {name: a}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, c.schema.Merge(parse(t, c.prior), parse(t, c.want), parse(t, c.live)), c.merged)
		})
	}
}
