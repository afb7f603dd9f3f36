#!/usr/bin/env bash
# Cross-compiles for Windows with MinGW. It takes what it can from build/dev, so build that first.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Debian has no zstd for MinGW, so the DLL is linked to an import library with zstd's names.
check_mingw() {
    mkdir -p windows/{include,lib}
    cp -r "$(found CGLM_INCLUDE_DIR)/cglm" "$(found ZSTD_INCLUDE_DIR)"/zstd*.h windows/include
    {
        echo EXPORTS
        nm --dynamic --defined-only --just-symbols "$(found ZSTD_LIBRARY)"
    } >zstd.def
    x86_64-w64-mingw32-dlltool -d zstd.def -D libzstd.dll -l windows/lib/libzstd.dll.a

    WINNOW_MINGW_PREFIX=$work/windows quietly cmake -S "$root" --preset mingw -B "$work/mingw" \
        -DCMAKE_BUILD_TYPE=None -DWINNOW_FETCH=NONE
    quietly cmake --build mingw
    ls mingw/bin/*.dll
    [[ $(objdump -p mingw/bin/*.dll) != *"DLL Name: lib"@(gcc|winpthread)* ]] ||
        fail "a DLL needs one of MinGW's own beside it"
}

cd "$work"
check_mingw
