#!/usr/bin/env bash
# Builds the demo with the newest meshoptimizer, assimp and glad that conda-forge has, and runs the
# tests that they bear on. It exits with 77 where they cannot be installed.
#
#     tests/packaging/newest.sh     they go in WINNOW_NEWEST (default: build/newest-packages)
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
prefix=${WINNOW_NEWEST:-$PWD/build/newest-packages}
build=build/newest

install_packages() {
    command -v micromamba >/dev/null &&
        micromamba create -y -q -p "$prefix" -c conda-forge meshoptimizer assimp || return
    micromamba install -y -q -p "$prefix" -c conda-forge glad2 &>/dev/null || true
}

if [[ ! -e $prefix/lib/libassimp.so ]] && ! install_packages; then
    echo "The newest packages could not be put in $prefix. They need micromamba." >&2
    exit 77
fi
# Each is named, so that all else is compiled as in build/dev, and comes from ccache.
options=(-DWINNOW_{ASSIMP,MESHOPTIMIZER}_INCLUDE_DIR="$prefix/include"
    -DWINNOW_ASSIMP_LIBRARY="$prefix/lib/libassimp.so"
    -DWINNOW_MESHOPTIMIZER_LIBRARY="$prefix/lib/libmeshoptimizer.so")
# They need a C++ run time as new as theirs.
options+=(-DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib")
if [[ -x $prefix/bin/glad ]]; then
    options+=(-DWINNOW_GLAD_COMMAND="$prefix/bin/glad")
else
    echo "No glad 2 could be had from conda-forge, so the machine's own is used."
fi

cmake --preset dev -B $build "${options[@]}" --log-level=WARNING
cmake --build $build --target winnow-demo test_assets test_demo test_gpu
grep -m 1 -o 'glad [0-9.]*' $build/glad/winnow-gl-table/include/glad/gl.h
(cd "$prefix/conda-meta" && printf '%s\n' {assimp,meshoptimizer}-*) | sed 's/-[^-]*$//; s/-/ /'

ctest --test-dir $build --output-on-failure --no-tests=error --parallel 2 -R '^test_(assets|gpu|demo)$'
