#!/usr/bin/env bash
# Installs what is missing, then builds and runs the tests.
#
#     tests/run.sh [--preset dev|asan|tsan] [--driver NAME] [CTEST OPTION...]
#
# Without --driver the tests take the machine's own; with-driver.sh lists the names.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

preset=dev
on_driver=()
while (($#)); do
    case $1 in
    --preset) preset=${2:?needs the name of a preset} ;;
    --driver) on_driver=(tests/with-driver.sh "${2:?needs the name of a driver}") ;;
    -h | --help) exec sed -n '2,/^set/s/^# \?//p' tests/run.sh ;;
    *) break ;;
    esac
    shift 2
done

cmake/install-packages.sh build test
"${on_driver[@]}" true # refuses a wrong name before the build, not after
# Warnings stop only CI's plain build: a newer compiler has new ones, and a sanitizer false ones.
strict=OFF
[[ $preset != dev || -z ${CI-} ]] || strict=ON
# A sanitizer's report needs only line numbers, which are quicker to make.
debug=-g
[[ $preset == dev || -z ${CI-} ]] || debug=-g1
cmake --preset "$preset" -DWINNOW_WERROR=$strict -DCMAKE_{C,CXX}_FLAGS_DEBUG=$debug
cmake --build --preset "$preset"
exec "${on_driver[@]}" ctest --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
