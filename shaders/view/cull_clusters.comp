#version 450
// Lists the clusters that reach into the frustum and may hold something large enough to draw: a
// thread tests a region, then its workgroup tests the clusters of each region that survives. As a
// prepare's first kernel, it also zeroes the counters of the others.
#include "view/params.h"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params {
    wn_cull_params params;
#ifdef CASTERS
    wn_caster_params casters;
#endif
};
layout(std140, binding = 1) uniform Camera { wn_camera_block given_camera; };
layout(std430, binding = 0) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 1) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 2) buffer Work { uint work[]; };
#ifdef EVENTS
layout(std430, binding = 3) readonly buffer Awake { uint awake[]; };
#endif
#ifdef HISTORY
layout(std430, binding = 4) readonly buffer History { wn_history history[]; };
#endif
#ifdef LOD_HISTORY
layout(std430, binding = 5) readonly buffer LodHistory { wn_history lod_history[]; };
#endif

#include "view/camera_copy.glsl"
#include "view/cluster_list.glsl"
#include "view/frustum.glsl"
#include "view/reset.glsl"
#ifdef CASTERS
#include "view/casters.glsl"
#endif

float distance_to(vec3 low, vec3 high) {
    return length(max(max(low, -high), 0.0));
}

bool is_too_small(Box box) {
    float range = distance_to(from_lod_eye(box.low), from_lod_eye(box.high));
    range = camera.lod_eye_low.w != 0.0 ? 1.0 : range;
    return params.pixel_scale >= 0.0 && box.reach < FLOAT_MAX && params.pixel_scale * box.reach < range;
}

bool holds(wn_held_clusters held, wn_history past, Box box, bool region) {
    bool had_level = (region ? past.seen : past.found) - held.stamp <= 1u;
    return held.any != 0u && (had_level || touched_since(box, held.clock));
}

// Hysteresis or a fade, of this view or of its lod_view, may keep an object of it in the lists.
bool is_held(uint cluster, Box box, bool region) {
    bool held = false;
#ifdef HISTORY
    held = holds(params.own, history[params.own.clusters_at + cluster], box, region);
#endif
#ifdef LOD_HISTORY
    held = held || holds(params.lead, lod_history[params.lead.clusters_at + cluster], box, region);
#endif
    return held;
}

bool may_hold_casters(Box box) {
#ifdef CASTERS
    vec3 low = from_eye(box.low), high = from_eye(box.high), reach = (high - low) * 0.5;
    float farthest = max(largest(low), largest(high));
    return casters.culls_clusters == 0u || farthest > 1e18 ||
           may_shade(low + reach, mat3(reach.x, 0, 0, 0, reach.y, 0, 0, 0, reach.z), farthest * 4e-6);
#else
    return true;
#endif
}

bool may_draw(uint cluster, Box box, bool region) {
    return box_in_frustum(from_eye(box.low), from_eye(box.high)) &&
           (!is_too_small(box) || is_held(cluster, box, region)) && may_hold_casters(box);
}

// It may hold an object that is within a band now, or that had something to report last time.
bool may_have_events(uint cluster, Box box) {
#ifdef EVENTS
    return distance_to(from_eye(box.low), from_eye(box.high)) * 0.9999 <= params.farthest_band ||
           touched_since(box, params.observed_clock) || awake[cluster] == params.observation - 1u;
#else
    return false;
#endif
}

shared uint regions[WN_REGION_CLUSTERS], region_count;

void main() {
    load_camera();
    uint lane = gl_LocalInvocationIndex;
    uint used = clusters_in_use();
    region_count = 0u;
    barrier();

    // Neighbouring regions go to different workgroups, so that each has few to look into.
    uint first = (lane * gl_NumWorkGroups.x * gl_NumWorkGroups.y + group_index()) * WN_REGION_CLUSTERS;
#ifdef EVENTS
    bool survives = first < used;
#else
    bool survives = first < used && may_draw(first, region_box(first), true);
#endif
    if (survives) {
        regions[atomicAdd(region_count, 1u)] = first;
    }
    reset_work(params.reset);
    barrier();

    for (uint left = region_count; left > 0u; left--) {
        uint cluster = regions[left - 1u] + lane;
        bool wanted = cluster < used;
        if (wanted) {
            Box box = cluster_box(cluster);
            wanted = may_draw(cluster, box, false) || may_have_events(cluster, box);
        }
        uint nth = append_cluster(WN_MAIN, wanted);
        if (wanted) {
            survivors[nth].cluster = cluster;
        }
    }
}
