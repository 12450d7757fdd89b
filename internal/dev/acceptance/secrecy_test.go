package acceptance

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
)

// indiscreetPolicy makes the server answer writes of objects labelled policy=<action> with
// a message that quotes their secrets.
func (p *proxied) indiscreetPolicy(action admissionv1.ValidationAction) {
	p.t.Helper()
	ctx, admission := p.t.Context(), p.cluster.Typed.AdmissionregistrationV1()
	named := metav1.ObjectMeta{Name: p.namespace + "-" + strings.ToLower(string(action))}
	_, err := admission.ValidatingAdmissionPolicies().Create(ctx, &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"kubernetes.io/metadata.name": p.namespace}},
			ObjectSelector:    &metav1.LabelSelector{MatchLabels: map[string]string{"policy": string(action)}},
			ResourceRules: []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{
				Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
				Rule:       admissionv1.Rule{APIGroups: []string{"*"}, APIVersions: []string{"*"}, Resources: []string{"sonataflows", "clusterprofiles/status"}},
			}}},
		},
		Validations: []admissionv1.Validation{{Expression: "false", MessageExpression: `'I dislike ' + (object.kind == 'SonataFlow'
			? ([object.spec.podTemplate.container.env] + object.spec.podTemplate.?initContainers.orValue([]).map(c, c.env)).map(e, e[0].name + '=' + e[0].value).join(' ')
				+ ' and ' + object.spec.flow.auth[0].properties.token
			: 'the key ' + object.status.accessProviders[0].cluster.extensions[0].extension.key)`}},
	}}, metav1.CreateOptions{})
	noError(p.t, err)
	_, err = admission.ValidatingAdmissionPolicyBindings().Create(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{
		ObjectMeta: named,
		Spec:       admissionv1.ValidatingAdmissionPolicyBindingSpec{PolicyName: named.Name, ValidationActions: []admissionv1.ValidationAction{action}},
	}, metav1.CreateOptions{})
	noError(p.t, err)
}

func TestSecretsStayOutOfLogsAndDiagnostics(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t)
	const secret = "s3cr3t"
	p := newProxied(t, shared)
	config := func(policy, version string) string {
		labels := fmt.Sprintf("labels = { policy = %q }\n", policy)
		return p.provider() + "variable \"secret\" {\n  sensitive = true\n}\n" +
			workflowBlock(p.namespace, "orders", `{
  auth   = [{ name = "api", scheme = "bearer", properties = { token = "${var.secret}-token" } }]
  start  = "Greet"
  states = [{ name = "Greet", type = "inject", data = { message = "body-of-the-object" }, end = true }]
}`, labels+`pod_template = { container = { image = "`+version+`", env = [{ name = "PASSWORD", value = "${var.secret}-\"`+version+`" }] } }`) +
			profileBlock(p.namespace, "eu1", labels+`access_provider {
  name       = "eks"
  server     = "https://`+version+`.example.com"
  extensions = { exec = jsonencode({ key = "${var.secret}-key" }) }
}`)
	}
	w := newWorkspace(t, "")
	log := filepath.Join(t.TempDir(), "log")
	w.env = append(w.env, "TF_VAR_secret="+secret)
	// logged runs a command at a log level, and checks all that it prints and logs.
	logged := func(level string, code int, args ...string) string {
		t.Helper()
		verbose := *w
		verbose.env = slices.Concat(w.env, []string{"TF_LOG=" + level, "TF_LOG_PATH=" + log})
		output, _ := verbose.expect(code, args...)
		text, err := os.ReadFile(log)
		noError(t, err)
		noError(t, os.Remove(log))
		if !strings.Contains(string(text), "["+level+"] provider.terraform-provider-kubecr") {
			t.Errorf("the provider logged nothing at %s", level)
		}
		for line := range strings.Lines(string(text)) {
			// The CLI itself logs each dynamic value that it reads from state, before any provider sees it.
			if !strings.Contains(line, "[DEBUG] UpgradeResourceState: ignoring dynamic block") {
				lacks(t, line, secret, "body-of-the-object", p.Config().BearerToken)
			}
		}
		lacks(t, output, secret)
		return output
	}
	orders := p.workflow("orders")
	p.indiscreetPolicy(admissionv1.Warn)
	p.indiscreetPolicy(admissionv1.Deny)

	w.configure(config("none", "v1"))
	p.script(orders, orders.reporting(isStarting+" connecting with "+secret+"-token"), orders.comesUp)
	logged("TRACE", 0, "apply", "-auto-approve")
	for address, attributes := range w.state() {
		for _, argument := range []string{"flow", "pod_template", "access_provider"} {
			delete(attributes, argument)
		}
		lacks(t, fmt.Sprint(address, attributes), secret, "body-of-the-object")
	}

	// The server learns of policies a moment after it stores them, and of these two in order.
	noError(t, wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := orders.client.Patch(ctx, orders.name, types.MergePatchType, []byte(`{"metadata": {"labels": {"policy": "Deny"}}}`),
			metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
		return err != nil && strings.Contains(err.Error(), secret), nil
	}))
	// Another writer's variable is a secret too.
	orders.patch("injector", `{"spec": {"podTemplate": {"initContainers": [{"name": "theirs", "env": [{"name": "THEIRS", "value": "their-`+secret+`"}]}]}}}`)

	w.configure(config("Warn", "v2"))
	p.script(orders, orders.reporting("Running False DeploymentFailure the Deployment is invalid: bad password "+secret+`-"v2`))
	contains(t, logged("DEBUG", 1, "apply", "-auto-approve"), "the API server warns", "I dislike PASSWORD=(hidden) THEIRS=(hidden) and (hidden)",
		"I dislike the key (hidden)", "the SonataFlow does not run", "is invalid: bad password (hidden)")

	// Terraform marks a sensitive value by its index, which another writer's variable shifts.
	_, err := orders.client.Patch(t.Context(), orders.name, types.JSONPatchType,
		[]byte(`[{"op": "add", "path": "/spec/podTemplate/container/env/0", "value": {"name": "FIRST", "value": "their-first"}}]`), metav1.PatchOptions{})
	noError(t, err)
	w.configure(config("none", "v3"))
	contains(t, logged("DEBUG", 0, "plan"), `message = "the Deployment is invalid: bad password (hidden)"`)

	w.configure(config("Deny", "v3"))
	contains(t, logged("TRACE", 1, "plan"), "cannot update the SonataFlow: the API server refused it", "THEIRS=(hidden) and (hidden)",
		"the operator reports a failure: Running=False (DeploymentFailure): the Deployment is invalid: bad password (hidden)")
}
