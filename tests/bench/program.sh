#!/usr/bin/env bash
# Calls winnow-bench as a user would: program.sh WINNOW-BENCH
set -euo pipefail

bench=$1
here=$(dirname "${BASH_SOURCE[0]}")
sample=$here/report-v1.json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$*" >&2
    cat "$work/out" "$work/err" >&2
    exit 1
}

# With the arguments $3..., it exits with $1 and prints the words $2: a failure, as its only line.
expect() {
    local wanted=$1 words=$2 status=0 stream=out
    shift 2
    "$bench" --quiet "$@" >"$work/out" 2>"$work/all-err" || status=$?
    grep '^winnow-bench: ' "$work/all-err" >"$work/err" || true
    ((status == wanted)) || fail "$*: exit status $status, not $wanted: $(cat "$work/all-err")"
    if ((wanted != 0)); then
        stream=err
        (($(wc -l <"$work/err") == 1)) || fail "$*: the cause is not one line"
    fi
    grep -qF -- "$words" "$work/$stream" || fail "$*: it did not say \"$words\""
}

expect 0 "--compare" --help
expect 0 "winnow-bench" --version
expect 0 "empty" --list
expect 2 'there is no case "nonsense"' nonsense
expect 2 "--objects" empty --objects 0
expect 2 "--find-limit are for" empty --find-limit
expect 2 "--detail needs low or high" frame --detail medium
expect 1 "absent.glb" --model "$work/absent.glb"
expect 1 "absent.glb" --level "$work/absent.glb"
expect 2 "--level and --path are for" empty --level a.glb
expect 2 "measures the file as it is" --level a.glb --objects 5
expect 2 "give --level" frame --camera front
expect 2 "give one of them" --level a.glb --camera front --path a.json
expect 2 "--from runs nothing" empty --from "$sample"
expect 1 "absent.json" empty --compare "$work/absent.json"
expect 1 "no-folder" empty --json "$work/no-folder/report.json"

expect 0 "within  the budget" empty --budget 100000 --json "$work/new.json" --trace "$work/trace"
grep -q traceEvents "$work/trace" || fail "the trace has no events"
expect 0 "None, in 1 case" --from "$work/new.json" --compare "$work/new.json"
expect 0 "the old report lacks it" empty --compare "$sample"
iconv -t UTF-16 "$sample" >"$work/wide.json"
expect 0 "None, in 2 cases" --from "$work/wide.json" --compare "$sample"

# An edited level is compared, and one that was seen in another way is not.
sed -E '0,/"objects":\s*[0-9]+/s//"objects": 7/' "$here/report-v1-level.json" >"$work/edited.json"
expect 0 "frame: it had 7 objects and" --from "$here/report-v1-level.json" --compare "$work/edited.json"
sed -E 's/"route":\s*"/&other /' "$here/report-v1-level.json" >"$work/edited.json"
expect 0 "not compared, since it was" --from "$here/report-v1-level.json" --compare "$work/edited.json"

# A stored name cannot act on the terminal, and what is written is UTF-8.
LC_ALL=C sed 's/"renderer":\s*"/&\\u001b[2J\xff/' "$sample" >"$work/odd.json"
expect 0 "another driver" --from "$sample" --compare "$work/odd.json"
! grep -q $'\e' "$work/out" || fail "an escape reached the terminal"
expect 0 "frames)" --from "$work/odd.json" --json "$work/again.json"
iconv -f UTF-8 -t UTF-16 "$work/again.json" >/dev/null || fail "the JSON is not UTF-8"

# A write that fails leaves the older file whole.
for format in json html markdown; do
    echo old >"$work/kept"
    status=0
    said=$(ulimit -f 0 && "$bench" --from "$sample" "--$format" "$work/kept" 2>&1) || status=$?
    [[ $status == 1 && $said == *"cannot write"* && $(<"$work/kept") == old ]] || fail "$said"
done

# A miss fails only when a budget is given, and a stored run is judged anew against that budget.
expect 0 "OVER    the budget of 6 ms" --from "$sample"
expect 1 "frame: its 99th percentile, 7 ms, is over the budget of 5 ms" --from "$sample" --budget 5
expect 0 "within  the budget of 8 ms" --from "$sample" --budget 8

small=(--objects 1000 --frames 1 --size 160x90)
expect 1 "1,000 objects or more fit the budget" --find-limit --budget 0.001 "${small[@]}"
expect 1 "is over the budget" frame --budget 0.001 --moving 0 "${small[@]}"

# Even a few copies of a model are in view, and a level's path needs its level.
temple=$here/../../demo/examples/temple.gltf
expect 0 "copies of temple.gltf along a low flight, at 160 x 90" --model "$temple" "${small[@]}"
grep -q "the budget of 6 ms" "$work/out" || fail "the copies were hardly drawn"
expect 1 "recorded in town.glb: give that with --level" --path "$here/../demo/path-v1.json" "${small[@]}"
expect 1 "hardly drawn" --level "$temple" --path "$here/../demo/path-v1.json" --budget 1e5 "${small[@]:2}"
expect 0 "so this is a tour" --level "$temple" --queued --budget 1e5 "${small[@]:2}"

expect 0 "GL barriers: " frame-calls --detail high "${small[@]}" --json "$work/calls.json"
expect 0 "glMemoryBarrier" --from "$work/calls.json"

expect 0 "frames)" jumps voices --queued --objects 2000 --frames 2 --json "$work/queued.json"
grep -q '"in_flight"' "$work/queued.json" || fail "--queued gave no queued times"

# Each case's rivals agree, at a small size.
expect 0 "frames)" all --objects 2000 --frames 2 --size 160x90 --json "$work/all.json"
"$bench" --list | while read -r name _; do
    grep -qF "\"$name\"" "$work/all.json" || fail "the report lacks $name"
done
