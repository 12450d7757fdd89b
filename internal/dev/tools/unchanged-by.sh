#!/usr/bin/env bash
# Usage: unchanged-by.sh COMMAND...
#
# Fails if a command changes, adds or removes a file that git does not ignore.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# An index of its own leaves what you have staged alone.
snapshot() { GIT_INDEX_FILE=$work/index git add --all && GIT_INDEX_FILE=$work/index git write-tree; }

before=$(snapshot)
"$@"
after=$(snapshot)
if ! git --no-pager diff --exit-code "$before" "$after"; then
  echo "Generated files were out of date. Commit what '$*' changed." >&2
  exit 1
fi
