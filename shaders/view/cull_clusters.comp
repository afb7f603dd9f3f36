#version 450
// Lists the clusters that reach into the frustum: a thread tests a region, then its workgroup
// tests the clusters of each region that survives.
// variants: WATCHED
#include "view/counters.glsl"
#include "view/frustum.glsl"

layout(local_size_x = WN_REGION_CLUSTERS) in;

bool in_frustum(Box box) {
    return box_in_frustum(from_eye(box.low), from_eye(box.high));
}

#ifdef WATCHED
layout(std430, binding = WN_BIND_FIRST) readonly buffer Awake {
    uint awake[];
};

// It may hold an object that is within a band now, or that had something to report last time.
bool is_watched(uint cluster, Box box) {
    vec3 gap = max(max(from_eye(box.low), -from_eye(box.high)), 0.0);
    uint last = max(params.band_count, 1u) - 1u;
    bool near = params.band_count > 0u && length(gap) * 0.9999 <= params.bands[last / 4u][last % 4u];
    return near || cluster >= params.wake_from || awake[cluster] == params.observation - 1u;
}
#endif

shared uint survivors[WN_REGION_CLUSTERS], survivor_count;

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint sorted = ordering.sections.sorted_end / WN_CLUSTER_SLOTS;
    uint used = divide_up(params.opened + ordering.sections.vacated, WN_CLUSTER_SLOTS);
    survivor_count = 0u;
    barrier();

    // Neighbouring regions go to different workgroups, so that each has few to look into.
    uint first = (lane * gl_NumWorkGroups.x * gl_NumWorkGroups.y + group_index()) * WN_REGION_CLUSTERS;
    bool bounded = first + WN_REGION_CLUSTERS <= sorted; // loose clusters have no box
    bool survives = in_frustum(unpack_box(clusters[bounded ? first : 0u].region_box));
#ifdef WATCHED
    survives = true;
#endif
    if (first < used && (survives || !bounded)) {
        survivors[atomicAdd(survivor_count, 1u)] = first;
    }
    barrier();

    uint left = survivor_count;
    if (left == 0u) {
        return;
    }
    do {
        uint cluster = survivors[--left] + lane;
        bool wanted = cluster < used;
        if (cluster < sorted) {
            Box box = unpack_box(clusters[cluster].box);
            wanted = in_frustum(box);
#ifdef WATCHED
            wanted = wanted || is_watched(cluster, box);
#endif
        }
        list_cluster(PASS_MAIN, cluster, wanted);
    } while (left > 0u);
}
