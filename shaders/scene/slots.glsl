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

Box unpack_box(wn_packed_box box) {
    return box.tail.z != 0.0 ? UNBOUNDED_BOX : Box(box.head.xyz, vec3(box.head.w, box.tail.xy));
}

wn_packed_box pack_box(Box box) {
    return wn_packed_box(vec4(box.low, box.high.x), vec4(box.high.yz, 0.0, 0.0));
}

// Wider by the rounding error of its own corners.
Box box_around(vec4 sphere) {
    vec3 reach = abs(sphere.w) + (abs(sphere.xyz) + abs(sphere.w)) * 2.4e-7;
    return Box(sphere.xyz - reach, sphere.xyz + reach);
}
