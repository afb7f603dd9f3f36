#!/usr/bin/env bash
# Validates one shader with glslang, put together as it is at run time, in each of its variants.
#
# Its switches are those of shaders/gpu/variants.h that it tests; a shader of the demo or the
# benchmark names its own in a line "// variants: A B". Every combination of up to three is tried;
# of more, none, all, each alone and all but each, with what the table needs and excludes.
set -euo pipefail
shader=$1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

expand() {
    cmake -DROOT="$PWD/${1%/*}" -DSHADER="${1##*/}" -DOUTPUT="$work/expanded" -DPROJECT="$PWD" \
        -P cmake/embed_shader.cmake
    cat "$work/expanded"
}

# Prints one combination of the arguments on each line.
combinations() {
    local all=$(((1 << $#) - 1)) masks mask i
    if (($# <= 3)); then
        mapfile -t masks < <(seq 0 $all)
    else
        masks=(0 "$all")
        for ((i = 0; i < $#; i++)); do
            masks+=($((1 << i)) $((all ^ 1 << i)))
        done
    fi
    for mask in "${masks[@]}"; do
        for ((i = 1; i <= $#; i++)); do
            ((!(mask >> (i - 1) & 1))) || printf '%s ' "${!i}"
        done
        echo
    done
}

declare -A needs excludes
while IFS=, read -r switch needed excluded _; do
    needs[$switch]=$needed
    excludes[$switch]=$excluded
done < <(sed -nE 's/WN_WITH|\b0\b|[()|]//g; s/^ *X//p' shaders/gpu/variants.h)

# Adds what the switches on each line need, and drops those that exclude another of them.
made_valid() {
    local given switch other
    while read -ra given; do
        local -A on=()
        while ((${#given[@]})); do
            switch=${given[0]}
            on[$switch]=1
            # shellcheck disable=SC2206 # each word is a switch
            given=("${given[@]:1}" ${needs[$switch]:-})
        done
        for switch in "${!on[@]}"; do
            for other in ${excludes[$switch]:-}; do
                [[ -z ${on[$other]:-} ]] || unset "on[$switch]"
            done
        done
        echo "${!on[@]}"
    done
}

variants() {
    local switches
    switches=$({
        grep -oP 'WN_WITH\(\K\w+' "$work/shader.h"
        sed -n 's|^// variants:||p' <<<"$text" | tr ' ' '\n'
        grep -ow WN_SUBGROUPS <<<"$text"
    } | sort -u) || true
    # shellcheck disable=SC2086 # each word is a switch
    combinations $switches | made_valid | sort -u
}

# What the library puts after the version line; the arguments are the macros to define.
prelude() {
    if [[ " $* " == *" WN_SUBGROUPS "* ]]; then
        printf '#extension GL_KHR_shader_subgroup_%s : require\n' basic vote ballot arithmetic
    fi
    echo "#define WN_MAX_GROUPS 65535u"
    (($# == 0)) || printf '#define %s 1\n' "$@"
    echo "$inserted"
}

# What wn_glsl returns, for a stage that calls any of it.
host_functions() {
    [[ $text =~ wn_[a-z_]+\( ]] || return 0
    case $shader in
    *.vert) echo "#define WN_FIRST_BINDING 4u" && expand shaders/view/vertex.glsl ;;
    *.frag) expand shaders/view/fragment.glsl ;;
    esac
}

text=$(expand "$shader")
mv "$work/expanded.h" "$work/shader.h"
inserted=$(host_functions)
status=0
while read -ra macros; do
    if ! log=$({ head -n 1 <<<"$text" && prelude "${macros[@]}" && tail -n +2 <<<"$text"; } |
        glslangValidator --stdin -S "${shader##*.}"); then
        echo "$shader: error: with {${macros[*]}}:"$'\n'"$log"
        status=1
    fi
done < <(variants)
exit $status
