#version 450
// Gives each slot of the sort its key.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) writeonly buffer Pairs { uint pairs[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { uvec2 tags[]; };
#define WN_RECORDS_BINDING 5

#include "scene/slot_map.glsl"
#include "scene/sorting.glsl"

// One axis's say, at one bit, in how the finer bits are turned: it mirrors the first axis, or
// trades places with it.
void turn(inout uint first, inout uint axis, uint bit) {
    uint finer = bit - 1u;
    uint traded = (axis & bit) != 0u ? 0u : (first ^ axis) & finer;
    first ^= (axis & bit) != 0u ? finer : traded;
    axis ^= traded;
}

// Hilbert's curve never jumps, so any run of it is compact; a Morton run can span the world.
uint hilbert(vec3 position, bool solid) {
    uint bits = CURVE_BITS / (solid ? 3u : 2u);
    uvec3 cell = uvec3(clamp(position, 0.0, 0.99999) * float(1u << bits));
    uint code = 0u;
    for (uint bit = 1u << (bits - 1u); bit > 0u; bit >>= 1) {
        uvec3 set = min(cell & bit, 1u);
        code = code << 2 | set.x << 1 | set.y;
        cell.x ^= set.x * (bit - 1u);
        turn(cell.x, cell.y, bit);
        if (solid) {
            code = code << 1 | set.z;
            turn(cell.x, cell.z, bit);
        }
    }
    for (uint shift = 1u; shift < 32u; shift *= 2u) {
        code ^= code >> shift; // from Gray code to a number
    }
    return code;
}

uint place_on_curve(vec3 center) {
    vec3 position = (center - ordering.lattice_origin.xyz) * ordering.lattice_origin.w;
    uint ignored = ordering.flat_axis;
    position = ignored == 0u ? position.yzx : ignored == 1u ? position.xzy : position;
    return hilbert(position, ignored == 3u);
}

void main() {
    FOR_EACH(i, ordering.sort_count) {
        uint slot = ordering.sort_begin + i;
        uint object = object_in(slot);
        uint key = KEY_VACANT;
        if (object != WN_NONE) {
            vec4 sphere = SPHERE(slot);
            bool mover = (link_of(object).bits & WN_LINK_MOVER) != 0u;
            key = mover ? KEY_MOVER : sphere.w != 0.0 ? KEY_STILL : KEY_HIDDEN;
            key |= sphere.w != 0.0 ? place_on_curve(sphere.xyz) : 0u;
        }
        pairs[i] = key;
        SORTED_OBJECT(i) = object;
    }
}
