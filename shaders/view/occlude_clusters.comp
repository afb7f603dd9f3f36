#version 450
// Lists, for the late pass, those of the main pass's clusters that the pyramid does not hide.
// It also zeroes the bins for that pass.
#include "view/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_reset_params reset; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std140, binding = 2) uniform Pyramid { wn_pyramid_block pyramid; };
layout(std430, binding = 0) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 1) readonly buffer Depths { float depths[]; };
layout(std430, binding = 2) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 3) buffer Work { uint work[]; };

#include "scene/slots.glsl"
#include "view/camera.glsl"
#include "view/cluster_list.glsl"
#include "view/occlusion.glsl"
#include "view/reset.glsl"

bool is_hidden(uint cluster) {
    Box box = cluster_box(cluster);
    if (any(greaterThan(max(abs(box.low), abs(box.high)), vec3(1e18)))) {
        return false;
    }
    vec3 low = from_eye(box.low), high = from_eye(box.high), reach = (high - low) * 0.5001;
    return is_occluded(to_clip((low + high) * 0.5), pyramid.to_clip[0] * reach.x,
                       pyramid.to_clip[1] * reach.y, pyramid.to_clip[2] * reach.z);
}

void main() {
    reset_work(reset);
    uint count = kept[WN_MAIN].count;
    FOR_EACH_TOGETHER(i, count) {
        bool shows = i < count && !is_hidden(survivors[i].cluster);
        uint nth = append_cluster(WN_LATE, shows);
        if (shows) {
            survivors[nth].late = i;
        }
    }
}
