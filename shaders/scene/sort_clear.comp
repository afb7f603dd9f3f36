#version 450
// Readies the sort's clusters for their new objects, a thread each. First it lists the objects that
// arrived or jumped while the sort ran, in the order of their slots: they have no place in it.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) readonly buffer Pairs { uint pairs[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) readonly buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) writeonly buffer Displaced { uint displaced[]; };

#include "scene/box_packing.glsl"
#include "scene/sorted_keys.glsl"
#include "scene/tags.glsl"

shared uint counts[WN_REGION_CLUSTERS], total, first;

void list_displaced(uint cluster, uvec2 mask) {
    uint lane = gl_LocalInvocationIndex, count = uint(bitCount(mask.x) + bitCount(mask.y));
    counts[lane] = count;
    total = 0u;
    barrier();
    atomicAdd(total, count);
    barrier();
    if (lane == 0u) {
        first = atomicAdd(ordering.displaced, total);
    }
    barrier();

    uint at = first;
    for (uint i = 0u; i < lane && count > 0u; i++) {
        at += counts[i];
    }
    for (uint word = 0u; word < 2u; word++) {
        for (uint left = mask[word]; left != 0u; left &= left - 1u) {
            uint slot = cluster * WN_CLUSTER_SLOTS + 32u * word + uint(findLSB(left));
            displaced[at++] = unpacked(NAMES(slot)).y;
        }
    }
}

uint low_bits(int count) {
    return count >= 32 ? ~0u : (1u << max(count, 0)) - 1u;
}

void clear(uint cluster, uint kept) {
    uint i = (cluster - ordering.sort_begin) * WN_CLUSTER_SLOTS;
    uint key = i < kept ? pairs[i] : KEY_VACANT;
    uint kind = key >= KEY_MOVER ? WN_CLUSTER_MOVERS : 0u;
    wn_packed_box empty = pack_box(EMPTY_BOX);
    empty.touched = params.store.clock;
    empty.reach = i < kept ? WN_STALE : 0u;

    clusters[cluster].box = empty;
    clusters[cluster].occupied[0] = low_bits(int(kept - i));
    clusters[cluster].occupied[1] = low_bits(int(kept - i) - 32);
    clusters[cluster].state = i < kept ? WN_CLUSTER_SORTED | kind : 0u;
    clusters[cluster].key = key;
    clusters[cluster - cluster % WN_REGION_CLUSTERS].region.reach = WN_STALE;
    clusters[cluster - cluster % WN_REGION_CLUSTERS].region.touched = params.store.clock;
}

void main() {
    uint cluster = ordering.sort_begin + thread_index(), kept = keys_below(KEY_VACANT);
    bool exists = cluster < ordering.used;
    uvec2 mask = uvec2(0u);
    for (uint word = 0u; word < 2u && exists; word++) {
        mask[word] = clusters[cluster].occupied[word] & clusters[cluster].unkeyed[word];
    }
    list_displaced(cluster, mask);
    if (exists) {
        clear(cluster, kept);
    }
    if (thread_index() == 0u) {
        ordering.kept = kept;
        ordering.sort_end = ordering.used;
    }
}
