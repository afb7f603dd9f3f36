#version 450
// Selects a few scores in one workgroup, given the maxima of their runs.
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_runs_params params; };
layout(std430, binding = 0) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 1) readonly buffer Maxima { uint maxima[]; };
layout(std430, binding = 2) writeonly buffer Chosen { uint chosen[]; };

#include "sort/group_select.glsl"

void main() {
    uint found = group_select();
    for (uint i = gl_LocalInvocationIndex; i <= found; i += gl_WorkGroupSize.x) {
        chosen[params.chosen_first + i] = i == 0u ? found : group_items[i - 1u].y;
    }
}
