// Slots' spheres and clusters' boxes. The kernel first declares
// `buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; }`.
#include "scene/layout.h"

#define SPHERE(slot) clusters[(slot) / WN_CLUSTER_SLOTS].spheres[(slot) % WN_CLUSTER_SLOTS]

const float FLOAT_MAX = 3.4028234e38;

// Around a cluster or a region. An empty one has `low` above `high`.
struct Box {
    vec3 low, high;
    // The greatest radius over cutoff of its objects: all are too small to draw from farther away
    // than this times the camera's pixel scale.
    float reach;
    uint touched; // the scene's clock when an object last took one of its slots
};

const Box EMPTY_BOX = Box(vec3(FLOAT_MAX), vec3(-FLOAT_MAX), 0.0, 0u);

// The box as it was fitted, even if it is stale.
Box corners_of(wn_packed_box box) {
    return Box(box.low_and_high_x.xyz, vec3(box.low_and_high_x.w, box.high_y, box.high_z),
               box.reach, box.touched);
}

Box unbounded(uint touched) {
    return Box(vec3(-FLOAT_MAX), vec3(FLOAT_MAX), FLOAT_MAX, touched);
}

Box unpack_box(wn_packed_box box) {
    Box corners = corners_of(box);
    return box.reach < 0.0 ? unbounded(box.touched) : corners;
}

wn_packed_box pack_box(Box box) {
    return wn_packed_box(vec4(box.low, box.high.x), box.high.y, box.high.z, box.reach, box.touched);
}

// Wider by the rounding error of its own corners.
Box box_around(vec4 sphere) {
    vec3 half_size = abs(sphere.w) + (abs(sphere.xyz) + abs(sphere.w)) * 2.4e-7;
    return Box(sphere.xyz - half_size, sphere.xyz + half_size, FLOAT_MAX, 0u);
}

// Whether an object has arrived since the prepare whose snapshot had this clock.
bool touched_since(Box box, uint clock) {
    return int(box.touched - clock) > 0;
}

// These may be unbounded, with corners and reach of FLOAT_MAX. A region goes by its first cluster.
#define cluster_box(cluster) \
    ((cluster) < ordering.sections.sorted_end / WN_CLUSTER_SLOTS ? unpack_box(clusters[cluster].box) : unbounded(0u))
#define region_box(cluster) \
    ((cluster) + WN_REGION_CLUSTERS <= ordering.sections.sorted_end / WN_CLUSTER_SLOTS ? unpack_box(clusters[cluster].region) : unbounded(0u))
#define clusters_in_use() ((ordering.opened + ordering.sections.vacated + 63u) / WN_CLUSTER_SLOTS)
