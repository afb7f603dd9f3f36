#version 450
// Rebuilds the sorted slots in their new order. Slots are derived from the objects' own records, so
// this needs no second copy of them, and takes in all that changed while the sort ran.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) buffer Pairs { uint pairs[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) readonly buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/rebuild.glsl"
#include "scene/sorting.glsl"

uint first_of_kind(uint kind) {
    uint low = 0u, high = ordering.sort_count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        bool before = pairs[middle] < kind;
        low = before ? middle + 1u : low;
        high = before ? high : middle;
    }
    return low;
}

void main() {
    if (thread_index() == 0u) {
        ordering.movers_begin = ordering.sort_begin + first_of_kind(KEY_MOVER);
        ordering.kept = first_of_kind(KEY_VACANT);
    }
    FOR_EACH(i, ordering.sort_count) {
        uint object = SORTED_OBJECT(i);
        bool left = object != WN_NONE && link_of(object).slot >= ordering.sort_end;
        rebuild_slot(ordering.sort_begin + i, left ? WN_NONE : object);
    }
    // Slots taken since the sort began stay loose; the next kernel closes the gap before them.
    FOR_EACH(i, slots_in_use() - ordering.sort_end) {
        SORTED_OBJECT(ordering.sort_count + i) = object_in(ordering.sort_end + i);
    }
}
