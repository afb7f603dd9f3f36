#version 450
// Applies the CPU's changes. No two name the same light.
#include "gpu/dispatch.glsl"
#include "lights/params.h"

layout(local_size_x = WN_LIGHT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_light_edit_params params; };
layout(std430, binding = 0) restrict readonly buffer Edits { wn_light_edit edits[]; };
layout(std430, binding = 1) restrict writeonly buffer Records { wn_light_record records[]; };

void main() {
    uint at = thread_index();
    if (at >= params.count) {
        return;
    }
    uint index = edits[at].index, fields = edits[at].fields;
    if (fields == WN_LIGHT_WHOLE) {
        records[index] = edits[at].values;
        return;
    }
    if ((fields & WN_LIGHT_POSITION) != 0u) {
        records[index].position.xyz = edits[at].values.position.xyz;
        records[index].remainder = edits[at].values.remainder;
    }
    if ((fields & WN_LIGHT_DIRECTION) != 0u) {
        records[index].direction = edits[at].values.direction;
    }
    if ((fields & WN_LIGHT_COLOR) != 0u) {
        records[index].color = edits[at].values.color;
    }
}
