#version 450
// Lists the clusters that reach into the frustum: a thread tests a region, then its workgroup
// tests the clusters of each region that survives. As a prepare's first kernel, it also zeroes the
// counters of the others.
#include "view/params.h"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params { wn_cull_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block given_camera; };
layout(std430, binding = 0) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 1) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 2) writeonly buffer Zeroed { uint zeroed[]; };
#ifdef EVENTS
layout(std430, binding = 3) readonly buffer Awake { uint awake[]; };
#endif

#include "view/camera_copy.glsl"
#include "view/cluster_list.glsl"
#include "view/frustum.glsl"

bool in_frustum(Box box) {
    return box_in_frustum(from_eye(box.low), from_eye(box.high));
}

// It may hold an object that is within a band now, or that had something to report last time.
bool may_have_events(uint cluster, Box box) {
#ifdef EVENTS
    vec3 gap = max(max(from_eye(box.low), -from_eye(box.high)), 0.0);
    return length(gap) * 0.9999 <= params.farthest_band || touched_since(box, params.observed_clock) ||
           awake[cluster] == params.observation - 1u;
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
    bool survives = in_frustum(region_box(first < used ? first : 0u));
#ifdef EVENTS
    survives = true;
#endif
    if (first < used && survives) {
        regions[atomicAdd(region_count, 1u)] = first;
    }
    FOR_EACH(word, params.zeroed_words) {
        zeroed[word] = 0u;
    }
    barrier();

    for (uint left = region_count; left > 0u; left--) {
        uint cluster = regions[left - 1u] + lane;
        bool wanted = cluster < used;
        if (wanted) {
            Box box = cluster_box(cluster);
            wanted = in_frustum(box) || may_have_events(cluster, box);
        }
        uint nth = append_cluster(WN_MAIN, wanted);
        if (wanted) {
            survivors[nth].cluster = cluster;
        }
    }
}
