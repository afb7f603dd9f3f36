#!/usr/bin/env bash
# A window never opens quietly on another GPU than --device names: window.sh DEMO MOCK-EGL
set -euo pipefail
if [[ -z ${UNDER_XVFB:-} ]]; then
    hash xvfb-run || exit 77
    UNDER_XVFB=1 exec "$(dirname "$0")/../under-xvfb.sh" "$0" "$@"
fi
demo=$1 mock=$2
unset WAYLAND_DISPLAY

# With the arguments $3..., the demo fails, says $2, and tells how to change the GPU. $1 is the mock
# machine, which only EGL sees: the window is GLX's, on the real driver.
fails() {
    local said status=0
    said=$(MOCK_DEVICES=$1 LD_PRELOAD=$mock ASAN_OPTIONS=${ASAN_OPTIONS-}:verify_asan_link_order=0 \
        "$demo" --size 64x64 --frames 1 "${@:3}" 2>&1) || status=$?
    [[ $status == 1 && $said == *"$2"* && $said == *DRI_PRIME=1* ]] && return
    echo "${*:3}: it exited with $status, and said: $said" >&2
    exit 1
}

fails ps ", not on Tegra" --device tegra
# The level is missing, so that nothing needs compiling.
fails ps "Drawing with " --level absent.glb
