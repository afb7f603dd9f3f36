#version 450
// Takes some of the stray clusters apart. Each of their objects finds its place on the curve, and
// takes a vacant slot there. One that finds none goes to a free cluster, and is tried again later.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params { wn_upkeep_params params; };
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

const uint TRIES = 3u; // clusters: the one that has its key, the next, and the one before

// The last cluster of a zone whose first key is not above this one, or else its first.
uint cluster_with_key(uint begin, uint end, uint key) {
    for (uint count = end - begin; count > 1u; count -= count / 2u) {
        begin += clusters[begin + count / 2u].key <= key ? count / 2u : 0u;
    }
    return begin;
}

// A cluster that has emptied may since have gone to other objects, and keeps only its key.
uint claim_near(uint begin, uint end, uint key) {
    uint home = cluster_with_key(begin, end, key), slot = WN_NONE;
    for (uint i = 0u; i < TRIES && slot == WN_NONE; i++) {
        uint cluster = i % 2u == 0u ? home - i / 2u : home + i / 2u + 1u;
        if (cluster - begin < end - begin && (clusters[cluster].state & WN_CLUSTER_SORTED) != 0u) {
            slot = claim_in(cluster);
        }
    }
    return slot;
}

// Where the world had no objects at the last sort, neighbours on the curve may be far apart.
bool is_near(Box box, vec4 sphere, float reach) {
    float side = longest_side(box);
    return box_holds(Box(box.low - side, box.high + side, 0.0, 0u), sphere) &&
           reach * 0.25 <= box.reach;
}

void rehome(uint slot) {
    vec4 sphere = unpacked(SPHERE(slot));
    Tag tag = tag_at(slot);
    uint bits = link_of(tag.object).bits;
    float reach = reach_of(sphere, bits);
    bool mover = (bits & WN_LINK_MOVER) != 0u;
    uint still_end = ordering.still_end;
    uint taken = claim_near(mover ? still_end : 0u, mover ? ordering.movers_end : still_end,
                            key_of(mover ? WN_ZONE_MOVERS : WN_ZONE_STILL, sphere, reach, bits));

    Box box = corners_of(clusters[taken != WN_NONE ? taken / WN_CLUSTER_SLOTS : 0u].box);
    if (taken != WN_NONE && !is_near(box, sphere, reach)) {
        atomicAnd(MASK(occupied, taken), ~bit_of(taken));
        taken = WN_NONE;
    }
    bool fits = taken != WN_NONE && box_holds(box, sphere) && reach <= box.reach;
    if (taken == WN_NONE) {
        taken = claim_next(0u);
        atomicAdd(ordering.bounced, uint(taken != WN_NONE));
    }
    if (taken != WN_NONE) {
        arrive(taken, tag, sphere, reach, fits);
        set_slot(tag.object, taken);
        vacate(slot);
    }
}

void main() {
    // Each round starts elsewhere in the list, so that all get their turn.
    uint count = ordering.stray_count, start, unused;
    umulExtended(params.store.clock * 0x9E3779B9u, count, start, unused);
    FOR_EACH(i, ordering.retries * WN_CLUSTER_SLOTS) {
        uint cluster = clusters[(start + i / WN_CLUSTER_SLOTS) % count].lists[WN_STRAY_LIST];
        uint slot = cluster * WN_CLUSTER_SLOTS + i % WN_CLUSTER_SLOTS;
        if ((MASK(occupied, slot) & bit_of(slot)) != 0u) {
            rehome(slot);
        }
    }
}
