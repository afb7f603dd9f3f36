#!/usr/bin/env bash
# Validates one shader with glslang, put together as it is at run time, in each of its variants.
set -euo pipefail
shader=$1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source .ci/shader-text.sh

shader_variants "$shader" >"$work/variants"
# A software driver also gets 64-bit loads.
if grep -q WN_WIDE_LOADS "$work/$shader"; then
    echo WN_WIDE_LOADS >>"$work/variants"
fi
# All go through one run, since glslang spends most of a run on its built-in functions.
files=()
while read -ra macros; do
    name=$(IFS=+ && echo "${macros[*]}")
    files+=("${#files[@]}-with-${name:0:230}.${shader##*.}") # a file's name has at most 255 bytes
    shader_text "$shader" "${macros[@]}" >"$work/${files[-1]}"
done <"$work/variants"
if ! log=$(cd "$work" && glslangValidator "${files[@]}"); then
    echo "$shader: error:"$'\n'"$log"
    exit 1
fi

# glslang takes what NVIDIA's compiler refuses: a coherent struct as a function's argument. In the
# syntax tree, a call's arguments are indented by two more than the call.
if grep -qw coherent "$work/$shader"; then
    (cd "$work" && glslangValidator -i "${files[@]}") | awk -v shader="$shader" '
        { match($0, /^[^ ]* +/) }
        called[RLENGTH - 2] != "" && /\([^{]*coherent[^{]*structure\{/ {
            print shader ": error: copy the coherent struct that is passed to " called[RLENGTH - 2]
            failed = 1
        }
        { called[RLENGTH] = $2 == "Function" && $3 == "Call:" ? substr($4, 1, index($4, "(") - 1) : "" }
        END { exit failed }'
fi
