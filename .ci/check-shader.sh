#!/usr/bin/env bash
# Validates one shader with glslang, put together as it is at run time, in each of its variants.
set -euo pipefail
shader=$1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source .ci/shader-text.sh

shader_variants "$shader" >"$work/variants"
status=0
while read -ra macros; do
    if ! log=$(shader_text "$shader" "${macros[@]}" | glslangValidator --stdin -S "${shader##*.}"); then
        echo "$shader: error: with {${macros[*]}}:"$'\n'"$log"
        status=1
    fi
done <"$work/variants"
exit $status
