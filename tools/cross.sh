# What tools/windows, tools/web and tools/python share.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
CMAKE_BUILD_PARALLEL_LEVEL=$("$root/tools/cores")
export CMAKE_BUILD_PARALLEL_LEVEL

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local printed
    printed=$("$@" 2>&1) || { echo "$printed" >&2 && return 1; }
}

# claim SENTENCE COMMAND...
claim() {
    local started=$SECONDS
    "${@:2}"
    echo "$1 ($((SECONDS - started)) s)"
}

pinned() {
    "$root/tools/pins" compare "$@"
}
