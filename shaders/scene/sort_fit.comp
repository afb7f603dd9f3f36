#version 450
// Ends a sort: a box for each cluster, and one for each region of them.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

#include "scene/slots.glsl"

// Movers' boxes are wider by this share of their longest side, so that they hold for a while.
const float MOVERS_MARGIN = 0.25;

shared Box boxes[WN_REGION_CLUSTERS];

Box joined(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high), max(a.reach, b.reach), params.clock);
}

Box fit(uint cluster) {
    Box box = EMPTY_BOX;
    for (uint i = 0u; i < WN_CLUSTER_SLOTS; i++) {
        vec4 sphere = clusters[cluster].spheres[i];
        if (sphere.w != 0.0) {
            box = joined(box, box_around(sphere));
        }
    }
    if ((cluster + 1u) * WN_CLUSTER_SLOTS > ordering.movers_begin && box.low.x <= box.high.x) {
        vec3 size = min(box.high - box.low, 1e37);
        float margin = MOVERS_MARGIN * max(size.x, max(size.y, size.z));
        box = Box(box.low - margin, box.high + margin, box.reach, 0u);
    }
    return box;
}

void finish(uint sorted_end) {
    ordering.sections.vacated -= ordering.sort_count - ordering.kept;
    ordering.sections.sorted_end = sorted_end;
    ordering.sort_end = 0u;
    if (params.whole != 0u) {
        ordering.sections.still_end = ordering.movers_begin / WN_CLUSTER_SLOTS * WN_CLUSTER_SLOTS;
        ordering.sections.outgrown = 0u;
    }
}

void main() {
    uint cluster_count = params.store.cluster_count;
    uint region = params.first_region + group_index();
    uint cluster = region * WN_REGION_CLUSTERS + gl_LocalInvocationIndex;
    uint sorted = (ordering.sort_begin + ordering.kept) / WN_CLUSTER_SLOTS;

    Box box = EMPTY_BOX;
    if (cluster < ordering.sort_begin / WN_CLUSTER_SLOTS) {
        box = unpack_box(clusters[cluster].box);
    } else if (cluster < cluster_count) {
        box = cluster < sorted ? fit(cluster) : EMPTY_BOX;
        box.touched = params.clock;
        clusters[cluster].box = pack_box(box);
    }
    boxes[gl_LocalInvocationIndex] = box;
    barrier();

    if (gl_LocalInvocationIndex == 0u && cluster < cluster_count) {
        for (uint i = 1u; i < WN_REGION_CLUSTERS; i++) {
            box = joined(box, boxes[i]);
        }
        clusters[cluster].region = pack_box(box);
    }
    if (thread_index() == 0u) {
        finish(sorted * WN_CLUSTER_SLOTS);
    }
}
