#!/usr/bin/env bash
# Reports the CPU time of the battle's frame at high detail, on AMD's driver with no GPU behind it.
# Other work on the machine can only add to a time, so it gives the least of three runs' medians.
#
# It runs what is in build/dev, and exits with 77 where the driver cannot be installed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

tests/with-driver.sh radeonsi true
medians=$(for _ in 1 2 3; do
    tests/with-driver.sh radeonsi build/dev/bin/winnow-bench frame-calls --detail high --quiet |
        awk '$1 " " $2 == "CPU time" { print $3, $4; found = 1 } END { exit !found }' || exit
done | awk '{ print $2 == "ms" ? $1 : $2 == "s" ? $1 * 1000 : $1 / 1000 }' | sort -n | xargs)
echo "The battle's frame takes ${medians%% *} ms of CPU time on radeonsi (medians: $medians)."
