package acceptance

import (
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// findings expects validate to fail, and returns each diagnostic as "severity: summary".
func (w *workspace) findings() []string {
	w.t.Helper()
	_, raw := w.expect(1, "validate", "-json")
	var lines []string
	for _, diagnostic := range tree.At[[]any](fromYAML(w.t, string(raw)), "diagnostics") {
		lines = append(lines, tree.At[string](diagnostic, "severity")+": "+tree.At[string](diagnostic, "summary"))
	}
	return lines
}

// findsExactly fails the test unless each finding begins as one of want does, and the other way round.
func findsExactly(t *testing.T, found []string, want ...string) {
	t.Helper()
	for _, beginning := range want {
		if i := slices.IndexFunc(found, func(line string) bool { return strings.HasPrefix(line, beginning) }); i >= 0 {
			found = slices.Delete(found, i, i+1)
		} else {
			t.Errorf("not found: %s", beginning)
		}
	}
	for _, line := range found {
		t.Errorf("unexpected: %s", line)
	}
}

func TestValidateChecksObjectsWithNoCluster(t *testing.T) {
	t.Parallel()
	hello := greeting("hello")
	w := newWorkspace(t, workflowBlock("default", "pods", hello, `
		pod_template = {
		  replcas         = 2
		  deploymentModel = "knativ"
		  hostNetwork     = "yes"
		  container       = { env = [{ value = "b" }], resources = { limits = { memory = "1GB" } } }
		}`)+
		workflowBlock("default", "blocks", hello, `
		profile = "gitop"
		id      = "default/blocks"
		persistence {
		  postgresql {
		    jdbc_url = "jdbc:postgresql://db"
		    service_ref { name = "db" }
		  }
		}
		timeouts { create = "soon" }`)+
		workflowBlock("Shop", "meta", hello, `
		labels      = { "a b" = "c", team = "not valid" }
		annotations = { "/x" = "y" }`)+
		workflowBlock("default", "newer", hello, "skip_validation = true\npod_template = { novelty = true }")+
		profileBlock("default", "EU_1", `
		labels = { "x-k8s.io/cluster-manager" = "other" }
		condition {
		  type   = "Healthy"
		  status = "true"
		  reason = "all well"
		}`)+`
		resource "kubecr_syncer_service" "this" {
		  name = "syncer"
		  options {
		    deployments                = { a = { spec = { template = { spec = { containers = [{ name = "a", imagee = "b" }] } } } } }
		    config_maps                = { b = { data = { c = 1 } } }
		    horizontal_pod_autoscalers = { c = { spec = { targetCPUUtilizationPercentage = 80 } } }
		    stateful_sets              = { d = { replicas = 2 } }
		    webhook_configuration_option {
		      name           = "e"
		      failure_policy = "ignore"
		    }
		  }
		  network_policy {
		    policies = { f = { ingres = [] } }
		  }
		}`)
	findsExactly(t, w.findings(),
		`error: pods: pod_template.replcas is not a known field. Did you mean "replicas"?`,
		`error: pods: pod_template.deploymentModel must be one of kubernetes, knative. Did you mean "knative"?`,
		`error: pods: pod_template.hostNetwork must be a boolean, not a string`,
		`error: pods: pod_template.container.env[0].name is required`,
		`error: pods: pod_template.container.resources.limits.memory is not a quantity`,
		`error: blocks: profile must be one of dev, preview, gitops. Did you mean "gitops"?`,
		`error: blocks: persistence.postgresql takes only one of jdbc_url, service_ref`,
		`error: blocks: persistence.postgresql.secret_ref is required`,
		`error: blocks: id is computed and cannot be set`,
		`error: blocks: timeouts.create must be a positive duration`,
		`error: meta: namespace is not valid`,
		`error: meta: labels["a b"] is not a valid key`,
		`error: meta: labels.team is not valid`,
		`error: meta: annotations["/x"] is not a valid key`,
		`error: EU_1: name is not valid`,
		`error: EU_1: labels["x-k8s.io/cluster-manager"] must equal cluster_manager`,
		`error: EU_1: condition[0].status must be one of True, False, Unknown. Did you mean "True"?`,
		`error: EU_1: condition[0].reason must match`,
		`error: syncer: name must be "syncer-service"`,
		`error: syncer: target_namespace is required`,
		`warning: syncer: options are emptied by TektonConfig`,
		`error: syncer: options.deployments.a.spec.template.spec.containers[0].imagee is not a known field. Did you mean "image"?`,
		`error: syncer: options.config_maps.b.data.c must be a string`,
		`error: syncer: options.horizontal_pod_autoscalers.c.spec.targetCPUUtilizationPercentage is not a known field`,
		`error: syncer: options.stateful_sets.d.replicas is not a known field`,
		`error: syncer: options.webhook_configuration_option[0].failure_policy must be one of Ignore, Fail. Did you mean "Ignore"?`,
		`error: syncer: network_policy.policies.f.ingres is not a known field. Did you mean "ingress"?`,
	)
}

const mistakenWorkflow = `start: Pay
functions:
  - {name: charge, type: expression, operation: .total}
states:
  - name: Pay
    type: operation
    actions:
      - functionRef: chrage
      - sleep: {before: 5s}
        functionRef: charge
    transition: Shipp
  - name: Ship
    type: inject
    data: {shipped: true}
    stateDataFilter: {output: "${ .a | }"}
    end: true
`

func TestValidateChecksWorkflows(t *testing.T) {
	t.Parallel()
	const unknown = "variable \"next\" { type = string }\n"
	w := newWorkspace(t, unknown+workflowBlock("default", "orders", `file("orders.sw.yaml")`, "")+
		workflowBlock("default", "clean", greeting("hello"), "")+
		workflowBlock("default", "unknown", "var.next", "pod_template = { hostname = var.next }")+
		workflowBlock("default", "manifest", `yamlencode({ apiVersion = "v1", kind = "SonataFlow" })`, "")+
		workflowBlock("default", "partly", `{ start = "Pay", states = [
			{ name = "Pay", type = "inject", data = { a = 1 }, transition = var.next },
			{ name = "Ship", type = "sleep", duration = "1 day", end = true },
		] }`, ""))
	w.write("orders.sw.yaml", mistakenWorkflow)
	findsExactly(t, w.findings(),
		`error: orders: flow line 8, state "Pay": actions[0].functionRef "chrage" is not a function. Did you mean "charge"?`,
		`error: orders: flow line 9, state "Pay": actions[1].sleep.before "5s" is not a duration`,
		`error: orders: flow line 11, state "Pay": transition "Shipp" is not a state. Did you mean "Ship"?`,
		`error: orders: flow line 15, state "Ship": stateDataFilter.output`,
		`error: manifest: flow is a whole Kubernetes manifest`,
		`error: partly: flow states[1].duration, state "Ship": duration "1 day" is not a duration`,
	)

	t.Run("the CLI folds no warning into another", func(t *testing.T) {
		const literal = `{ states = [{ name = "A", type = "inject", data = { a = "$${ .a }", b = "$${ .b }" }, end = true }] }`
		w.configure(workflowBlock("default", "one", literal, "") + workflowBlock("default", "two", literal, ""))
		output := w.must("validate")
		if got := strings.Count(output, "[inject-is-literal]"); got != 4 {
			t.Errorf("got %d warnings, want 4:\n%s", got, output)
		}
	})
}
