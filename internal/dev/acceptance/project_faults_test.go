package acceptance

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestEachRequestOfAProjectSurvivesEachFault(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	var config strings.Builder
	config.WriteString(providerBlock(p.kubeconfig))
	for fault := range transientFaults {
		config.WriteString(projectBlock(p.namespace, fault, "orders", ""))
	}
	w := newWorkspace(t, config.String())
	w.writeProject()
	w.serveProjectsHere()
	w.timing.Attempt = time.Second
	// A list would spare some objects their own read.
	p.Inject(func(r faultproxy.Request) bool { return r.Query.Has("limit") }, faultproxy.Unavailable)
	run := func(calls []string, args ...string) {
		t.Helper()
		tries := map[string]*firstTries{}
		for fault, inject := range transientFaults {
			for _, suffix := range []string{"-props", "-secrets"} {
				name, first := fault+suffix, &firstTries{failed: map[string]bool{}}
				tries[name] = first
				defer p.Inject(func(r faultproxy.Request) bool {
					about, call := callOf(r)
					return about == name && first.pick(r, strings.Fields(call)[0])
				}, inject).Remove()
			}
		}
		lacks(t, w.must(args...), "Error")
		for name, first := range tries {
			if missed := first.missed(calls); len(missed) > 0 {
				t.Errorf("%s met no fault at %q", name, missed)
			}
		}
	}

	run([]string{"POST"}, "apply", "-auto-approve")
	run([]string{"GET"}, "plan", "-detailed-exitcode")
	w.write("orders/application.properties", ordersProject["application.properties"]+"edited=yes\n")
	w.write("orders/secret.properties", "edited=yes\n")
	run([]string{"PATCH"}, "apply", "-auto-approve")
	for fault := range transientFaults {
		contains(t, toJSON(t, p.configMap(fault+"-props").get("data")), "edited=yes")
		equalJSON(t, p.secretValues(fault+"-secrets"), `{"edited": "yes"}`)
	}
	w.plansNothing()
	run([]string{"DELETE"}, "destroy", "-auto-approve", "-refresh=false")
	p.hasCompanions()
}

func TestNoLastingFaultOrphansAPartOfAProject(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	w.serveProjectsHere()
	fails := func(name, call string, fault faultproxy.Fault, args ...string) string {
		t.Helper()
		healthy := *w.timing
		defer func() { *w.timing = healthy }()
		w.timing.Patience = 0
		defer p.breakFrom(name, call, fault).Remove()
		return w.fails(append(args, "-auto-approve")...)
	}

	// A create that fails for sure takes back what it made. One that is in doubt stays in state.
	fails("orders", "POST sonataflows", faultproxy.Throttle(0), "apply")
	p.hasCompanions()
	p.holdsExactly(w, 0)
	contains(t, fails(specsMap, "POST configmaps", faultproxy.LoseResponse, "apply"), "it is kept in state")
	p.hasCompanions(specsMap)
	w.destroy()
	p.hasCompanions()
	fails("orders", "POST sonataflows", faultproxy.Reset, "apply")
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)

	// An update that reaches the files and not the workflow is rolled back whole.
	w.replaceIn("orders/orders.sw.yaml", "schemas/order.json", "trial/order.json")
	w.write("orders/trial/order.json", "{}")
	w.write("orders/specs/trial.yaml", "openapi: 3.0.3\n")
	w.write("orders/secret.properties", "trial=yes\n")
	fails("orders", "PATCH sonataflows", faultproxy.Throttle(0), "apply")
	w.writeProject()
	w.remove("orders/specs/trial.yaml")
	w.apply()
	p.hasCompanions(ordersCompanions...)
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	equalJSON(t, p.secretValues("orders-secrets"), `{"stock.token": "`+fileSecret+`"}`)

	// So is a ConfigMap deleted in the end that the workflow has stopped using.
	w.replaceIn("orders/orders.sw.yaml", "      - subFlowRef: packing\n", "")
	w.remove("orders/subflows/packing.sw.yaml")
	contains(t, fails(subflowsMap, "DELETE configmaps", faultproxy.Reset, "apply"), "cannot delete the ConfigMap "+subflowsMap)
	contains(t, w.apply(), `"`+subflowsMap+`" = "(to be deleted)"`)
	w.plansNothing()

	fails("orders-secrets", "DELETE secrets", faultproxy.Unavailable, "destroy")
	p.hasCompanions("orders-secrets")
	w.destroy()
	p.hasCompanions()
}

func TestAProjectRecoversFromAnInterruptAndAKill(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	p.signalAt(w, os.Interrupt, "apply", heldCall{specsMap, "POST configmaps", true})
	w.destroy()
	p.hasCompanions()

	w.serveProjectsHere() // A provider of its own would outlive the CLI.
	p.signalAt(w, os.Kill, "apply", heldCall{"orders", "POST sonataflows", false})
	p.followAdvice(w.fails("apply", "-auto-approve"))
	w.apply()

	// The Secret is written, and the workflow does not show it yet, so its pods would keep the old value.
	orders := p.workflow("orders")
	annotations := orders.get("metadata", "annotations")
	w.write("orders/secret.properties", "stock.token=rotated\n")
	w.write("orders/specs/trial.yaml", "openapi: 3.0.3\n")
	p.signalAt(w, os.Kill, "apply", heldCall{"orders", "PATCH sonataflows", false})
	w.remove("orders/specs/trial.yaml")
	w.apply()
	p.holdsProject(w, "orders", "orders", ordersFiles...)
	for _, name := range []string{"terraform-provider-kubecr/secrets", "terraform-provider-kubecr/files"} {
		if orders.get("metadata", "annotations", name) == tree.Get(annotations, name) {
			t.Errorf("%s has not changed", name)
		}
	}
	w.plansNothing()
}
