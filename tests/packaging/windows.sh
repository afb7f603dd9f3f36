#!/usr/bin/env bash
# Cross-compiles the libraries as DLLs, and the programs, with MinGW. Nothing is optimised or run.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

bin=$root/build/mingw/bin

# On a new machine the cache could only miss, and a miss preprocesses each file twice.
build() {
    export CCACHE_DISABLE=1
    cd "$root"
    quietly cmake --preset mingw -DCMAKE_BUILD_TYPE=None -DWINNOW_DEBIAN_SOURCES=NEEDED -DWINNOW_FETCH=NONE
    quietly cmake --build --preset mingw
    ls "$bin"/*.dll "$bin"/winnow-{demo,bench,voxels}.exe
}

check_imports() {
    local strangers
    strangers=$(objdump -p "$bin"/*.{dll,exe} | sed -n 's/.*DLL Name: //p' | sort -u |
        grep -viE '^(libwinnow.*|gdi32|kernel32|msvcrt|shell32|user32)\.dll$' || true)
    [[ -z $strangers ]] || fail "these are needed, and are neither ours nor Windows': $strangers"
}

check_programs() {
    local program name
    for program in "$bin"/winnow-{demo,bench,voxels}.exe; do
        grep -q '>UTF-8</activeCodePage>' "$program" || fail "$program does not take UTF-8 paths"
    done
    for program in "$bin"/winnow-{demo,bench}.exe; do
        for name in NvOptimusEnablement AmdPowerXpressRequestHighPerformance; do
            [[ $(objdump -p "$program") == *"] $name"* ]] || fail "$program does not export $name"
        done
    done
}

build
check_imports
check_programs
