#version 450
// Gives the instances of a view with an order their key for the next stable sort.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_sort_key_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 2) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Work { uint work[]; };
layout(std430, binding = 4) readonly buffer Places { uint places[]; };
layout(std430, binding = 5) writeonly buffer Keys { uint keys[]; };
#ifdef FADE
layout(std430, binding = 6) readonly buffer History { wn_history history[]; };
#endif

#include "scene/slots.glsl"
#include "scene/tags.glsl"
#include "view/bins.glsl"
#include "view/camera.glsl"
#include "view/history.glsl"
#include "view/survivors.glsl"

// The start of its command's range, which is that of the solid bin.
uint range_key(uint place, bool second) {
    uint verdict = VERDICT(place);
    Tag tag = tag_at(slot_at(place));
    uint level = second ? fade_of(tag.object, verdict).from : level_of(verdict);
    return work[params.bins.starts_at + bin_of(tag.model, level, verdict, solid(level))];
}

void main() {
    FOR_EACH(i, instances_in_pass()) {
        uint place = places[i] & ~SECOND;
        keys[i] = params.by_distance != 0u ? distance_key(SPHERE(slot_at(place)).xyz)
                                           : range_key(place, places[i] != place);
    }
}
