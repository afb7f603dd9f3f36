#!/usr/bin/env bash
# Opens the page that --html writes in a real browser: page.sh WINNOW-BENCH
set -euo pipefail

skipped=77
browser=$(command -v chromium-headless-shell || command -v chromium) || {
    echo "Skipped: there is no Chromium."
    exit $skipped
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" --from "$(dirname "${BASH_SOURCE[0]}")/../report-v1.json" --html "$work/page.html" >/dev/null
# Chromium has no sandbox when root runs it, as in a container. The page is our own, and the
# browser is cut off from the network and the desktop.
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
"$browser" --headless --no-sandbox --disable-gpu --disable-background-networking \
    --disable-component-update --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' \
    --user-data-dir="$work/profile" --dump-dom "file://$work/page.html" >"$work/dom" 2>"$work/log" ||
    { cat "$work/log" >&2 && exit 1; }
main=$(grep -o '<main>.*</main>' "$work/dom")

status=0
# The page, as the browser built it, has $1 matches of the pattern $2.
count() {
    local found
    found=$(grep -oE -- "$2" <<<"$main" | wc -l) || true
    ((found == $1)) || { echo "$found matches, not $1, of: $2" >&2 && status=1; }
}

count 2 '<section id="case-'
count 3 '<rect '                                      # a case beside its two baselines
count 2 '<figure class="frames">'                     # time along the flight
count 2 '<polygon '                                   # the stages, less the one that is apart
count 2 '>budget 6 ms</text>'                         # on those two plots of the case that has one
count 2 '<circle '                                    # time against object count
count 1 '>16 ms \(8×\)<'
count 1 'This is a software driver'
count 1 '&lt;/script&gt;&lt;b id=injected&gt;&amp;amp;' # text stays text
count 0 '<b |NaN|undefined|Infinity| src=| href="[^#]'
exit $status
