package catalog

import (
	"os"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
)

func TestTheGuideListsEveryFindingsName(t *testing.T) {
	var guide []byte
	for _, name := range []string{"workflow-checks", "project-checks"} {
		page, err := os.ReadFile("../../../templates/guides/" + name + ".md.tmpl")
		if err != nil {
			t.Fatal(err)
		}
		guide = append(guide, page...)
	}
	for _, k := range All {
		for _, name := range k.FindingNames {
			if !strings.Contains(string(guide), "| `"+name+"`") {
				t.Errorf("the guide lacks %s's %s", k.Name, name)
			}
		}
	}
}

const (
	withConstants = `flow: {constants: {a: 1}, states: [{name: A, type: inject, data: {}, end: true}]}`
	withEvents    = `flow: {events: [{name: placed, type: order.placed}], states: [{name: A, type: event, onEvents: [{eventRefs: [placed]}], end: true}]}`
	withImage     = `pod_template: {container: {image: a}}`
	// One error of the runtime's, and one warning.
	flawed = `flow: {autoRetries: true, states: [{name: A, type: sleep, duration: P1W, end: true}]}`
)

func TestFindingsFollowTheProfile(t *testing.T) {
	for args, want := range map[string][]string{
		withConstants: {"flow constants cannot be stored"},
		withConstants + ", profile: dev, " + withImage:                {"flow constants cannot be stored"},
		withConstants + ", " + withImage:                              nil,
		withConstants + `, profile: "?"`:                              nil,
		withConstants + `, pod_template: {container: {image: "?"}}`:   nil,
		`profile: gitops`:                                             {"pod_template.container.image is required in the gitops profile"},
		`annotations: {sonataflow.org/profile: gitops}`:               {"pod_template.container.image is required in the gitops profile"},
		`profile: gitops, pod_template: "?"`:                          nil,
		withImage + `, resources: {config_map: [{name: a}]}`:          {"warning: resources is ignored in the gitops profile"},
		`profile: dev, sink: {uri: "http://a"}, persistence: {}`:      {"warning: sink is ignored in the dev profile"},
		`annotations: {sonataflow.org/expressionLang: cel}`:           {`annotations["sonataflow.org/expressionLang"] is "cel"`},
		withEvents + `, source: [{event_type: order.placed, uri: b}]`: {"source[0] has no ref"},
		withEvents + `, source: [{event_type: order.plaecd, ref: {kind: Channel, name: b}}]`: {
			`warning: source[0].event_type "order.plaecd" is the type of no event that the flow consumes, so nothing comes from this source. Did you mean "order.placed"?`,
			"warning: source[0].ref is not a Broker",
		},
		`pod_template: {deploymentModel: knative, initContainers: [{name: a, image: b}]}`: {"warning: pod_template.initContainers are refused"},
	} {
		expectFindings(t, sonataflow.Kind, "{"+args+"}", want...)
	}
	expectFindings(t, syncerservice.Kind, `{target_namespace: null}`, "target_namespace is required")
}

func TestTheChecksBlock(t *testing.T) {
	const retries, duration = "flow autoRetries is ignored by the runtime: a failed action is never retried. [retries-ignored]", "flow states[0].duration"
	for args, want := range map[string][]string{
		flawed: {"warning: " + retries, duration},
		flawed + `, checks: {ignore: [invalid-duration]}`:                                {"warning: " + retries},
		flawed + `, checks: {ignore: [invalid-duration], strict: true}`:                  {retries},
		flawed + `, checks: {ignore: [invalid-duration, retries-ignored], strict: true}`: nil,
		flawed + `, checks: {ignore: ["?"]}`:                                             nil,
		`checks: {ignore: [retry-ignored]}`:                                              {`checks.ignore[0] "retry-ignored" is not a finding that can be ignored in a SonataFlow. Did you mean "retries-ignored"?`},
	} {
		expectFindings(t, sonataflow.Kind, "{"+args+"}", want...)
	}
}

func TestNothingSilencesTheGuard(t *testing.T) {
	const poison = `flow: {states: [{name: A, type: operation, actions: {functionRef: f}, end: true}]}`
	const refusal = `flow states[0], state "A": the state cannot be decoded or encoded by the operator. [operator-cannot-read]`
	for args, want := range map[string][]string{
		poison + `, skip_validation: true`:                           {refusal},
		poison + `, skip_validation: true, ` + withImage:             {refusal},
		poison + `, checks: {ignore: [wrong-type]}`:                  {refusal},
		withConstants + `, checks: {ignore: [operator-cannot-read]}`: {`checks.ignore[0] "operator-cannot-read" is not`, "flow constants cannot be stored"},
		`skip_validation: true, source: [{event_type: a, uri: b}]`:   {"source[0] has no ref"},
	} {
		expectFindings(t, sonataflow.Kind, "{"+args+"}", want...)
	}
}
