#version 450
// Collects the listed objects that have a blended mesh.
#include "view/list_params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params { wn_blended_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 2) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 4) buffer Counters { wn_blended_counters counters; };
layout(std430, binding = 5) writeonly buffer Objects { wn_blended_object objects[]; };
#ifdef FADE
layout(std430, binding = 6) readonly buffer History { wn_history history[]; };
#endif

#include "scene/slots.glsl"
#include "scene/tags.glsl"
#include "view/blended.glsl"
#include "view/camera.glsl"
#include "view/history.glsl"
#include "view/survivors.glsl"

void main() {
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index(), busy), slot = slot_at(place);
    uint verdict = VERDICT(place) * uint(busy);
    if (!is_listed(verdict, WN_MAIN) && !is_listed(verdict, WN_LATE)) {
        return;
    }
    Tag tag = tag_at(slot);
    wn_blended_object object =
        wn_blended_object(0u, tag.object, tag.model, pack_fade(fade_of(tag.object, verdict)));
    if (blended_count(object) > 0u) {
        object.distance_key = distance_key(SPHERE(slot).xyz);
        uint nth = atomicAdd(counters.objects, 1u); // one address: GPUs' compilers aggregate it
        objects[nth] = object;
    }
}
