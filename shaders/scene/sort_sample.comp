#version 450
// Starts a sort: fixes its clusters, and finds the highest priority in each bucket of its sample.
// An atomic has no room for the slot too, so every slot that leads for a while is listed in Pairs,
// for sort_plan.comp to find the winners among. That is about 10 slots a bucket.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) writeonly buffer Pairs { uint candidates[]; };
layout(std430, binding = 1) coherent buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) readonly buffer Tags { wn_wide_uvec2 tags[]; };

#include "scene/min_hash.glsl"

void main() {
    uint begin = params.whole != 0u ? 0u : ordering.still_end;
    uint slot_count = (ordering.used - begin) * WN_CLUSTER_SLOTS;
    if (thread_index() == 0u) {
        ordering.sort_begin = begin;
        ordering.sort_count = slot_count;
        ordering.displaced = 0u;
    }
    FOR_EACH(i, slot_count) {
        uint slot = begin * WN_CLUSTER_SLOTS + i;
        Hash hash = hash_of(slot);
        // The plain read spares nearly all of the atomics.
        if (hash.priority > ordering.priorities[hash.bucket] &&
            hash.priority > atomicMax(ordering.priorities[hash.bucket], hash.priority)) {
            candidates[atomicAdd(ordering.candidates, 1u)] = slot;
        }
    }
}
