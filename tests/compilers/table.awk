# Makes one row for each shader from the lines of shader-costs, each led by its driver's name: the
# worst figures of any variant. It fails on scratch memory, on spills, and on a kernel that leaves
# more than half of the waves idle. The benchmark's kernels are its baselines, and are only shown.
# With `full_run` set, it also fails if radeonsi compiled no variant with subgroups.

function raise(figure, value) {
    if (value > worst[shader, driver, figure])
        worst[shader, driver, figure] = value
}

# Once for each kind, since most variants of a shader share a fault.
function object(kind, text) {
    if (shader !~ /^shaders\/bench\// && !objected[shader, driver, kind]++)
        errors = errors sprintf("%s: error: on %s, with {%s}: %s\n", shader, driver, variant, text)
}

function cells(driver, most) {
    most = most_waves[driver]
    if (!variants[shader, driver])
        return sprintf("%34s", "")
    return sprintf("  %9d %6d %7d %4d/%d", worst[shader, driver, "registers"],
        worst[shader, driver, "shared"], worst[shader, driver, "scratch"],
        most - worst[shader, driver, "idle"], most)
}

{
    driver = $1
    variant = $2 == "-" ? "" : $2
    shader = $3
    sub(/^[0-9]+\//, "", shader)
    if (!listed[shader]++)
        order[++count] = shader
    variants[shader, driver]++
    if (variant ~ /(^|,)WN_SUBGROUPS(,|$)/)
        subgroup_variants[driver]++
    most_waves[driver] = $9
    raise("registers", $4)
    raise("shared", $5)
    raise("scratch", $6)
    raise("idle", $9 - $8)
    if ($6 > 0)
        object("scratch", $6 " bytes of scratch memory")
    if ($7 > 0)
        object("spills", $7 " spilled registers")
    if (shader ~ /\.comp$/ && 2 * $8 < $9)
        object("waves", "only " $8 " of " $9 " waves: " $4 " registers, " $5 " bytes shared")
}

END {
    columns = "  registers shared scratch   waves"
    printf "%43s%34s%34s\n", "", "radeonsi: Radeon RX 6800", "nouveau: GeForce RTX 2080 Ti"
    printf "%-34s %8s%s%s\n", "shader", "variants", columns, columns
    for (i = 1; i <= count; i++) {
        name = shader = order[i]
        sub(/^shaders\//, "", name)
        printf "%-34s %8d%s%s\n", name, variants[shader, "radeonsi"], cells("radeonsi"),
            cells("nouveau")
    }
    if (full_run && !subgroup_variants["radeonsi"])
        errors = errors "error: radeonsi compiled no variant with WN_SUBGROUPS\n"
    printf "%s", errors
    exit errors != ""
}
