#version 450
// Frees the slots of objects that the CPU has removed, a `run` of them in each thread.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Changes { uint removals[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
#define WN_RECORDS_BINDING 5

#include "scene/slot_map.glsl"

void main() {
    uint i = thread_index() * params.run, end = min(i + params.run, params.count);
    if (i >= end) {
        return;
    }
    do {
        uint object = removals[i];
        vacate(link_of(object).slot);
        set_bits(object, WN_LINK_MODEL);
    } while (++i < end);
}
