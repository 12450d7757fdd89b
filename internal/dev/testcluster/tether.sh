#!/bin/sh
# Becomes the program that is linked beside this script, and ends it if the process that
# started it dies first. envtest's own children outlive a test that panics or times out.
parent=$PPID
(
  while kill -0 $$; do
    if ! kill -0 "$parent"; then
      kill -KILL $$
      rm -rf "${0%/*}"
      break
    fi
    sleep 1
  done
) >/dev/null 2>&1 &
exec "$0.real" "$@"
