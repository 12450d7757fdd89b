package acceptance

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestTheDiagramFunctionDrawsAWorkflow(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, `
locals {
  flow = { states = [
    { name = "Decide", type = "switch", dataConditions = [{ condition = "$${ .large }", transition = "Say \"no\"" }], defaultCondition = { end = true } },
    { name = "Say \"no\"", type = "inject", data = { reason = null }, end = true },
  ] }
}
resource "terraform_data" "later" { input = "Greet" }
output "object" { value = provider::kubecr::workflow_diagram(local.flow) }
output "yaml" { value = provider::kubecr::workflow_diagram(yamlencode(local.flow)) }
output "json" { value = provider::kubecr::workflow_diagram(jsonencode(local.flow)) }
output "later" { value = provider::kubecr::workflow_diagram({ states = [{ name = terraform_data.later.output, type = "inject", end = true }] }) }
`)
	diagrams := w.appliedOutputs()
	diagram := tree.At[string](diagrams, "object")
	contains(t, diagram, "flowchart TD\n", `s1{"Decide`, "start --> s1", ".large", "s2 --> finish")
	lacks(t, diagram, `"no"`)
	equalJSON(t, []any{diagrams["yaml"], diagrams["json"]}, toJSON(t, []string{diagram, diagram}))
	contains(t, tree.At[string](diagrams, "later"), `s1["Greet`)

	w.configure(`
output "name" { value = provider::kubecr::workflow_diagram("orders.sw.yaml") }
output "broken" { value = provider::kubecr::workflow_diagram("states:\n- [") }
`)
	contains(t, w.fails("plan"), "flow is a line of text, not a workflow", `file("orders.sw.yaml")`, "not valid YAML")
}
