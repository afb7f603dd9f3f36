// From an object's transform and model to its sphere in the world. Needs Models, and records.glsl.
#include "gpu/wide_loads.glsl"

// By its bits, since a compiler may assume that there is no NaN.
bool is_finite(vec4 value) {
    return all(lessThan(floatBitsToUint(value) & 0x7FFFFFFFu, uvec4(0x7F800000u)));
}

vec4 world_sphere(mat3x4 rows, uint link_bits) {
    uint model = link_bits & WN_LINK_MODEL;
    if (model == WN_LINK_MODEL || (link_bits & WN_LINK_NO_LAYERS) != 0u ||
        !is_finite(rows[0]) || !is_finite(rows[1]) || !is_finite(rows[2])) {
        return vec4(0.0);
    }
    vec4 local = unpacked(models[model].sphere);

    // The columns of `m` are the transform's rows, so this is transpose(M) * M.
    float largest;
    mat3 m = wn_scaled_down(rows, largest);
    mat3 gram = m * transpose(m);
    vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    float radius = local.w * (largest * sqrt(max(sums.x, max(sums.y, sums.z))));

    // Far from the origin the centre is rounded; the radius makes up for what that loses.
    vec3 offset = local.xyz * mat3(rows);
    vec3 position = vec3(rows[0].w, rows[1].w, rows[2].w);
    precise vec3 center = position + offset;
    precise vec3 lost = (center - position) - offset;
    radius += max(length(lost) - 1e-3 * radius, 0.0);

    radius = clamp(radius, 1e-37, 1e37);
    vec4 sphere = vec4(center, (link_bits & WN_LINK_MIRRORED) != 0u ? -radius : radius);
    return is_finite(sphere) ? sphere : vec4(0.0);
}
