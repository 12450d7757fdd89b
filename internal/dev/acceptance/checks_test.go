package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func TestTheChecksBlockSilencesAndSharpens(t *testing.T) {
	t.Parallel()
	const flawed = `{ autoRetries = true, states = [{ name = "A", type = "sleep", duration = "P1W", end = true }] }`
	const poison = `{ states = [{ name = "A", type = "inject", data = "text", end = true }] }`
	w := newWorkspace(t, workflowBlock("default", "quiet", flawed, `checks { ignore = ["invalid-duration", "retries-ignored"] }`)+
		workflowBlock("default", "strict", flawed, "checks {\n ignore = [\"invalid-duration\"]\n strict = true\n}")+
		workflowBlock("default", "slip", greeting("hello"), `checks { ignore = ["id-ignord"] }`)+
		workflowBlock("default", "skipped", poison, "skip_validation = true")+`
		data "kubecr_syncer_service_manifest" "this" {
		  checks { ignore = ["missing-target-namespace"] }
		}`)
	findsExactly(t, w.findings(),
		`error: strict: flow autoRetries is ignored by the runtime: a failed action is never retried. [retries-ignored]`,
		`error: slip: checks.ignore[0] "id-ignord" is not a finding that can be ignored in a SonataFlow. Did you mean "id-ignored"?`,
		`error: skipped: flow states[0], state "A": the state cannot be decoded or encoded by the operator. [operator-cannot-read]`,
	)
}

func TestAGitOpsFlowKeepsWhatTheObjectCannotHold(t *testing.T) {
	t.Parallel()
	const flow = `start: Call
constants: {limit: 100}
extensions: [{extensionid: workflow-uri-definitions, definitions: {bank: specs/bank.yaml}}]
functions: [{name: charge, operation: "bank#charge"}]
states:
  - name: Call
    type: operation
    actions:
      - functionRef: {refName: charge, arguments: "{limit: $CONST.limit}"}
    end: "true"
`
	namespace := shared.Namespace(t)
	config := func(body string) string {
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "orders", `file("flow.yaml")`, body)
	}
	const gitops = `pod_template = { container = { image = "v1" } }`
	orders, w := objectIn(t, shared, sonataflow.Kind, namespace, "orders"), newWorkspace(t, config(gitops))
	w.write("flow.yaml", flow)
	lacks(t, w.apply(), "Warning")
	const stored = `[{"name": "Call", "type": "operation", "actions": [{"functionRef": {"refName": "charge"}}], "end": true}]`
	equalJSON(t, orders.get("spec", "flow", "states"), stored)
	w.plansNothing()

	t.Log("a value that stops the operator is drift, even if the file has it too")
	orders.patch("kubectl-edit", `{"spec": {"flow": {"states": [{"name": "Call", "type": "operation", "actions": [{"functionRef": {"refName": "charge"}}], "end": "true"}]}}}`)
	w.apply()
	equalJSON(t, orders.get("spec", "flow", "states"), stored)

	t.Log("an edit of what is left out needs a new image too")
	w.write("flow.yaml", strings.Replace(flow, "100", "200", 1))
	contains(t, w.apply(), "[image-unchanged]")
	w.plansNothing()

	t.Log("ignore_changes does not carry it into a profile that would send it")
	w.write("other.yaml", "states: [{name: A, type: inject, data: {}, end: true}]")
	w.configure(strings.Replace(config("lifecycle { ignore_changes = [flow] }"), "flow.yaml", "other.yaml", 1))
	contains(t, w.fails("apply", "-auto-approve"), "flow line")
	equalJSON(t, orders.get("spec", "flow", "states"), stored)

	t.Log("an import plans nothing with the whole file")
	imported := newWorkspace(t, config(gitops)+importBlockFor(sonataflow.Kind, "orders", namespace+"/orders"))
	imported.write("flow.yaml", flow)
	contains(t, imported.apply(), "1 imported, 0 added, 0 changed")
	imported.plansNothing()
}

const tektonConfigCRD = `{
  "metadata": {"name": "tektonconfigs.operator.tekton.dev"},
  "spec": {
    "group": "operator.tekton.dev", "scope": "Cluster", "names": {"plural": "tektonconfigs", "kind": "TektonConfig"},
    "versions": [{"name": "v1alpha1", "served": true, "storage": true,
      "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]
  }
}`

func TestAPlanWarnsThatTektonConfigWouldDeleteASyncerService(t *testing.T) {
	t.Parallel()
	c := testcluster.Private(t, append(definition.Definitions(definition.Newest), []byte(tektonConfigCRD))...)
	w := newWorkspace(t, providerBlock(c.Kubeconfig)+`resource "kubecr_syncer_service" "this" { target_namespace = "pipelines" }`)
	const config = "{apiVersion: operator.tekton.dev/v1alpha1, kind: TektonConfig, metadata: {name: config}, spec: {scheduler: {multi-cluster-role: %s}}}"
	lacks(t, w.plansChanges(), "Warning")
	kubectlOn(t, c, "---\n"+fmt.Sprintf(config, "Spoke"), "apply")
	contains(t, w.plansChanges(), "TektonConfig will delete this SyncerService")
	kubectlOn(t, c, "---\n"+fmt.Sprintf(config, "Hub"), "apply")
	lacks(t, w.plansChanges(), "Warning")
}
