include internal/dev/tools/tools.mk

BINARY    := terraform-provider-kubecr
VERSION   := 0.1.0
NAMESPACE  = $(shell sed -n 's|^const address = ".*/\(.*\)/kubecr"|\1|p' main.go)
PLUGINS   := $(HOME)/.terraform.d/plugins
CLI       := terraform
RUN       := .

$(if $(registry.$(CLI)),,$(error CLI must be terraform or tofu))

# No target may reach the cluster that your shell points at.
unexport $(filter KUBE_% KUBERNETES_%,$(.VARIABLES))
export KUBECONFIG := /dev/null
export CHECKPOINT_DISABLE := 1

.DEFAULT_GOAL := build
.PHONY: build install generate docs lint test test-unit testacc test-load testacc-kind demo sandbox bench snapshot release

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o $(BINARY) .

# Both CLIs search PLUGINS, each under the name of its own registry.
install: build
	for registry in registry.terraform.io registry.opentofu.org; do \
	  dir="$(PLUGINS)/$$registry/$(NAMESPACE)/kubecr/$(VERSION)/$$(go env GOOS)_$$(go env GOARCH)"; \
	  mkdir -p "$$dir" && install $(BINARY) "$$dir/$(BINARY)_v$(VERSION)"; \
	done

generate:
	go generate ./...

# The examples and pages take the registry namespace from main.go.
docs: $(terraform) $(tfplugindocs)
	git grep -lE 'source += "[a-z0-9-]+/kubecr"' -- README.md examples templates | \
	  xargs perl -pi -e 's|(source += ")[a-z0-9-]+(/kubecr")|$${1}$(NAMESPACE)$$2|'
	tfplugindocs generate --provider-name kubecr
	tfplugindocs validate --provider-name kubecr

# A cache shared between checkouts names the files of whichever was linted first.
# Once that one is gone, its //nolint comments cannot be read, and lint fails here.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
lint: $(golangci-lint) $(actionlint) $(terraform)
	golangci-lint run
	go vet ./...
	terraform fmt -check -diff -recursive examples
	actionlint

test: test-unit
	$(MAKE) testacc CLI=terraform
	$(MAKE) testacc CLI=tofu

test-unit: $(kubernetes)
	go test -race $$(go list ./... | grep -v /internal/dev/acceptance)

# One test under one CLI: make testacc CLI=tofu RUN=TestImport ARGS=-v
testacc: $(kubernetes) $($(CLI)) $(peers-config)
	TF_ACC=1 TF_ACC_TERRAFORM_PATH="$(CURDIR)/$($(CLI))/bin/$(CLI)" \
	TF_ACC_PROVIDER_HOST=$(registry.$(CLI)) TF_ACC_PROVIDER_NAMESPACE=hashicorp \
	TF_CLI_CONFIG_FILE="$(CURDIR)/$(peers-config)" \
	go test ./internal/dev/acceptance/... -count=1 -parallel=12 -timeout=40m -run='$(value RUN)' $(ARGS)

test-load:
	KUBECR_TEST_LOAD=1 $(MAKE) testacc RUN=TestLoad

testacc-kind: $(kind)
	internal/dev/tools/with-kind.sh $(MAKE) testacc

demo: PLUGINS := $(CURDIR)/.tools/plugins
demo: install $(kubernetes) $($(CLI))
	go run ./internal/dev/demo -cli $(CLI) -plugins "$(PLUGINS)" examples/workflow-project

# A cluster with an operator, until Ctrl-C.
sandbox: $(kubernetes)
	go run ./internal/dev/sandbox

# One case, once: make bench ARGS='-cases string-100 -repeats 1'. ARGS=-help lists the flags.
bench: PLUGINS := $(CURDIR)/.tools/plugins
bench: install $(kubernetes) $($(CLI)) $(peers)
	go run ./internal/dev/bench -cli $(CLI) -source $(NAMESPACE)/kubecr -plugins "$(PLUGINS)" -peers $(peers)/mirror $(ARGS)

# Signs too where GPG_FINGERPRINT names a key.
snapshot: $(goreleaser)
	VERSION=$(VERSION) goreleaser release --snapshot --clean $(if $(GPG_FINGERPRINT),,--skip=sign) $(ARGS)

# The release workflow runs this on a tag.
release: $(goreleaser)
	goreleaser release --clean
