package rollout

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func parse(t *testing.T, text string) cluster.Object {
	t.Helper()
	var object cluster.Object
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestAnUpdateRequestsOnlyWhatTheOperatorWouldDrop(t *testing.T) {
	const built, building = `{flowCRC: 1, conditions: [{type: Built, status: "True"}]}`, `{flowCRC: 1, conditions: [{type: Built, status: "False"}]}`
	const flow, annotations = "spec flow start", "metadata annotations "
	for _, test := range []struct{ profile, status, changed, want string }{
		{Preview, built, flow, "restart"},
		{Preview, building, flow, "rebuild"},
		{Preview, `{conditions: [{type: Built, status: "True"}]}`, flow, "rebuild"},
		{Preview, built, annotations + "sonataflow.org/version", "rebuild"},
		{Preview, built, annotations + FilesAnnotation, "rebuild"},
		{Preview, built, annotations + PropertiesAnnotation, "restart"},
		{Preview, built, annotations + SecretsAnnotation, "restart"},
		{Preview, built, "spec persistence postgresql jdbcUrl", "rebuild"},
		{Preview, built, "spec podTemplate hostname", ""},
		{GitOps, built, flow, ""},
		{GitOps, built, annotations + FilesAnnotation, ""},
		{GitOps, built, annotations + PropertiesAnnotation, "restart"},
		{GitOps, built, annotations + ProfileAnnotation, "rebuild"},
		{Dev, built, flow, ""},
		{Dev, built, annotations + PropertiesAnnotation, ""},
		{Dev, built, annotations + SecretsAnnotation, "restart"},
	} {
		live := parse(t, `{metadata: {annotations: {`+ProfileAnnotation+`: `+test.profile+`}}, spec: {flow: {start: A}}, status: `+test.status+`}`)
		target := Request(live, tree.With(live, "new", strings.Fields(test.changed)...), "7")
		var got []string
		for _, push := range []string{"rebuild", "restart"} {
			if cluster.Annotation(target, cluster.AnnotationPrefix+push) == "7" {
				got = append(got, push)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestLeftovers(t *testing.T) {
	for _, test := range []struct{ pod, theirs, template, want string }{
		{`{dnsPolicy: ClusterFirst, securityContext: {}, terminationGracePeriodSeconds: 30, volumes: [{name: a}]}`, `{}`, `{}`, `null`},
		{`{nodeSelector: {a: "", b: "1"}}`, `{}`, `{nodeSelector: {b: "1"}}`, `{"nodeSelector":{"a":null}}`},
		{`{hostname: a}`, `{subdomain: b}`, `{}`, `{"hostname":null}`},
		{`{securityContext: {runAsUser: 1}}`, `{securityContext: {fsGroup: 2}}`, `{}`, `{"securityContext":{"runAsUser":null}}`},
		{`{hostNetwork: true, terminationGracePeriodSeconds: 30}`, `{}`, `{hostNetwork: false, terminationGracePeriodSeconds: 0}`, `{"hostNetwork":false,"terminationGracePeriodSeconds":0}`},
		{`{automountServiceAccountToken: false}`, `{}`, `{automountServiceAccountToken: false}`, `null`},
		{`{automountServiceAccountToken: false}`, `{}`, `{}`, `{"automountServiceAccountToken":null}`},
		{`{serviceAccount: a, serviceAccountName: a}`, `{}`, `{}`, `{"serviceAccount":null,"serviceAccountName":null}`},
		{`{serviceAccount: a, serviceAccountName: a}`, `{}`, `{serviceAccountName: b}`, `null`},
		{`{tolerations: [{key: a}]}`, `{}`, `{tolerations: []}`, `{"tolerations":[]}`},
		{
			`{securityContext: {seccompProfile: {type: Localhost, localhostProfile: p}}}`, `{}`, `{securityContext: {seccompProfile: {type: RuntimeDefault}}}`,
			`{"securityContext":{"seccompProfile":{"localhostProfile":null,"type":"RuntimeDefault"}}}`,
		},
	} {
		inWorkload := func(pod any) cluster.Object { return tree.With(nil, pod, "spec", "template", "spec") }
		pod, theirs := parse(t, test.pod), parse(t, test.theirs)
		operators := tree.With(inWorkload(pod), []any{}, "metadata", "ownerReferences")
		workload := tree.With(inWorkload(overlay(pod, theirs)), []any{
			cluster.Object{"manager": "manager", "fieldsV1": cluster.Object(ownership.FieldsOf(operators))},
			cluster.Object{"manager": "kubectl", "fieldsV1": cluster.Object(ownership.FieldsOf(inWorkload(theirs)))},
		}, "metadata", "managedFields")
		if got := tree.JSON(leftovers(workload, parse(t, test.template), "self")); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestWhatADeploymentLacks(t *testing.T) {
	const operators = `name: workflow, livenessProbe: {httpGet: {path: /q}, periodSeconds: 15}, securityContext: {runAsNonRoot: true}`
	for _, test := range []struct{ container, spec, want string }{
		{`image: a, resources: {limits: {cpu: "1"}}`, `podTemplate: {container: {image: a, resources: {limits: {cpu: 1000m}}}}`, ""},
		{`image: a`, `podTemplate: {container: {livenessProbe: {periodSeconds: 15}, securityContext: {runAsNonRoot: false}}}`, ""},
		{`env: [{name: A, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: p}}}, {name: K_SINK}]`, `podTemplate: {container: {env: [{name: A, valueFrom: {fieldRef: {fieldPath: p}}}]}}`, ""},
		{`image: a`, `podTemplate: {container: {image: b}}`, "pod_template"},
		{`env: [{name: A}]`, `podTemplate: {}`, "pod_template"},
		{`env: [{name: A, value: "1"}]`, `podTemplate: {container: {env: [{name: A, value: "1000m"}]}}`, "pod_template"},
		{`args: [a]`, `podTemplate: {}`, "pod_template"},
		{`image: a}, {name: proxy`, `podTemplate: {}`, "pod_template"},
		{`image: a`, `podTemplate: {replicas: 2}`, "pod_template"},
		{`image: a`, `persistence: {postgresql: {jdbcUrl: u, secretRef: {name: s}}}`, "persistence"},
		{`volumeMounts: [{mountPath: /p/src/main/resources}]`, `podTemplate: {}`, "the profile"},
	} {
		workload := parse(t, `{spec: {replicas: 1, template: {spec: {containers: [{`+operators+`, `+test.container+`}]}}}}`)
		if _, lacking := withPodTemplate(workload, parse(t, `{spec: {`+test.spec+`}}`)); lacking != test.want {
			t.Errorf("%+v: got %q", test, lacking)
		}
	}
}
