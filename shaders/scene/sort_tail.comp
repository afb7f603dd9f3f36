#version 450
// Moves the slots taken during a sort down over those that it freed.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) readonly buffer Pairs { uint pairs[]; };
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

void main() {
    uint tail = slots_in_use() - ordering.sort_end;
    uint begin = ordering.sort_begin + ordering.kept;
    FOR_EACH(i, tail) {
        rebuild_slot(begin + i, SORTED_OBJECT(ordering.sort_count + i));
    }
    // sort_place emptied the slots before sort_end.
    FOR_EACH(i, min(tail, ordering.sort_count - ordering.kept)) {
        vacate(slots_in_use() - 1u - i);
    }
}
