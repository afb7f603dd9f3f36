#version 450
// Gives each slot of the sort its key. Pairs holds the keys, and then their objects.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) writeonly buffer Pairs { uint pairs[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
#define WN_RECORDS_BINDING 5

#include "scene/curve.glsl"
#include "scene/reach.glsl"
#include "scene/slot_map.glsl"

void main() {
    FOR_EACH(i, ordering.sort_count) {
        uint slot = ordering.sort_begin * WN_CLUSTER_SLOTS + i;
        uint key = KEY_VACANT, object = unpacked(NAMES(slot)).y;
        if ((MASK(occupied, slot) & bit_of(slot)) != 0u) {
            vec4 sphere = unpacked(SPHERE(slot));
            uint bits = link_of(object).bits & params.link_mask;
            // A whole sort gives both zones one curve.
            key = key_of(WN_ZONE_MOVERS, sphere, reach_of(sphere, bits), bits);
        }
        if (slot % 32u == 0u) {
            MASK(unkeyed, slot) = 0u;
        }
        pairs[i] = key;
        pairs[params.values_at + i] = object;
    }
}
