#!/usr/bin/env bash
# Checks that the files of each module depend on each other in one direction only, counting both
# #include lines and the symbols that their object files use. x.c and x.h count as one file.
#
#     .ci/check-cycles.sh BUILD [MODULE...]     BUILD is a folder in which the libraries are built
set -euo pipefail
build=$(realpath "$1")
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.."
(($#)) || set -- gpu scene streaming voxel

# Each of these prints a line "user used" for each dependency within module $1.
by_includes() {
    grep -HoE "^ *# *include *\"$1/[^\"]+" "engine/$1"/*.[ch] |
        sed -E 's|^.*/([^/]+)\.[ch]:.*/([^/]+)\.h$|\1 \2|'
}

by_symbols() {
    local source object
    for source in "engine/$1"/*.c; do
        source=${source##*/}
        object=$(find "$build/engine" -path "*/$1/*" -name "$source.o" -print -quit)
        if [[ -z $object ]]; then
            echo "engine/$1/$source: error: it has no object file in $build" >&2
            return 1
        fi
        nm --extern-only --portability "$object" | sed "s/^/${source%.c} /"
    done | awk '$3 == "U" { uses[$1 " " $2] } $3 != "U" { home[$2] = $1 }
        END { for (use in uses) { split(use, u); if (u[2] in home) print u[1], home[u[2]] } }'
}

status=0
for module; do
    edges=$(by_includes "$module" && by_symbols "$module")
    if ! loops=$(tsort <<<"$edges" 2>&1 >/dev/null); then
        echo "engine/$module: error: these files depend on each other in a cycle:"
        sed -E 's/.*loop.*//; s/^tsort: /    /' <<<"$loops"
        status=1
    fi
done
exit $status
