#version 450
// Lists, for the late pass, those of the main pass's clusters that the pyramid does not hide.
#include "view/counters.glsl"
#include "view/occlusion.glsl"
#include "view/scene_slots.glsl"

layout(local_size_x = 64) in;

bool is_hidden(uint cluster) {
    Box box = unpack_box(clusters[cluster].box);
    if (cluster >= ordering.sections.sorted_end / WN_CLUSTER_SLOTS ||
        any(greaterThan(max(abs(box.low), abs(box.high)), vec3(1e18)))) {
        return false;
    }
    vec3 low = from_eye(box.low), high = from_eye(box.high), reach = (high - low) * 0.5001;
    return is_occluded(to_clip((low + high) * 0.5), pyramid.to_clip[0] * reach.x,
                       pyramid.to_clip[1] * reach.y, pyramid.to_clip[2] * reach.z);
}

void main() {
    uint count = work[cluster_counter(PASS_MAIN)];
    FOR_EACH_TOGETHER(i, count) {
        uint cluster = work[params.clusters_at + min(i, count - 1u)] - 1u;
        list_cluster(PASS_LATE, cluster, i < count && !is_hidden(cluster));
    }
}
