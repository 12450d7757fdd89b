#!/usr/bin/env bash
# Usage: fetch.sh .tools/NAME@VERSION[+VERSION...]
#
# Fetches a tool that tools.mk pins: from conda-forge where micromamba is installed,
# and otherwise through its makers' own downloader.
set -euo pipefail

target=$PWD/$1
IFS='@+' read -r name version second third <<<"${1##*/}"

# The target appears whole or not at all.
mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT
prefix=$work/prefix

conda() { micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"; }
go_install() { GOBIN=$prefix/bin go install "$1"; }

from_conda() {
  case $name in
    terraform | golangci-lint | actionlint | goreleaser) conda "$name==$version" ;;
    tofu) conda "opentofu==$version" ;;
    kubernetes) conda "kubernetes-server==$version" "kubernetes-client==$version" "etcd==$second" ;;
    peers)
      conda "terraform-provider-kubernetes==$version" "terraform-provider-kubectl==$second"
      # conda-forge files alekc's provider under hashicorp.
      mv "$prefix/plugins" "$prefix/mirror"
      mkdir "$prefix/mirror/registry.terraform.io/alekc"
      mv "$prefix"/mirror/registry.terraform.io/{hashicorp,alekc}/kubectl
      ;;
    *) from_makers ;;
  esac
}

from_makers() {
  mkdir -p "$prefix/bin"
  case $name in
    terraform) go run github.com/hashicorp/hc-install/cmd/hc-install@v0.10.0 install -version "$version" -path "$prefix/bin" terraform ;;
    tofu) go run github.com/opentofu/tofudl/cmd/tofudl@v0.0.1 --version "$version" --output "$prefix/bin/tofu" ;;
    kubernetes)
      assets=$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3 use "$third" --bin-dir "$work/envtest" --print path)
      cp "$assets"/* "$prefix/bin"
      # The bundle has no controllers, and Kubernetes releases them for Linux only. Tests that need them skip elsewhere.
      if [[ $(go env GOOS) == linux ]]; then
        curl --fail --silent --show-error --location --output "$prefix/bin/kube-controller-manager" \
          "https://dl.k8s.io/release/v$third/bin/linux/$(go env GOARCH)/kube-controller-manager"
        chmod +x "$prefix/bin/kube-controller-manager"
      fi
      ;;
    peers)
      cat >"$work/main.tf" <<HCL
terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "$version" }
    kubectl    = { source = "alekc/kubectl", version = "$second" }
  }
}
HCL
      terraform -chdir="$work" init -input=false
      cp -RL "$work/.terraform/providers" "$prefix/mirror"
      ;;
    golangci-lint) go_install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version" ;;
    actionlint) go_install "github.com/rhysd/actionlint/cmd/actionlint@v$version" ;;
    goreleaser) go_install "github.com/goreleaser/goreleaser/v2@v$version" ;;
    tfplugindocs) go_install "github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs@v$version" ;;
    kind) go_install "sigs.k8s.io/kind@v$version" ;;
    *) echo "fetch.sh: no recipe for $name" >&2 && exit 1 ;;
  esac
}

if command -v micromamba >/dev/null; then from_conda; else from_makers; fi

if [[ $name == peers ]]; then
  cp -R "$prefix"/mirror/registry.{terraform.io,opentofu.org}
fi
[[ -d $target ]] || mv "$prefix" "$target"
