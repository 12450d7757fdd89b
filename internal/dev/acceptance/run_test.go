package acceptance

import (
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const approvalFlow = `
locals {
  flow = <<-YAML
    id: approval
    start: Reserve
    functions: [{name: reserve, operation: "specs/stock.yaml#reserve"}]
    events: [{name: approved, type: order.approved, source: sales}]
    states:
      - name: Reserve
        type: callback
        action: {functionRef: {refName: reserve, arguments: {total: .total, token: $SECRET.token, home: "$${ env.HOME }"}}}
        eventRef: approved
        end: true
  YAML
}
`

func TestTheRunFunctionReturnsValuesThatHCLCanCompare(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, approvalFlow+`
locals {
  scenario = {
    input      = { total = 9007199254740993, rate = 0.1, note = null, tags = toset(["a"]), empty = {} }
    functions  = { reserve = [{ result = { held = [true, null] } }] }
    events     = [{ type = "order.approved", data = { by = "sales" } }]
    properties = { token = "test" }
    subflows   = null
  }
  run = provider::kubecr::workflow_run(local.flow, local.scenario)
}
resource "terraform_data" "later" { input = 5 }
output "run" { value = local.run }
output "equal" {
  value = [
    local.run.path == ["Reserve"], local.run.error == null, local.run.output.rate == 0.1, local.run.output.total == 9007199254740993,
    local.run == provider::kubecr::workflow_run(yamldecode(local.flow), local.scenario),
  ]
}
output "later" { value = provider::kubecr::workflow_run(local.flow, merge(local.scenario, { input = { total = terraform_data.later.output } })).output.total }
output "waiting" { value = provider::kubecr::workflow_run(local.flow, merge(local.scenario, { events = [] })).status }
output "failed" { value = provider::kubecr::workflow_run(local.flow, { functions = { reserve = [{ error = 503 }] } }).error }
`+exampleText(t, "functions/workflow_run/function.tf"))
	outputs := w.appliedOutputs()
	equalJSON(t, tree.Get(outputs, "run", "output"),
		`{"total": 9007199254740993, "rate": 0.1, "note": null, "tags": ["a"], "empty": {}, "held": [true, null], "by": "sales"}`)
	equalJSON(t, []any{outputs["equal"], outputs["later"], outputs["waiting"], outputs["greeting"]},
		`[[true, true, true, true, true], 5, "waiting", {"greeting": "Hello, Ada"}]`)
	contains(t, tree.At[string](outputs, "failed"), `state "Reserve"`, "503")
	contains(t, toJSON(t, tree.Get(outputs, "run", "calls")), `"token":"test"`)
	lacks(t, toJSON(t, tree.Get(outputs, "run", "calls")), `"home":"/`)
	w.plansNothing()
}

func TestTheRunFunctionSaysWhatToAdd(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, approvalFlow+`
output "outcome" { value = provider::kubecr::workflow_run(local.flow, { properties = { token = "hunter2" } }) }
output "misspelt" { value = provider::kubecr::workflow_run(local.flow, { inptu = {}, functions = { reserv = [] } }) }
output "name" { value = provider::kubecr::workflow_run("orders.sw.yaml", {}) }
output "endless" {
  value = provider::kubecr::workflow_run({ states = [{ name = "Again", type = "inject", data = {}, stateDataFilter = { output = "until(false; .)" }, end = true }] }, {})
}
`)
	contains(t, w.fails("plan"), `state "Reserve": calls "reserve", which has no outcome`, `Did you mean "input"?`, `Did you mean "reserve"?`,
		"flow is a line of text", `state "Again": an expression does not end`)
}

func TestASensitiveScenarioGivesASensitiveRun(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, approvalFlow+`
variable "token" { sensitive = true }
locals {
  run = provider::kubecr::workflow_run(local.flow, { functions = { reserve = [{}] }, properties = { token = var.token } })
}
resource "terraform_data" "calls" { input = local.run.calls }
output "is_sensitive" { value = issensitive(local.run) }
`)
	w.env = append(w.env, "TF_VAR_token=hunter2")
	plan := w.must("plan")
	contains(t, plan, "is_sensitive = true", "(sensitive value)")
	lacks(t, plan, "hunter2")
}

func TestTheExamplesWorkflowTestsPassAndCanFail(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "workflow-project")
	contains(t, w.must("test"), "4 passed, 0 failed")

	flow := exampleText(t, "workflow-project/shipping/shipping.sw.yaml")
	w.write("shipping/shipping.sw.yaml", strings.Replace(flow, "${ .trackingNumber }", "${ .tracking }", 1))
	contains(t, w.fails("test"), "3 passed, 1 failed", "the booking must be cancelled")
}
