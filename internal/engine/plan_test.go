package engine

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const plannedStates = `start: A, states: [{name: A, type: inject, data: {a: b}, end: true}]`

// stateOf reads attributes from YAML, in which "?" stands for an unknown value, on top of a minimal resource.
func stateOf(t *testing.T, k *kind.Kind, texts ...string) State {
	t.Helper()
	state := State{}
	for _, field := range ResourceFields(k) {
		if state[field.Name] = nil; field.Type == kind.Blocks {
			state[field.Name] = []any{}
		}
	}
	required := map[*kind.Kind]string{sonataflow.Kind: `{name: a, flow: {` + plannedStates + `}}`, clusterprofile.Kind: `{name: a, cluster_manager: m}`}
	for _, text := range append([]string{required[k]}, texts...) {
		var more State
		if err := yaml.Unmarshal([]byte(text), &more); err != nil {
			t.Fatal(err)
		}
		maps.Copy(state, more)
	}
	return tree.MapLeaves(state, func(leaf any) any {
		if leaf == "?" {
			return tree.Unknown{}
		}
		return leaf
	}).(State)
}

const appliedAttributes = `{namespace: default, id: default/a, uid: u, status: {}}`

func TestPlan(t *testing.T) {
	for name, c := range map[string]struct {
		kind          *kind.Kind
		prior, config string
		// changes lists the attributes that differ from the prior state, with ? after an unknown one.
		changes, replace string
	}{
		"nothing changes": {sonataflow.Kind, `{}`, `{}`, "", ""},
		"other text of the same meaning is no change":        {sonataflow.Kind, `{flow: "{` + plannedStates + `}"}`, `{flow: "{` + plannedStates + `} # note"}`, "", ""},
		"text in place of an object changes the state alone": {sonataflow.Kind, `{}`, `{flow: "{` + plannedStates + `}"}`, "flow", ""},
		"so does another unit":                               {sonataflow.Kind, `{pod_template: {overhead: {a: 1Gi}}}`, `{pod_template: {overhead: {a: 1024Mi}}}`, "pod_template", ""},
		"so does an annotation in place of profile":          {sonataflow.Kind, `{profile: dev}`, `{annotations: {sonataflow.org/profile: dev}}`, "annotations profile", ""},
		"a new name in the text is a change":                 {sonataflow.Kind, `{flow: "{` + plannedStates + `}"}`, `{flow: "{name: N, ` + plannedStates + `}"}`, "flow ready? status?", ""},
		"a new profile is waited for":                        {sonataflow.Kind, `{}`, `{profile: dev}`, "endpoint? profile ready? status?", ""},
		"an edit in dev keeps the endpoint":                  {sonataflow.Kind, `{profile: dev}`, `{profile: dev, flow: "?"}`, "flow? ready? status?", ""},
		"an image's own id is in the endpoint":               {sonataflow.Kind, `{}`, `{profile: gitops, flow: "{id: b, ` + plannedStates + `}"}`, "endpoint flow profile ready? status?", ""},
		"an unknown image may bring its own id":              {sonataflow.Kind, `{}`, `{pod_template: "?", flow: "{id: b, ` + plannedStates + `}"}`, "endpoint? flow pod_template? ready? status?", ""},
		"an unknown image keeps the endpoint otherwise":      {sonataflow.Kind, `{}`, `{pod_template: {container: {image: "?"}}}`, "pod_template ready? status?", ""},
		"a key that a refresh found is a change":             {sonataflow.Kind, `{flow: "{novelty: 1, ` + plannedStates + `}"}`, `{flow: "{` + plannedStates + `}"}`, "flow ready? status?", ""},
		"an unknown flow is planned as it is":                {sonataflow.Kind, `{}`, `{flow: "?"}`, "flow? ready? status?", ""},
		"an empty list may clear the cluster's":              {sonataflow.Kind, `{pod_template: {}}`, `{pod_template: {tolerations: []}}`, "pod_template ready? status?", ""},
		"metadata keeps the status":                          {sonataflow.Kind, `{}`, `{labels: {a: b}}`, "labels", ""},
		"a setting keeps the status":                         {sonataflow.Kind, `{}`, `{wait_for_ready: false, timeouts: {create: 1m}}`, "timeouts wait_for_ready", ""},
		"an empty block is in state":                         {sonataflow.Kind, `{}`, `{resources: {config_map: []}}`, "resources", ""},
		"the spec unsettles status":                          {sonataflow.Kind, `{}`, `{pod_template: {replicas: 0}}`, "pod_template ready? status?", ""},
		"a label that is implied anyway":                     {clusterprofile.Kind, `{labels: {a: b}}`, `{labels: {a: b, x-k8s.io/cluster-manager: m}, display_name: x}`, "display_name labels status?", ""},
		"a new namespace replaces":                           {clusterprofile.Kind, `{}`, `{namespace: b}`, "id namespace status? uid?", "namespace"},
		"an unknown name replaces":                           {clusterprofile.Kind, `{}`, `{name: "?"}`, "id? name? status? uid?", "name"},
		"a new manager replaces":                             {clusterprofile.Kind, `{}`, `{cluster_manager: other}`, "cluster_manager status? uid?", "cluster_manager"},
		"a dying object is replaced":                         {clusterprofile.Kind, `{deletion_timestamp: now}`, `{}`, "deletion_timestamp status? uid?", "deletion_timestamp"},
	} {
		t.Run(name, func(t *testing.T) {
			prior, config := stateOf(t, c.kind, appliedAttributes, c.prior), stateOf(t, c.kind, c.config)
			if c.kind == sonataflow.Kind {
				prior["endpoint"] = "http://a.default/a"
			}
			result := new(Engine).Plan(t.Context(), c.kind, Instance{State: prior}, config)
			planned := maps.Clone(config)
			for _, name := range result.Keep {
				planned[name] = prior[name]
			}
			maps.Copy(planned, result.Set)
			var changes []string
			for _, name := range slices.Sorted(maps.Keys(planned)) {
				if tree.IsUnknown(planned[name]) {
					changes = append(changes, name+"?")
				} else if !tree.Equal(planned[name], prior[name]) {
					changes = append(changes, name)
				}
			}
			if got, replace := strings.Join(changes, " "), strings.Join(result.Replace, " "); got != c.changes || replace != c.replace {
				t.Errorf("changes %q and replaces for %q, want %q and %q", got, replace, c.changes, c.replace)
			}
		})
	}
}

func TestANewObjectsNameIsKnownAtPlan(t *testing.T) {
	for k, id := range map[*kind.Kind]string{sonataflow.Kind: "default/a", syncerservice.Kind: "syncer-service"} {
		if set := new(Engine).Plan(t.Context(), k, Instance{}, stateOf(t, k)).Set; set["id"] != id || !tree.IsUnknown(set["uid"]) {
			t.Errorf("a new %s is planned as %v", k.Name, set)
		}
	}
}
