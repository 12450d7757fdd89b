package acceptance

import (
	"strings"
	"testing"
)

func TestValidateNamesASlipInAWorkflowFile(t *testing.T) {
	t.Parallel()
	const clean = `description: Takes orders
states:
  - name: Check
    type: switch
    dataConditions:
      - condition: .paid
        end: true
    defaultCondition: {end: true}
`
	w := newWorkspace(t, workflowBlock("shop", "open", `file("open.yaml")`, "")+workflowBlock("shop", "negated", `file("negated.yaml")`, ""))
	w.write("open.yaml", strings.Replace(clean, "Takes", `"Takes`, 1))
	w.write("negated.yaml", strings.Replace(clean, ".paid", "! .paid", 1))
	contains(t, w.fails("validate"), "line 1: not valid YAML: a quote that opens here is not closed", "line 6: a value that starts with ! is a YAML tag")
}
