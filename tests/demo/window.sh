#!/usr/bin/env bash
# Opens the window of winnow-demo, given as $1, under Xvfb: it takes keys, resizes and closes.
if [[ -z ${UNDER_XVFB:-} ]]; then
    hash xvfb-run xdotool || exit 77
    UNDER_XVFB=1 exec "$(dirname "$0")/../under-xvfb.sh" "$0" "$@"
fi
examples=$(realpath "$(dirname "$0")/../../demo/examples")
# shellcheck source=tests/demo/checks.sh
source "$(dirname "$0")/checks.sh"
unset WAYLAND_DISPLAY

# OpenAL looks only for a sound card of ALSA's, and ALSA has none.
export ALSOFT_DRIVERS=alsa ALSA_CONFIG_PATH=$work/no-such.conf
timeout 100 "$demo" --objects 3000 --size 320x200 --json run.json --screenshot last.png 2>errors.txt &
running=$!

window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Winnow$') || fail "$(<errors.txt)"
xdotool windowfocus --sync "$window" windowsize --sync "$window" 400 300 key l k w
xdotool key Escape
wait "$running" || fail "it exited with $?: $(<errors.txt)"

[[ ! -s errors.txt ]] || fail "it complained: $(<errors.txt)"
expect_png last.png 400x300
switches=$(grep '"switches":' run.json)
[[ $switches == *levels* && $switches == *overlay* ]] || fail "L did nothing: $switches"
[[ $switches != *shadows* && $switches != *flight* ]] || fail "K or W did nothing: $switches"

# A scene is loaded behind the window's progress bar.
timeout 100 "$demo" --level "$examples/temple.gltf" --size 320x200 --frames 2 --json run.json 2>errors.txt ||
    fail "--level exited with $?: $(<errors.txt)"
grep -q '"level_triangles":.5566' run.json || fail "the temple was not shown: $(<run.json)"
