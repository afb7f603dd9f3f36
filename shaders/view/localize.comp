#version 450
// In a scene with double precision, a slot's sphere is only the nearest float. This works out the
// survivors' spheres anew, relative to the eye that levels are picked for, and the view's later
// kernels read those. A view and its followers thus see the same bits.
#include "view/params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 2) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) writeonly buffer Local { wn_ordering unused; wn_cluster local_clusters[]; };
#define WN_RECORDS_ACCESS readonly
#define WN_RECORDS_BINDING 5

#include "scene/records.glsl"
#include "scene/slots.glsl"
#include "scene/sphere.glsl"
#include "scene/tags.glsl"
#include "view/survivors.glsl"

vec4 local_sphere(Tag tag, bool mirrored) {
    mat3x4 rows = wn_rows_of(tag.object);
    precise vec3 position = (vec3(rows[0].w, rows[1].w, rows[2].w) - camera.lod_eye_high.xyz) +
                            (wn_remainder_of(tag.object) - camera.lod_eye_low.xyz);
    for (int i = 0; i < 3; i++) {
        rows[i].w = position[i];
    }
    return world_sphere(rows, tag.model | (mirrored ? WN_LINK_MIRRORED : 0u));
}

void main() {
    bool busy;
    uint slot = slot_at(nth_place(WN_MAIN, thread_index(), busy));
    if (busy) {
        float radius = SPHERE(slot).w;
        local_clusters[slot / WN_CLUSTER_SLOTS].spheres[slot % WN_CLUSTER_SLOTS] =
            radius != 0.0 ? local_sphere(tag_at(slot), radius < 0.0) : vec4(0.0);
    }
}
