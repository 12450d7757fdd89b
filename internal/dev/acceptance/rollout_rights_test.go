package acceptance

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
)

// actWithout makes the provider a user of the documented Role, less some rights.
func (o *operated) actWithout(withheld func(resource, verb string) bool) {
	var rules []rbacv1.PolicyRule
	for _, rule := range documentedRules(o.t, "kubecr-apply") {
		if rule.Verbs = slices.DeleteFunc(rule.Verbs, func(verb string) bool { return withheld(rule.Resources[0], verb) }); len(rule.Verbs) > 0 {
			rules = append(rules, rule)
		}
	}
	o.actAs(o.cluster.User(o.t, o.namespace, rules...).Token(o.t))
}

func TestLiveWithoutTheRightToPushOnceThePrintedCommandsAreRun(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.actWithout(func(resource, verb string) bool {
		return resource != "sonataflows" && (verb == "patch" || verb == "delete")
	})
	flow, version, pod, profile := o.add("flow", "preview"), o.add("version", "preview"), o.add("pod", "gitops"), o.add("profile", "gitops")
	pod.disk = "ssd"
	lacks(t, o.goesLive(), "Warning")

	flow.message, version.version, pod.disk, profile.profile = "second", "2.0", "", "preview"
	o.save()
	var outputs []string
	commands := regexp.MustCompile(`(?m)^\s*(kubectl -n .*)$`)
	for range 5 {
		r := o.start("apply", "-auto-approve")
		output, code := r.wait()
		if outputs = append(outputs, output); code == 0 {
			break
		}
		for _, command := range commands.FindAllStringSubmatch(r.output.String(), -1) {
			shell := exec.CommandContext(t.Context(), "sh", "-c", command[1])
			shell.Env = append(os.Environ(), "KUBECONFIG="+o.cluster.Kubeconfig, "HOME="+o.dir)
			if output, err := shell.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", command[1], err, output)
			}
		}
	}
	contains(t, strings.Join(outputs, " "), "Apply complete",
		"/flow: the SonataFlow does not run: the operator does not restart the pods by itself, and the provider may not: it needs patch on deployments.apps",
		"/version: the SonataFlow does not run: the operator does not build this version by itself", "it needs patch on sonataflowbuilds.sonataflow.org",
		"/pod: the SonataFlow does not run: the operator does not remove a field from the pods by itself",
		"it needs patch on sonataflows.sonataflow.org/status")
	o.runs("flow", "version", "pod", "profile")
}

func TestLiveInDevWithoutTheRightToClearConditions(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.actWithout(func(resource, _ string) bool { return resource == "sonataflows/status" })
	flow, pod := o.add("flow", "dev"), o.add("pod", "dev")
	flow.message, pod.variable = kubelet.Crash, kubelet.Crash
	o.applyFails()
	o.must("untaint", "kubecr_sonataflow.flow")
	o.must("untaint", "kubecr_sonataflow.pod")
	flow.message, pod.variable = "second", ""
	o.goesLive()
}

func TestLiveIsTakenOnTrustWithoutTheRightToLook(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	o.actAs(o.userWith("kubecr-minimal").Token(t))
	orders := o.add("orders", "preview")
	contains(t, o.goesLive(), "/orders: the operator's word was taken that this version runs",
		"grant get on deployments.apps and get on sonataflowbuilds.sonataflow.org")
	orders.message = "second"
	o.save()
	contains(t, o.apply(), "/orders: the operator does not restart the pods for this change", "rollout restart deployment orders")

	t.Log("the push is still owed when the rights arrive")
	o.actAs(o.userWith("kubecr-apply").Token(t))
	orders.variable = "set"
	lacks(t, o.goesLive(), "Warning")
}
