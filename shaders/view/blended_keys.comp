#version 450
// Gives many blended objects their key for the next stable sort, or for the prefix sum after it.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_blended_params params; };
layout(std430, binding = 0) readonly buffer Counters { wn_blended_counters counters; };
layout(std430, binding = 1) readonly buffer Objects { wn_blended_object objects[]; };
layout(std430, binding = 2) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 3) writeonly buffer Keys { uint keys[]; };
layout(std430, binding = 4) buffer Order { uint order[]; };

#include "gpu/dispatch.glsl"
#include "view/blended.glsl"

void main() {
    FOR_EACH(i, counters.objects) {
        if (params.key == WN_KEY_INDEX) {
            order[i] = i;
            keys[i] = ~objects[i].index; // falling, since the order is turned round at the end
        } else if (params.key == WN_KEY_DISTANCE) {
            keys[i] = objects[order[i]].distance_key;
        } else {
            keys[i] = i < params.blended.room ? blended_count(objects[order[i]]) : 0u;
        }
    }
}
