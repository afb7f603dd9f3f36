#!/usr/bin/env bash
# Rewrites the tables that end docs/performance.md, with a section for each report. The first has all
# its tables, and the others only their times, by the clock and on the GPU.
#
#     demo/bench/refresh-figures.sh REPORT.json...
#
# WINNOW_BENCH names the program (default: build/dev/bin/winnow-bench).
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
bench=${WINNOW_BENCH:-$root/build/dev/bin/winnow-bench}
page=$root/docs/performance.md
marker='<!-- demo/bench/refresh-figures.sh writes the rest of this page. -->'

(($#)) || { echo "usage: $0 REPORT.json..." >&2 && exit 2; }
grep -qxF "$marker" "$page" || { echo "$0: $page lacks the line: $marker" >&2 && exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

awk -v marker="$marker" '{ print } $0 == marker { exit }' "$page" >"$work/page"
for report; do
    "$bench" --from "$report" --markdown "$work/tables" >/dev/null
    [[ $report == "$1" ]] || sed -i -E '/^\| Case \| (Target|Stage|CPU time) /Q' "$work/tables"
    printf '\n%s\n' "$(<"$work/tables")" >>"$work/page"
done
cat "$work/page" >"$page"
