// Whether something can shade a receiver. It needs Work, and a uniform `wn_caster_params casters`.
// A shape is a box, given by its centre and three half-edges, grown all round by `radius`.
#include "view/camera.glsl"

float reach_along(vec3 direction, mat3 half_edges) {
    return dot(abs(direction * half_edges), vec3(1.0));
}

bool touches_swept_frustum(vec3 center, mat3 half_edges, float radius) {
    float nearest = 0.0;
    for (uint i = 0u; i < WN_SWEPT_PLANES; i++) {
        vec4 plane = casters.planes[i];
        nearest = min(nearest, dot(plane.xyz, center) + plane.w + reach_along(plane.xyz, half_edges));
    }
    return nearest >= -radius;
}

// It reads at most 5 x 5 cells of one level.
bool is_before_a_receiver(vec3 center, mat3 half_edges, float radius) {
    vec3 middle, reach;
    for (int i = 0; i < 3; i++) {
        vec4 row = casters.to_map[i];
        middle[i] = dot(row.xyz, center) + row.w;
        reach[i] = reach_along(row.xyz, half_edges) + length(row.xyz) * radius + casters.lookup_reach[i];
    }
    const float LAST = float(WN_RECEIVER_SIDE - 1u);
    uvec2 first = uvec2(clamp(middle.xy - reach.xy, 0.0, LAST));
    uvec2 last = uvec2(clamp(middle.xy + reach.xy, 0.0, LAST));
    uint level = uint(max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0));
    first >>= level;
    last >>= level;

    // Depths are not negative, so their bits are in the same order.
    uint nearest = uint(max(floatBitsToInt(middle.z - reach.z), 0));
    uint cells = casters.receivers_at + WN_RECEIVER_LEVEL_AT(level), side = WN_RECEIVER_SIDE >> level;
    bool found = false;
    for (uvec2 cell = first; !found && cell.y <= last.y;) {
        found = work[cells + cell.y * side + cell.x] > nearest;
        cell = cell.x < last.x ? uvec2(cell.x + 1u, cell.y) : uvec2(first.x, cell.y + 1u);
    }
    return found;
}

bool may_shade(vec3 center, mat3 half_edges, float radius) {
    radius += (largest(center) + radius) * 1e-6;
    return radius > 1e18 || touches_swept_frustum(center, half_edges, radius) &&
                                (casters.receivers_at == WN_NONE || is_before_a_receiver(center, half_edges, radius));
}

bool is_large_enough_to_cast(vec3 center, float radius) {
    return !(radius < casters.lookup_reach.w * (camera.forward.w != 0.0 ? 1.0 : length(center)));
}
