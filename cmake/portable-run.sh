#!/usr/bin/env bash
# Runs a program of this folder on the machine's GPU, with no display and nothing installed.
#
#     ./run.sh report [OPTION...]       tests, benchmark and pictures, in one archive to send in
#     ./run.sh tests [--device GPU]
#     ./run.sh bench | demo | voxels [OPTION...]
#
# "./run.sh bench --device list" shows the GPUs.
set -uo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# GPU containers keep the driver's files apart, where EGL does not look.
vendors=/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d
export __EGL_VENDOR_LIBRARY_DIRS=${__EGL_VENDOR_LIBRARY_DIRS:-/usr/local/nvidia/share/glvnd/egl_vendor.d:$vendors}
export WINNOW_SAMPLE_FILES=${WINNOW_SAMPLE_FILES:-$here/files}

usage() {
    sed -n '2,/^set/s/^# \?//p' "${BASH_SOURCE[0]}"
}

run_tests() {
    local passed=0 failed=()
    if [[ $# == 2 && $1 == --device ]]; then
        [[ $2 != list ]] || exec "$here/bin/winnow-bench" "$@"
        "$here/bin/winnow-bench" --driver-details "$@" >/dev/null || exit
        export WINNOW_DEVICE=$2
    elif (($#)); then
        usage >&2
        exit 2
    fi
    for test in "$here"/bin/test_*; do
        if "$test"; then
            passed=$((passed + 1))
        else
            failed+=("${test##*/}")
        fi
    done
    ((${#failed[@]} == 0)) || echo "Failed: ${failed[*]}"
    echo "$passed passed, ${#failed[@]} failed"
    ((${#failed[@]} == 0))
}

case ${1-} in
report) exec "$here/lib/report.sh" "${@:2}" ;;
tests) run_tests "${@:2}" ;;
bench | demo | voxels) exec "$here/bin/winnow-$1" "${@:2}" ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
