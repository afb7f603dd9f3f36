# shellcheck shell=bash
# Functions that put shaders together as they are at run time, for the scripts that compile them.
# Source this in the project's root, with `work` naming an empty folder.
: "${work:?}"

# Writes a shader with its includes expanded as $work/SHADER, and its C header beside that.
expand() {
    [[ -e $work/$1 ]] ||
        cmake -DROOT="$PWD/${1%/*}" -DSHADER="${1##*/}" -DOUTPUT="$work/$1" -DPROJECT="$PWD" \
            -P cmake/embed_shader.cmake
}

# Writes what wn_glsl returns as $work/SHADER.insert, which is empty if it calls none of that.
expand_insert() {
    local insert=
    if grep -qE 'wn_[a-z_]+\(' "$work/$1"; then
        case $1 in
        *.vert) insert=shaders/view/vertex.glsl ;;
        *.frag) insert=shaders/view/fragment.glsl ;;
        esac
    fi
    [[ -z $insert ]] || expand $insert
    cat /dev/null ${insert:+"$work/$insert"} >"$work/$1.insert"
}

# Prints one combination of the arguments on each line: every one of up to three; of more, none,
# all, each alone and all but each.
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

# Those of shaders/gpu/variants.h that a shader tests, or for one of the demo or the benchmark
# those of its line "// variants: A B"; and the two macros that the driver's limits decide.
switches_of() {
    grep -oP 'WN_WITH\(\K\w+' "$work/$1.h"
    sed -n 's|^// variants:||p' "$work/$1" | tr ' ' '\n'
    grep -ow WN_SUBGROUPS "$work/$1"
    [[ $1 != *.vert || ! -s $work/$1.insert ]] || echo WN_ONE_PAGE
}

# shader_variants SHADER...: prints a line of macros for each variant of one program's stages.
shader_variants() {
    local shader switches=()
    for shader; do
        expand "$shader" && expand_insert "$shader" || return
        mapfile -t -O ${#switches[@]} switches < <(switches_of "$shader" || true)
    done
    # shellcheck disable=SC2046 # each word is a switch
    combinations $(printf '%s\n' "${switches[@]}" | sort -u) | made_valid | sort -u
}

# shader_text SHADER MACRO...: prints what the driver is given, once shader_variants has run.
shader_text() {
    local text insert macros=" ${*:2} "
    text=$(<"$work/$1") insert=$(<"$work/$1.insert")
    echo "${text%%$'\n'*}"
    if [[ $macros == *" WN_SUBGROUPS "* ]]; then
        printf '#extension GL_KHR_shader_subgroup_%s : require\n' basic vote ballot arithmetic
    fi
    [[ $macros != *" WN_WIDE_LOADS "* ]] || echo "#extension GL_ARB_gpu_shader_int64 : require"
    echo "#define WN_MAX_GROUPS 65535u"
    (($# == 1)) || printf '#define %s 1\n' "${@:2}"
    if [[ $1 == *.vert && -n $insert ]]; then
        echo "#define WN_FIRST_BINDING 4u"
        [[ $macros == *" WN_ONE_PAGE "* ]] || echo "#define WN_PAGE_OBJECTS 1048576u"
    fi
    printf '%s\n' "$insert" "${text#*$'\n'}"
}
