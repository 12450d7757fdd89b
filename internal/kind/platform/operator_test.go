package platform

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func parse(t *testing.T, text string) (object kind.Object) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestWhatAPlatformGivesItsWorkflows(t *testing.T) {
	const shared = "\nstatus: {cluster: kubernetes, clusterPlatformRef: {services: {jobServiceRef: {url: a}}}}"
	for text, want := range map[string]struct{ registry, jobs bool }{
		"status: {cluster: kubernetes}":                                  {false, false},
		"status: {cluster: openshift}":                                   {true, false},
		"spec: {services: {jobService: {}}}":                             {true, true},
		"spec: {services: {jobService: {enabled: false}}}":               {true, false},
		"spec: {services: {jobService: {podTemplate: {replicas: 0}}}}":   {true, false},
		"spec: {build: {config: {registry: {address: local}}}}" + shared: {true, true},
		"spec: {services: {}}" + shared:                                  {false, false},
	} {
		if live := parse(t, text); HasRegistry(live) != want.registry || HasJobsService(live) != want.jobs {
			t.Errorf("%s has a registry: %t, and a Jobs Service: %t", text, HasRegistry(live), HasJobsService(live))
		}
	}
}

func TestARemovedServiceGoesWithWhatOthersPutInIt(t *testing.T) {
	live := parse(t, "spec: {services: {dataIndex: {enabled: true}, jobService: {enabled: true, podTemplate: {nodeName: a}}}}")
	got := Kind.Schema().Merge(parse(t, "spec: {services: {jobService: {}}}"), parse(t, "spec: {}"), live)
	if want := parse(t, "spec: {services: {dataIndex: {enabled: true}}}"); !tree.Equal(got, want) {
		t.Errorf("got %s", tree.JSON(got))
	}
}

func TestAnImportLeavesOutWhatTheOperatorWrote(t *testing.T) {
	args := Kind.Import(parse(t, `
metadata: {name: main, namespace: shop}
spec:
  build:
    config: {strategy: operator, timeout: 5m0s, baseImage: builder, strategyOptions: {KanikoBuildCacheEnabled: "false"}}
    template: {timeout: 0s, resources: {}}
status: {cluster: kubernetes}`), "self")
	if want := parse(t, "config: {baseImage: builder}"); !tree.Equal(args["build"], want) {
		t.Errorf("build is %s", tree.JSON(args["build"]))
	}
}
