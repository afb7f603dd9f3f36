#version 450
// Writes the shown icons out, far to near. At equal depths the more important is drawn later.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_emit_params params; };
layout(std430, binding = 0) readonly buffer Screen { wn_icon_screen screen; };
layout(std430, binding = 1) readonly buffer Shown { wn_icon_shown shown[]; };
layout(std430, binding = 2) readonly buffer Places { uint places[]; }; // near to far
layout(std430, binding = 3) writeonly buffer Placed { uint placed[]; };
layout(std430, binding = 4) writeonly buffer Command { uint command[]; };

#include "queries/icon_output.glsl"

void main() {
    uint i = thread_index(), count = screen.shown_count;
    write_command(count);
    if (i < count) {
        write_icon(i, shown[places[count - 1u - i]]);
    }
}
