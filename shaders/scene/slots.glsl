// Slots' spheres and clusters' boxes. The kernel first declares
// `buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; }`.
#include "gpu/wide_loads.glsl"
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
    vec4 first_four = unpacked(box.low_and_high_x);
    return Box(first_four.xyz, vec3(first_four.w, box.high_y, box.high_z),
               uintBitsToFloat(box.reach & ~WN_STALE), box.touched);
}

// A stale box is unbounded.
Box unpack_box(wn_packed_box box) {
    Box corners = corners_of(box);
    Box unbounded = Box(vec3(-FLOAT_MAX), vec3(FLOAT_MAX), FLOAT_MAX, box.touched);
    return box.reach >= WN_STALE ? unbounded : corners;
}

float longest_side(Box box) {
    vec3 sides = clamp(box.high - box.low, 0.0, 1e37);
    return max(sides.x, max(sides.y, sides.z));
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

#define cluster_box(cluster) unpack_box(clusters[cluster].box)
#define region_box(first_cluster) unpack_box(clusters[first_cluster].region)
#define clusters_in_use() ordering.used
