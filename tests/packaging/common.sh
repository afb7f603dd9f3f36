# shellcheck shell=bash
# What the checks of this folder share: the checkout, a scratch folder, and ways to run a command.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && fail "$*"; }
}

# Where the build in build/dev found a part of a dependency.
found() {
    sed -n "s/^WINNOW_$1:[A-Z]*=//p" "$root/build/dev/CMakeCache.txt"
}
