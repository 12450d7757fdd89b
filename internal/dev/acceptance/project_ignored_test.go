package acceptance

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestAnIgnoredSecretIsNotWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { "stock.token" = "first" }` + "\nlifecycle { ignore_changes = [secrets_wo] }")
	defer p.projectStaysUnwritten("orders")()
	w.replaceIn("main.tf", `"first"`, `"second"`)
	contains(t, w.fails("apply", "-auto-approve"), "secrets_wo cannot be in ignore_changes", "secrets_wo_version = 1")
}

func TestAProjectsIgnoredChangesAreNotWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`properties = { x = "first" }` + "\nlifecycle { ignore_changes = [flow, properties] }")
	w.replaceIn("main.tf", `"first"`, `"second"`)
	w.replaceIn("orders/orders.sw.yaml", "accepted", "reserved")
	w.plansNothing()

	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.apply()
	contains(t, tree.At[string](p.configMap(specsMap).get("data", "stock.yaml")), "Held")
	contains(t, toJSON(t, p.configMap("orders-props").get("data")), "x=first")
	contains(t, toJSON(t, p.workflow("orders").get("spec", "flow")), "accepted")
	w.plansNothing()
}

func TestIgnoringAllChangesHoldsBackTheWholeProject(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { extra = "first" }` + "\nlifecycle { ignore_changes = all }")
	unwritten := p.projectStaysUnwritten("orders")
	w.plansNothing()
	w.replaceIn("main.tf", `"first"`, `"second"`)
	w.replaceIn("orders/orders.sw.yaml", "accepted", "reserved")
	w.replaceIn("orders/specs/stock.yaml", "Reserved", "Held")
	w.replaceIn("orders/application.properties", "//stock", "//store")
	w.replaceIn("orders/secret.properties", fileSecret, "rotated")
	w.plansNothing()
	w.apply()
	unwritten()

	t.Log("a replacement takes the project as it is now")
	w.must("apply", "-auto-approve", "-replace=kubecr_sonataflow.orders")
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	equalJSON(t, p.secretValues("orders-secrets"), `{"extra": "second", "stock.token": "rotated"}`)
	w.plansNothing()

	t.Log("and so does an update, once changes count again")
	w.replaceIn("orders/specs/stock.yaml", "Held", "Kept")
	w.replaceIn("main.tf", "ignore_changes = all", "")
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)
}
