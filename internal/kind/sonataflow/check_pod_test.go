package sonataflow

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// podCases gives the finding for each pod template, in which "?" stands for an unknown value.
var podCases = map[string]string{
	`{container: {resources: {requests: {cpu: 2}, limits: {cpu: 1500m}}}}`:                                                  "container.resources.requests.cpu is more than its limit",
	`{container: {resources: {requests: {memory: 1024Mi}, limits: {memory: 1Gi}}}}`:                                         "",
	`{initContainers: [{name: a, image: i, resources: {requests: {memory: 2G}, limits: {memory: 1Gi}}}]}`:                   "initContainers[0].resources.requests.memory is more",
	`{volumes: [{name: keys, emptyDir: {}}], container: {volumeMounts: [{name: key, mountPath: /k}]}}`:                      `"key" is not in pod_template.volumes. Did you mean "keys"?`,
	`{containers: [{name: a, image: i, volumeMounts: [{name: workflow-properties, mountPath: /k}]}]}`:                       "",
	`{volumes: [{name: k, emptyDir: {}}], container: {volumeMounts: [{name: k, mountPath: /k}, {name: k, mountPath: /k}]}}`: "volumeMounts[1].mountPath is that of an earlier mount",
	`{volumes: [{name: k, emptyDir: {}}, {name: k, emptyDir: {}}]}`:                                                         `volumes[1].name "k" is taken`,
	`{volumes: [{name: my_keys, emptyDir: {}}]}`:                                                                            "volumes[0].name is not valid",
	`{initContainers: [{name: workflow, image: i}]}`:                                                                        `initContainers[0].name "workflow" is taken`,
	`{containers: [{name: proxy}]}`:                                                                                         "containers[0].image is required",
	`{container: {env: [{name: A, value: a, valueFrom: {secretKeyRef: {name: s, key: k}}}]}}`:                               "env[0] has both value and valueFrom",
	`{container: {env: [{name: A, value: "", valueFrom: {secretKeyRef: {name: s, key: k}}}]}}`:                              "",
	`{container: {ports: [{containerPort: 80800}]}}`:                                                                        "containerPort must be from 1 to 65535",
	`{container: {livenessProbe: {tcpSocket: {port: 8080}}}}`:                                                               "livenessProbe.tcpSocket would stand beside the httpGet",
	`{containers: [{name: a, image: i, livenessProbe: {tcpSocket: {port: 8080}}}]}`:                                         "",
	`{restartPolicy: Never}`:     `restartPolicy must be "Always"`,
	`{activeDeadlineSeconds: 5}`: "activeDeadlineSeconds is not allowed",
	`{replicas: -1}`:             "replicas must not be negative",
	`{dnsPolicy: None}`:          "dnsConfig.nameservers is required",
	`{dnsPolicy: None, dnsConfig: {nameservers: [10.0.0.1]}}`:                                                 "",
	`{nodeSelector: {disk: "very fast"}}`:                                                                     "nodeSelector.disk is not valid",
	`{serviceAccountName: Runner}`:                                                                            "serviceAccountName is not valid",
	`{tolerations: [{key: a, operator: Exists, value: b}]}`:                                                   "tolerations[0].value must be left out",
	`{volumes: "?", container: {volumeMounts: [{name: k, mountPath: /k}]}}`:                                   "",
	`{volumes: [{name: "?"}, {name: "?"}], container: {volumeMounts: [{name: k, mountPath: /k}]}}`:            "",
	`{dnsPolicy: None, dnsConfig: "?", activeDeadlineSeconds: "?", containers: ["?", {name: a, image: "?"}]}`: "",
}

func podTemplate(t *testing.T, text string) kind.Object {
	t.Helper()
	var template kind.Object
	if err := yaml.Unmarshal([]byte(text), &template); err != nil {
		t.Fatal(err)
	}
	return tree.MapLeaves(template, func(leaf any) any {
		if leaf == "?" {
			return tree.Unknown{}
		}
		return leaf
	}).(kind.Object)
}

func TestAPodThatTheServerWouldRefuseIsAnError(t *testing.T) {
	for text, want := range podCases {
		findings := checkPod(kind.Arguments{"pod_template": podTemplate(t, text)})
		if len(findings) != min(len(want), 1) || want != "" && !strings.Contains(findings[0].Summary, want) {
			t.Errorf("%s: got %v, want %q", text, findings, want)
		}
	}
}

func TestTheServerAgreesWithThePodRules(t *testing.T) {
	testcluster.SkipWithoutServer(t)
	deployments := testcluster.Private(t).Dynamic.Resource(readiness.Deployments).Namespace("default")
	for text, want := range podCases {
		pod := podTemplate(t, text)
		if !tree.IsKnown(pod) {
			continue
		}
		// This much of the operator's work bears on the rules.
		container := tree.With(tree.With(tree.At[kind.Object](pod, "container"), "workflow", "name"), "image", "image")
		container = tree.With(container, int64(8080), "livenessProbe", "httpGet", "port")
		pod["containers"] = append(tree.At[[]any](pod, "containers"), container)
		pod["volumes"] = append(tree.At[[]any](pod, "volumes"), kind.Object{"name": "workflow-properties", "emptyDir": kind.Object{}})
		labels := kind.Object{"app": "a"}
		_, err := deployments.Create(t.Context(), &unstructured.Unstructured{Object: kind.Object{
			"apiVersion": "apps/v1", "kind": "Deployment", "metadata": kind.Object{"name": "a"},
			"spec": kind.Object{
				"replicas": pod["replicas"], "selector": kind.Object{"matchLabels": labels},
				"template": kind.Object{"metadata": kind.Object{"labels": labels}, "spec": pod},
			},
		}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if (err != nil) != (want != "") {
			t.Errorf("%s: the server says %v, and we %q", text, err, want)
		}
	}
}

func TestSeveralKeysInPreviewAreWarnedOf(t *testing.T) {
	for _, test := range []struct{ profile, state, want string }{
		{"preview", `type: inject, data: {a: 1}`, ""},
		{"preview", `type: inject, data: {a: 1, b: 2}`, `state "A": data has 2 keys`},
		{"preview", `type: inject, data: {a: [{b: 1, c: 2, d: 3}]}`, `state "A": data has 3 keys`},
		{"preview", `type: operation, actions: [{functionRef: {refName: f, arguments: {a: 1, b: 2}}}]`, "functionRef.arguments has 2 keys"},
		{"dev", `type: inject, data: {a: 1, b: 2}`, ""},
		{"gitops", `type: inject, data: {a: 1, b: 2}`, ""},
	} {
		args := kind.Arguments{"name": "a", "profile": test.profile, "flow": `{start: A, states: [{name: A, end: true, ` + test.state + `}]}`}
		findings := checkRebuilds(args, flowOf(args).document)
		if len(findings) != min(len(test.want), 1) || test.want != "" && !strings.Contains(findings[0].Summary, test.want) {
			t.Errorf("%v: got %v", test, findings)
		}
	}
}
