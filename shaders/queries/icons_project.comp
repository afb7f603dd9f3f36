#version 450
// Each icon's full square, and whether it reaches the screen.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_project_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer Icons { uint icons[]; };
layout(std430, binding = 2) readonly buffer Sizes { uint sizes[]; };
layout(std430, binding = 3) writeonly buffer Squares { wn_wide_vec4 squares[]; };
layout(std430, binding = 4) writeonly buffer Fades { float fades[]; };
layout(std430, binding = 5) writeonly buffer Offsets { uint on_screen[]; }; // to be summed

#include "queries/icon_projection.glsl"
#include "sort/count.glsl"

void main() {
    uint index = thread_index();
    if (index >= params.most) {
        return;
    }
    vec4 square;
    float fade;
    bool shows = index < lowered_count() && project(index, square, fade);
    if (shows) {
        squares[index] = widened(square);
        fades[index] = fade;
    }
    on_screen[index] = uint(shows);
}
