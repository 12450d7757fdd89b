# The pinned tools. Each lives in a folder named for its version, so a changed pin is fetched anew.
# A target lists the tools that it needs as prerequisites, and finds them on PATH.
terraform     := .tools/terraform@1.15.5
tofu          := .tools/tofu@1.11.5
golangci-lint := .tools/golangci-lint@2.12.2
actionlint    := .tools/actionlint@1.7.12
goreleaser    := .tools/goreleaser@2.11.2
tfplugindocs  := .tools/tfplugindocs@0.25.0
kind          := .tools/kind@0.33.0
# kube-apiserver, kube-controller-manager and kubectl, etcd, and the envtest bundle that stands in for them without conda-forge.
kubernetes    := .tools/kubernetes@1.34.3+3.4.16+1.34.1
# hashicorp/kubernetes and alekc/kubectl, as a filesystem mirror for both CLIs.
peers         := .tools/peers@3.1.0+2.1.3

registry.terraform := registry.terraform.io
registry.tofu      := registry.opentofu.org

programs := $(terraform) $(tofu) $(golangci-lint) $(actionlint) $(goreleaser) $(tfplugindocs) $(kind) $(kubernetes)

SHELL       := bash
.SHELLFLAGS := -eo pipefail -c
export PATH := $(shell printf '%s/bin:' $(foreach program,$(programs),"$(CURDIR)/$(program)"))$(PATH)

$(programs) $(peers):
	internal/dev/tools/fetch.sh $@

$(peers): | $(terraform)

# Written on each use, because it holds the checkout's absolute path.
peers-config := .tools/peers.tfrc
.PHONY: $(peers-config)
$(peers-config): $(peers)
	@printf 'provider_installation {\n  filesystem_mirror {\n    path = "%s"\n  }\n}\n' "$(CURDIR)/$</mirror" >$@.$$$$ && mv $@.$$$$ $@
