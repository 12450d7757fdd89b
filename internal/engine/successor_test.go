package engine

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func TestASuccessorHoldsNoSecretAndStopsNoSoundReplacement(t *testing.T) {
	dir, k := t.TempDir(), sonataflow.Kind
	if err := os.CopyFS(dir, fstest.MapFS{
		"a.sw.yaml":         {Data: []byte("{id: a, " + plannedStates + "}")},
		"functions.yaml":    {Data: []byte("functions: [{name: f, type: expression, operation: .a}]")},
		"secret.properties": {Data: []byte("filed=hunter2")},
	}); err != nil {
		t.Fatal(err)
	}
	for _, arguments := range []string{
		`{flow: null, secrets_wo: {a: hunter2, b: null}, secrets_wo_version: 1, properties: {c: d}}`,
		`{flow: {functions: functions.yaml, metadata: {n: 1}, ` + plannedStates + `}, secrets_wo: {a: "?"}}`,
		`{flow: "?", secrets_wo: {a: hunter2}}`,
		`{flow: null, secrets_wo: "?"}`,
		`{flow: null, pod_template: {replicas: 2, container: {image: "?"}}}`,
	} {
		config := stateOf(t, k, arguments)
		config[kind.ProjectDir] = dir
		stored, err := json.Marshal((&Engine{}).Plan(t.Context(), k, Instance{}, config).Private)
		if err != nil || !strings.Contains(string(stored), kind.ProjectDir) || strings.Contains(string(stored), "hunter2") {
			t.Fatalf("%s: the plan holds %s, %v", arguments, stored, err)
		}
		prior := Instance{State: State{kind.ProjectDir: "elsewhere", kind.ProjectFiles: State{"secret.properties": "filed"}}}
		if err := json.Unmarshal(stored, &prior.Private); err != nil {
			t.Fatal(err)
		}
		if findings := checkSuccessor(k, prior); findings != nil {
			t.Errorf("%s: %v", arguments, findings)
		}
	}
}
