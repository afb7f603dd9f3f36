#version 450
// Rebuilds the slots in their new order. Slots are derived from the objects' own records, so this
// needs no second copy of them, and takes in all that changed while the sort ran.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) readonly buffer Pairs { uint pairs[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) readonly buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/reach.glsl"
#include "scene/tag_of.glsl"
#include "scene/sorted_keys.glsl"
#include "scene/sphere.glsl"

void place(uint slot, uint object, Link link) {
    vec4 sphere = world_sphere(wn_rows_of(object), link.bits);
    fill_slot(slot, tag_of(object, link), sphere);
    set_slot(object, slot);
    mark_stale(slot / WN_CLUSTER_SLOTS, reach_of(sphere, link.bits));
    if ((link.bits & ~params.link_mask) != 0u) {
        set_bits(object, link.bits & params.link_mask);
    }
}

// The displaced objects get the first tickets.
void end_zones() {
    uint end = ordering.sort_begin + divide_up(ordering.kept, WN_CLUSTER_SLOTS);
    if (params.whole != 0u) {
        ordering.still_end = divide_up(keys_below(KEY_MOVER), WN_CLUSTER_SLOTS);
    }
    ordering.used = ordering.movers_end = ordering.fresh = end;
    ordering.tickets = ordering.displaced;
    ordering.free_count = ordering.stray_count = ordering.retries = 0u;
}

void main() {
    if (thread_index() == 0u) {
        end_zones();
    }
    FOR_EACH(i, (ordering.sort_end - ordering.sort_begin) * WN_CLUSTER_SLOTS) {
        uint slot = ordering.sort_begin * WN_CLUSTER_SLOTS + i;
        bool keyed = i < ordering.kept;
        uint object = keyed ? pairs[params.values_at + i] : 0u;
        Link link = link_of(object);
        if (keyed && (link.bits & WN_LINK_LIVE) != 0u &&
            (MASK(unkeyed, link.slot) & bit_of(link.slot)) == 0u) {
            place(slot, object, link);
        } else {
            vacate(slot);
        }
    }
}
