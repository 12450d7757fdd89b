#!/usr/bin/env bash
# Usage: with-kind.sh COMMAND...
#
# Runs a command with KUBECR_TEST_KUBECONFIG naming a new kind cluster, and removes the cluster.
set -euo pipefail

work=$(mktemp -d)
export KUBECR_TEST_KUBECONFIG=$work/kubeconfig
cluster=(--name "kubecr-$$-$RANDOM" --kubeconfig "$KUBECR_TEST_KUBECONFIG")
trap 'kind delete cluster "${cluster[@]}"; rm -rf "$work"' EXIT

kind create cluster "${cluster[@]}" --wait 3m
"$@"
