#version 450
// Instances that were sorted last by their commands' ranges lie just where they belong.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_write_params params; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 2) readonly buffer Work { uint work[]; };
layout(std430, binding = 3) readonly buffer Places { uint places[]; };
layout(std430, binding = 4) writeonly buffer Instances { uint instances[]; };
#ifdef FADE
layout(std430, binding = 5) readonly buffer History { wn_history history[]; };
#endif

#include "scene/tags.glsl"
#include "view/bins.glsl"
#include "view/history.glsl"
#include "view/instances.glsl"
#include "view/survivors.glsl"

void main() {
    FOR_EACH(i, instances_in_pass()) {
        uint place = places[i] & ~SECOND, object = tag_at(slot_at(place)).object;
        write_instance(first_instance_of_pass() + i, object, fade_of(object, 0u), places[i] != place);
    }
}
