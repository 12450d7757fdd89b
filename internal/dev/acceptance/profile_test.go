package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
)

func TestAProfileSharesItsStatus(t *testing.T) {
	t.Parallel()
	sharesStatus(t, shared)
}

func sharesStatus(t *testing.T, c *testcluster.Cluster) {
	const longAgo = "2020-01-01T00:00:00Z"
	namespace := c.Namespace(t)
	eu1 := objectIn(t, c, clusterprofile.Kind, namespace, "eu1")
	config := func(region, status, message string) string {
		return providerBlock(c.Kubeconfig) + profileBlock(namespace, "eu1", fmt.Sprintf(`
			kubernetes_version = "1.34.3"
			properties         = { region = %q }
			condition {
			  type    = "Healthy"
			  status  = %q
			  message = %q
			}`, region, status, message))
	}
	status := func(region, healthy, message string) string {
		return fmt.Sprintf(`
version: {kubernetes: 1.34.3}
properties: [{name: load, value: low}, {name: region, value: %[1]s}]
conditions:
- {type: Joined, status: "True", reason: Agent, message: "", lastTransitionTime: %[4]q}
- {type: Healthy, status: %[2]q, reason: Configured, message: %[3]q, lastTransitionTime: %[4]q}`, region, healthy, message, longAgo)
	}
	agentWrites := func(status string) {
		eu1.patch("agent", toJSON(t, map[string]any{"status": fromYAML(t, status)}), "status")
	}

	w := newWorkspace(t, config("eu", "True", ""))
	w.apply()
	agentWrites(status("eu", "True", ""))
	w.plansNothing()

	w.configure(config("us", "True", "fine"))
	w.apply()
	hasAttributes(t, eu1.get("status"), status("us", "True", "fine"))

	// A change of status, here a reverted one, is all that moves the time.
	agentWrites(status("mars", "False", "fine"))
	contains(t, w.apply(), `"region" = "mars" -> "us"`, `status = "False" -> "True"`)
	moved := cluster.ConditionOf(eu1.read(), "Healthy").Time
	if moved == longAgo {
		t.Error("lastTransitionTime did not move with the status")
	}
	want := status("us", "True", "fine")
	hasAttributes(t, eu1.get("status"), strings.TrimSuffix(want, longAgo+`"}`)+moved+`"}`)

	w.configure(providerBlock(c.Kubeconfig) + profileBlock(namespace, "eu1", ""))
	w.apply()
	equalJSON(t, eu1.get("status"), `{"properties": [{"name": "load", "value": "low"}],
		"conditions": [{"type": "Joined", "status": "True", "reason": "Agent", "message": "", "lastTransitionTime": "`+longAgo+`"}]}`)
}

func TestAccessProvidersAreSharedAndANewManagerReplaces(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	eu1 := objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")
	const (
		ours   = `{"name": "eks", "cluster": {"server": "https://eu1", "extensions": [{"name": "exec", "extension": {"id": 9007199254740993, "none": null, "whole": 1}}]}}`
		theirs = `{"name": "proxy", "cluster": {"server": "https://proxy"}}`
	)
	config := providerBlock(shared.Kubeconfig) + profileBlock(namespace, "eu1", `
		access_provider {
		  name       = "eks"
		  server     = "https://eu1"
		  extensions = { exec = "{\"id\": 9007199254740993, \"none\": null, \"whole\": 1.0}" }
		}`)
	w := newWorkspace(t, config)
	w.apply()
	uid := eu1.get("metadata", "uid")

	weakened := strings.Replace(ours, `"server"`, `"insecure-skip-tls-verify": true, "server"`, 1)
	eu1.patch("agent", `{"status": {"accessProviders": [`+theirs+`,`+weakened+`]}}`, "status")
	eu1.patch("kubectl-label", `{"metadata": {"labels": {"x-k8s.io/cluster-manager": null}}}`)
	contains(t, w.apply(), "- insecure_skip_tls_verify = true -> null")
	equalJSON(t, eu1.get("status", "accessProviders"), `[`+theirs+`,`+ours+`]`)
	equalJSON(t, eu1.get("metadata", "labels"), `{"x-k8s.io/cluster-manager": "terraform"}`)
	w.plansNothing()

	w.configure(strings.Replace(config, `"terraform"`, `"fleet"`, 1))
	output := w.must("apply", "-auto-approve", "-refresh=false")
	contains(t, output, `"terraform" -> "fleet" # forces replacement`)
	lacks(t, output, "Warning")
	equalJSON(t, eu1.get("metadata", "labels"), `{"x-k8s.io/cluster-manager": "fleet"}`)
	equalJSON(t, eu1.get("status", "accessProviders"), `[`+ours+`]`)
	if eu1.get("metadata", "uid") == uid {
		t.Error("the profile was not replaced")
	}
}
