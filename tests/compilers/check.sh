#!/usr/bin/env bash
# Compiles shaders for an AMD and an NVIDIA chip, in their variants, and prints what they cost.
# It fails on an error, and on what table.awk objects to.
#
#     tests/compilers/check.sh [SHADER...]     from the project's root; default: all
#
# It needs build/dev to be configured, and exits with 77 where the drivers cannot be installed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
root=$PWD here=tests/compilers full_run=0
# Switches that only a software driver is given.
software_only="NARROW_GROUPS|MANY_LIGHTS|MOST_LIGHTS"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source .ci/shader-text.sh

fail() {
    echo "error: $*" >&2
    exit 1
}

# Prints the stages of each program that has one of these shaders.
programs_with() {
    local shader
    for shader; do
        [[ -f $shader ]] || fail "there is no $shader"
        if [[ $shader == *.comp ]]; then
            echo "$shader"
        else
            grep -wF "$shader" $here/programs.txt || fail "$shader is not in $here/programs.txt"
        fi
    done | sort -u
}

# Writes each variant of each program in a numbered folder, and prints a line for shader-costs.
# It is called where `set -e` has no effect, so it tests each step itself.
write_variants() {
    local stages macros shader variant number=0
    expand $here/terrain.glsl || fail "$here/terrain.glsl cannot be expanded"
    while read -ra stages; do
        shader_variants "${stages[@]}" >"$work/variants" || fail "${stages[*]} cannot be expanded"
        while read -ra macros; do
            number=$((number + 1)) variant=${macros[*]:--}
            mkdir -p "$work/$number/${stages[0]%/*}" "$work/$number/${stages[-1]%/*}" || return
            for shader in "${stages[@]}"; do
                shader_text "$shader" "${macros[@]}" >"$work/$number/$shader" || return
                if [[ $(<"$work/$shader") == *"wn_terrain_height("* ]]; then
                    cat "$work/$here/terrain.glsl" >>"$work/$number/$shader" || return
                fi
            done
            echo "${variant// /,}" "${stages[@]/#/$number/}"
        done < <(sed -E "s/\b($software_only)\b//g" "$work/variants" | awk '{ $1 = $1 } !seen[$0]++')
    done
}

compile_on() {
    MESA_SHADER_CACHE_DISABLE=true tests/with-driver.sh "$1" \
        env -C "$work" "$root/build/dev/bin/shader-costs" <"$work/programs" |
        sed "s/^/$1 /" >"$work/$1"
}

check() {
    local status=0 job
    programs_with "$@" | write_variants >"$work/programs" || exit 1
    compile_on radeonsi &
    job=$!
    compile_on nouveau || status=1
    wait $job || status=1
    awk -v full_run="$full_run" -f $here/table.awk "$work"/{radeonsi,nouveau} && return $status
}

# A report that is misread would let every shader pass.
check_the_check() {
    local report driver
    report=$(check $here/wasteful.comp 2>&1) && fail "wasteful.comp passes:"$'\n'"$report"
    for driver in radeonsi nouveau; do
        if ! grep -q "on $driver.* of scratch" <<<"$report" ||
            ! grep -q "on $driver.* waves: .* 32... bytes shared" <<<"$report"; then
            fail "$driver does not show what wasteful.comp wastes:"$'\n'"$report"
        fi
    done
}

tests/with-driver.sh radeonsi true
cmake --build build/dev --target shader-costs >"$work/log" || fail "$(<"$work/log")"
if (($#)); then
    check "$@"
else
    check_the_check
    full_run=1
    check shaders/*/*.{comp,vert,frag}
fi
