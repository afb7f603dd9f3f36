#!/usr/bin/env bash
# Runs the kernels' tests on zink26, with subgroups of 8 and of 16 lanes, and checks that they were
# in use: a kernel counts its lanes, and Mesa writes out every program that the tests link.
# The driver poses as a GPU, so that the kernels take the form that they have on one.
#
#     tests/compilers/subgroups.sh [TEST...]     default: those of the kernels that use subgroups
#
# It runs what is in build/dev, and exits with 77 where Mesa 26 cannot be installed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source .ci/shader-text.sh

# Prints the library's kernels that have a path for subgroups.
subgroup_kernels() {
    local kernel
    for kernel in shaders/{sort,scene,view,queries}/*.comp; do
        expand "$kernel"
        ! grep -qw WN_SUBGROUPS "$work/$kernel" || echo "$kernel"
    done
}

# $1 is the folder of linked programs. A kernel is known there by the comment on its second line.
check_kernels_were_linked() {
    local kernel status=0
    grep -rlZx '#define WN_SUBGROUPS 1' "$1" | xargs -0r cat >"$1.text"
    for kernel in "${kernels[@]}"; do
        if ! grep -qxF "$(sed -n 2p "$kernel")" "$1.text"; then
            echo "$kernel: error: no test ran it with subgroups"
            status=1
        fi
    done
    return $status
}

run_with_lanes() {
    local lanes=$1 test status=0
    mkdir "$work/linked-$lanes"
    export LP_NATIVE_VECTOR_WIDTH=$((32 * lanes)) MESA_SHADER_CAPTURE_PATH=$work/linked-$lanes
    # Nearly all the time goes on compiling. A context's programs are its own, and the rounds after
    # 21 would compile again for limits that earlier ones had.
    export WINNOW_POSE_AS_GPU=1 GALLIVM_PERF=nopt
    export WINNOW_COMBINATIONS=${WINNOW_COMBINATIONS:-$((lanes == 8 ? 21 : 4))}
    for test in "subgroup-size $lanes" "${tests[@]}"; do
        # With 16 lanes, Mesa 26.2 crashes on colour writes and depth tests. This test has neither.
        [[ $test != test_draw || $lanes != 16 ]] ||
            test+=" field_odd_sized_depth_sees_through_its_last_column_and_row"
        # The scene uses subgroups only to draw tickets, and this test draws the most.
        [[ $test != test_scene || $lanes != 16 ]] ||
            test+=" every_frame_is_right_however_fast_the_scene_changes"
        # A second width needs each kernel once, not each variant. Four rounds run them all.
        [[ $test != test_view || $lanes != 16 ]] ||
            test+=" random_combinations_of_features_match_the_reference"
        SECONDS=0
        # shellcheck disable=SC2086 # a program and its argument
        if timeout 900 tests/with-driver.sh zink26 build/dev/bin/$test >"$work/log-$lanes" 2>&1; then
            echo "$lanes lanes: $test passed in $SECONDS s"
        else
            echo "$(<"$work/log-$lanes")"$'\n'"$lanes lanes: $test FAILED"
            status=1
        fi
    done
    check_kernels_were_linked "$work/linked-$lanes" && return $status
}

tests/with-driver.sh zink26 true
tests=("$@") kernels=()
if (($# == 0)); then
    tests=(test_{gpu_private,sort,scene,view,draw})
    subgroup_kernels >"$work/kernels"
    mapfile -t kernels <"$work/kernels"
fi

status=0
run_with_lanes 8 &
job=$!
(run_with_lanes 16) || status=1
wait $job || status=1
((status || $#)) || echo "All ${#kernels[@]} kernels with a path for subgroups took it, at both widths."
exit $status
