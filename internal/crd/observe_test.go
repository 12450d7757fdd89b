package crd

import (
	"cmp"
	"testing"
)

func TestObserve(t *testing.T) {
	for name, c := range map[string]struct {
		schema     *Schema
		ours, live string
		// drift is empty where ours must come back as it is.
		drift string
	}{
		"keeps our spelling":                 {container, `{resources: {limits: {memory: 1024Mi}}}`, `{resources: {limits: {memory: 1Gi}}}`, ""},
		"ignores others' fields":             {podTemplate, `{nodeSelector: {a: b}}`, `{nodeSelector: {a: b, c: d}, replicas: 7}`, ""},
		"ignores others' keyed entries":      {container, `{ports: [{containerPort: 80}]}`, `{ports: [{containerPort: 9, protocol: TCP}, {containerPort: 80, protocol: TCP}]}`, ""},
		"ignores zeros that operators add":   {podTemplate, `{containers: [{name: a}]}`, `{containers: [{name: a, resources: {}, tty: false}]}`, ""},
		"ignores zeros that operators drop":  {container, `{tty: false, env: [{name: A, value: ""}]}`, `{env: [{name: A}]}`, ""},
		"ignores a newer definition's field": {container, `{env: [{name: A}]}`, `{env: [{name: A, novelty: b}]}`, ""},
		"shows a changed value alone":        {container, `{image: a, resources: {limits: {memory: 1024Mi}}}`, `{image: b, resources: {limits: {memory: 1Gi}}}`, `{image: b, resources: {limits: {memory: 1024Mi}}}`},
		"shows a removed field":              {container, `{image: a, tty: true}`, `{image: a}`, `{image: a}`},
		"shows a removed zero that counts":   {podTemplate, `{replicas: 0, automountServiceAccountToken: false}`, `{}`, `{}`},
		"shows an item added to a list":      {container, `{env: [{name: A}]}`, `{env: [{name: A}, {name: B}]}`, `{env: [{name: A}, {name: B}]}`},
		"shows a key added to an item":       {container, `{env: [{name: A}]}`, `{env: [{name: A, value: b}]}`, `{env: [{name: A, value: b}]}`},
		"shows an entry whose key changed":   {container, `{ports: [{containerPort: 80}]}`, `{ports: [{containerPort: 81, protocol: TCP}]}`, `{ports: [{containerPort: 81}]}`},
		"shows what displaced our choice":    {container, `{livenessProbe: {tcpSocket: {port: 80}}}`, `{livenessProbe: {grpc: {port: 80}}}`, `{livenessProbe: {grpc: {port: 80}}}`},
		"shows persistence turned on":        {workflowSpec, `{persistence: {}}`, `{persistence: {postgresql: {jdbcUrl: u}}}`, `{persistence: {postgresql: {jdbcUrl: u}}}`},
		"shows only our shared entries":      {profileStatus, `{properties: [{name: a, value: b}, {name: c, value: d}]}`, `{properties: [{name: x, value: z}, {name: c, value: e}]}`, `{properties: [{name: c, value: e}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, c.schema.Observe(parse(t, c.ours), parse(t, c.live)), cmp.Or(c.drift, c.ours))
		})
	}
}

func TestExtend(t *testing.T) {
	var asked []string
	expect(t, container.Extend(
		parse(t, `{image: ours, args: [a], ports: [{containerPort: 80}]}`),
		parse(t, `{image: other, args: [a, b], tty: false, terminationMessagePath: /w, novelty: 1, resources: {limits: {cpu: 1, memory: 1Gi}},
			ports: [{containerPort: 81, protocol: TCP}, {containerPort: 80, name: http, protocol: TCP}]}`),
		func(field string) bool {
			asked = append(asked, field)
			return field != "/resources/limits/cpu"
		},
	), `{image: ours, args: [a], terminationMessagePath: /w, resources: {limits: {memory: 1Gi}}, ports: [{containerPort: 80, name: http}, {containerPort: 81}]}`)
	if len(asked) != 5 {
		t.Errorf("it asked about %q", asked)
	}
}
