// Slots' spheres and clusters' boxes. SPHERE needs the kernel to declare
// `buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; }`.
#include "scene/layout.h"

#define SPHERE(slot) clusters[(slot) / WN_CLUSTER_SLOTS].spheres[(slot) % WN_CLUSTER_SLOTS]

const float FLOAT_MAX = 3.4028234e38;

struct Box {
    vec3 low, high;
};

const Box EMPTY_BOX = Box(vec3(FLOAT_MAX), vec3(-FLOAT_MAX));
const Box UNBOUNDED_BOX = Box(vec3(-FLOAT_MAX), vec3(FLOAT_MAX));

// The box as it was fitted, even if it has been outgrown.
Box corners_of(wn_packed_box box) {
    return Box(box.low_and_high_x.xyz, vec3(box.low_and_high_x.w, box.high_y, box.high_z));
}

Box unpack_box(wn_packed_box box) {
    Box corners = corners_of(box);
    return box.outgrown != 0.0 ? UNBOUNDED_BOX : corners;
}

wn_packed_box pack_box(Box box) {
    return wn_packed_box(vec4(box.low, box.high.x), box.high.y, box.high.z, 0.0, 0.0);
}

// Wider by the rounding error of its own corners.
Box box_around(vec4 sphere) {
    vec3 reach = abs(sphere.w) + (abs(sphere.xyz) + abs(sphere.w)) * 2.4e-7;
    return Box(sphere.xyz - reach, sphere.xyz + reach);
}
