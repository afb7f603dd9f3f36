#version 450
// Hands the sorted indices to the caller, after their number.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_emit_params params; };
layout(std430, binding = 0) readonly buffer State { wn_select_state state; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 2) writeonly buffer Chosen { uint chosen[]; };

void main() {
    uint i = thread_index();
    if (i == 0u) {
        chosen[params.chosen_first] = state.found;
    }
    if (i < state.found) {
        chosen[params.chosen_first + 1u + i] = indices[i];
    }
}
