package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// contender is one provider's way to manage a workload.
type contender struct {
	name     string
	provider string
	source   string // empty for this provider, whose source is a flag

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
	resource: func(w workload, input string) string {
		return resourceBlock(w.kind.resourceType, w.objects, w.kind.arguments(w, `"`+w.kind.name("${count.index}")+`"`, input))
	},
	input: func(w workload, object manifest) any { return w.kind.input(object) },
}

// newerPeer is the binary that -newer-peer names.
var newerPeer = &contender{name: "kubectl_newer", provider: "kubectl", source: "newer/kubectl", resource: kubectlManifest, input: wholeManifest}

var contenders = []*contender{
	kubecr,
	{name: "kubectl_manifest", provider: "kubectl", source: "alekc/kubectl", resource: kubectlManifest, input: wholeManifest},
	newerPeer,
	{
		name:     "kubernetes_manifest",
		provider: "kubernetes",
		source:   "hashicorp/kubernetes",
		resource: func(w workload, input string) string {
			return resourceBlock("kubernetes_manifest", w.objects, "manifest = yamldecode("+input+")")
		},
		input: wholeManifest,
		slow:  true,
		lossy: true,
	},
}

func kubectlManifest(w workload, input string) string {
	return resourceBlock("kubectl_manifest", w.objects, "yaml_body = "+input+"\nserver_side_apply = true\nwait_for_rollout = false")
}

// installNewerPeer makes a filesystem mirror of dir, for both CLIs.
func installNewerPeer(binary, dir string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	if _, err := exec.LookPath(binary); err != nil {
		return err
	}
	for _, registry := range []string{"registry.terraform.io", "registry.opentofu.org"} {
		folder := filepath.Join(dir, registry, newerPeer.source, "1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.Symlink(binary, filepath.Join(folder, "terraform-provider-kubectl"))); err != nil {
			return err
		}
	}
	return nil
}

func wholeManifest(_ workload, object manifest) any {
	return object
}

func resourceBlock(resourceType string, count int, arguments string) string {
	return fmt.Sprintf("resource %q \"bench\" {\ncount = %d\n%s\n}\n", resourceType, count, arguments)
}

func (c *contender) providerConfig(ownSource, kubeconfig string, waits bool) string {
	settings := ""
	if c == kubecr {
		settings = fmt.Sprint("wait_for_ready = ", waits)
	}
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
`, c.provider, cmp.Or(c.source, ownSource), kubeconfig, settings)
}
