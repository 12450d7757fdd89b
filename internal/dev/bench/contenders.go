package main

import (
	"cmp"
	"fmt"
)

// contender is one provider's way to manage a workload. None of them waits for an operator.
type contender struct {
	name     string
	provider string
	source   string // empty for this provider, whose source is a flag
	settings string // in the provider block, beside config_path

	// resource is the configuration, given an expression for the content of each object's input file.
	resource func(w workload, input string) string
	// input is the content of an object's input file.
	input func(w workload, object manifest) any

	slow  bool // runs only the small cases
	lossy bool // is known to drop parts of a workflow
}

var kubecr = &contender{
	name:     "kubecr",
	provider: "kubecr",
	settings: "wait_for_ready = false",
	resource: func(w workload, input string) string {
		return resourceBlock(w.kind.resourceType, w, w.kind.arguments(w, `"`+w.kind.name("${count.index}")+`"`, input))
	},
	input: func(w workload, object manifest) any { return w.kind.input(object) },
}

var contenders = []*contender{
	kubecr,
	{
		name:     "kubectl_manifest",
		provider: "kubectl",
		source:   "alekc/kubectl",
		resource: func(w workload, input string) string {
			return resourceBlock("kubectl_manifest", w, "yaml_body = "+input+"\nserver_side_apply = true\nwait_for_rollout = false")
		},
		input: wholeManifest,
	},
	{
		name:     "kubernetes_manifest",
		provider: "kubernetes",
		source:   "hashicorp/kubernetes",
		resource: func(w workload, input string) string {
			return resourceBlock("kubernetes_manifest", w, "manifest = yamldecode("+input+")")
		},
		input: wholeManifest,
		slow:  true,
		lossy: true,
	},
}

func wholeManifest(_ workload, object manifest) any {
	return object
}

func resourceBlock(resourceType string, w workload, arguments string) string {
	return fmt.Sprintf("resource %q \"bench\" {\ncount = %d\n%s\n}\n", resourceType, w.objects, arguments)
}

func (c *contender) providerConfig(ownSource, kubeconfig string) string {
	return fmt.Sprintf(`
terraform {
  required_providers {
    %[1]s = { source = %[2]q }
  }
}
provider %[1]q {
  config_path = %[3]q
  %[4]s
}
`, c.provider, cmp.Or(c.source, ownSource), kubeconfig, c.settings)
}
