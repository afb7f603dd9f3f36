#!/usr/bin/env bash
# Builds and runs an outside project in each way that Winnow is shipped, away from the checkout.
#
#     tests/packaging/check.sh static|packages|shared|subdirectory|portable
#
# They take what they can from build/dev, so build that first.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
host=$root/tests/packaging/host
parts=(render voxel streaming assets)

# $1 is the build folder, $2 the way; the rest are CMake's options.
run_cmake_host() {
    echo "$2: $1"
    quietly cmake -G Ninja -S "$host" -B "$1" -DWAY="$2" -DPARTS="$(IFS=';' && echo "${parts[*]}")" \
        -DWINNOW_WERROR=ON -DWINNOW_FETCH=NONE "${@:3}"
    quietly cmake --build "$1"
    "$1/host"
}

# Sets `libdir` and `flags` from the installation $1, for the modules that follow.
ask_pkg_config() {
    libdir=$(dirname "$(find "$1" -name winnow.pc)")/..
    read -ra flags < <(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs "${@:2}")
}

# $1 is the installation; the rest are further sources and flags.
run_pkg_config_host() {
    echo "pkg-config: $1 ${2-}"
    ask_pkg_config "$1" winnow "${parts[@]/#/winnow-}" egl
    quietly cc -o pkg-config-host "$host/main.c" "${parts[@]/#/-DWITH_}" "${@:2}" "${flags[@]}"
    LD_LIBRARY_PATH=$libdir ./pkg-config-host
}

# With the commands that the README gives.
link_examples() {
    ask_pkg_config "$1" winnow-render glfw3
    quietly cc "$root/demo/examples/first.c" "${flags[@]}" -lm
    ask_pkg_config "$1" winnow-assets glfw3
    quietly cc "$root/demo/examples/load.c" "${flags[@]}" -lm
}

use_installation() {
    run_cmake_host "hosts/$1" find_package -DCMAKE_PREFIX_PATH="$PWD/$1"
    run_pkg_config_host "$1"
    for program in winnow-demo winnow-bench winnow-voxels; do
        quietly "$1/bin/$program" --version
    done
}

# Installs in one place and uses from another, to show that no path is built in.
install_and_move() {
    quietly cmake --install "$1" --prefix "$work/elsewhere"
    mv elsewhere "$2"
}

check_headers_alone() {
    local strict=(-fsyntax-only -pedantic-errors -Wall -Wextra -Werror -I "$1/include")
    cc -x c -std=c11 "${strict[@]}" "$1"/include/winnow/*.h
    c++ -x c++ -std=c++17 "${strict[@]}" "$1"/include/winnow/*.h
}

# C++ leaves weak copies of its templates, which cannot clash.
check_symbols() {
    local strays
    strays=$(nm --defined-only --extern-only "$@" | awk 'NF == 3 && $2 !~ /^[WVu]$/ && $3 !~ /^wn_/ {print $3}')
    [[ -z $strays ]] || fail "these symbols do not start with wn_: $strays"
}

# Every function that a header declares must be exported, and with C linkage.
check_exports() {
    {
        printf '#include "%s"\n' "$1"/include/winnow/*.h
        grep -hE '^[a-zA-Z]' "$1"/include/winnow/*.h | grep -vE '^(static|typedef)' |
            grep -oE '\bwn_\w+\(' | sed -E 's/(\w+).*/auto *use_\1 = \1;/'
        echo 'int main() {}'
    } >exports.cpp
    c++ -std=c++17 -I "$1/include" -o exports exports.cpp "$1"/lib*/libwinnow*.so
    for library in "$1"/lib*/libwinnow*.so; do
        check_symbols --dynamic "$library"
        [[ $(objdump -p "$library") =~ SONAME\ +${library##*/}\.[0-9]+ ]] ||
            fail "$library has no SONAME"
    done
}

check_static() {
    local glad=$root/build/dev/glad/winnow-gl-table
    install_and_move "$root/build/dev" static
    use_installation static
    link_examples static
    check_headers_alone static
    check_symbols static/lib*/libwinnow*.a
    local loader=(-DWITH_loader "$host/loader.c")
    run_pkg_config_host static -DGLAD "${loader[@]}" -I "$glad/include" "$glad/src/gl.c"
    run_pkg_config_host static -DEPOXY "${loader[@]}" -lepoxy
    run_pkg_config_host static -DGLEW "${loader[@]}" -lGLEW -lGL
}

check_packages() {
    quietly cpack --config "$root/build/dev/CPackConfig.cmake" -B .
    mkdir tarball
    tar -xzf winnow-*.tar.gz -C tarball --strip-components=1
    use_installation tarball
    dpkg-deb --field winnow_*.deb Package Version Depends
    dpkg-deb --extract winnow_*.deb deb
    use_installation deb/usr
}

# One build serves twice: through FetchContent, and then installed.
check_shared() {
    mkdir repository
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" -c --null --ignore-failed-read -T - | tar -x -C repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm "The working tree"

    run_cmake_host fetched FetchContent -DFROM="file://$work/repository" \
        -DBUILD_SHARED_LIBS=ON -DWINNOW_BUILD_PROGRAMS=ON -DWINNOW_INSTALL=ON
    install_and_move fetched shared
    rm -rf fetched
    use_installation shared
    check_exports shared
    [[ $(objdump -p shared/bin/winnow-bench) != *libosg* ]] ||
        fail "a build without the tests needs OpenSceneGraph"
}

check_subdirectory() {
    parts=(render)
    run_cmake_host parent add_subdirectory -DFROM="$root"
    quietly cmake --install parent --prefix "$work/installed"
    [[ ! -e installed ]] || fail "a subproject added to its parent's installation"
}

check_portable() {
    "$root/tests/packaging/report.sh" & # it mostly sleeps
    local report=$!
    (cd "$root" && quietly cmake --preset portable -DWINNOW_WERROR="${CI:-OFF}" &&
        quietly cmake --build --preset portable --target winnow-portable)
    cp -r "$root/build/portable/winnow-portable" portable
    local links outside
    links=$(find portable -type l)
    [[ -z $links ]] || fail "these links may be lost or doubled in a copy: $links"
    outside=$(ldd portable/bin/* | awk '/=>/ && $3 !~ /portable\// {print $1}' | sort -u |
        sed -E '/^lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so/d')
    [[ -z $outside ]] || fail "the portable folder lacks $outside"
    LD_DEBUG=libs LD_DEBUG_OUTPUT=loaded quietly portable/bin/test_gpu
    for library in libEGL.so.1 libGLdispatch.so.0; do
        grep -q "calling init: .*/portable/.*/$library" loaded.* ||
            fail "the machine's $library was loaded, not the folder's"
    done
    quietly portable/bin/test_gpu_private
    quietly portable/run.sh bench --list
    wait $report
    du -sh portable
    (($(du -s -B 1 portable | cut -f 1) < 50000000)) || fail "the portable folder takes 50 MB or more"
}

case ${1-} in
static | packages | shared | subdirectory)
    cd "$work"
    export CCACHE_BASEDIR=$work
    if command -v ccache >/dev/null; then
        export CMAKE_C_COMPILER_LAUNCHER=ccache
    fi
    "check_$1"
    ;;
portable) cd "$work" && check_portable ;;
*)
    echo "usage: $0 static|packages|shared|subdirectory|portable" >&2
    exit 2
    ;;
esac
