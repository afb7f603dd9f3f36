#version 450
// Lists the icons on the screen by rising index, with keys that sort the most important first.
// It also empties the screen.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_gather_params params; };
layout(std430, binding = 0) readonly buffer Icons { uint icons[]; };
layout(std430, binding = 1) readonly buffer Offsets { uint offsets[]; };
layout(std430, binding = 2) writeonly buffer Keys { uint keys[]; };
layout(std430, binding = 3) writeonly buffer Ranked { uint indices[]; };
layout(std430, binding = 4) writeonly buffer Screen {
    wn_icon_screen screen;
    uint cells[];
};

void main() {
    FOR_EACH(cell, params.cell_count) {
        cells[cell] = 0u;
    }
    if (thread_index() == 0u) {
        uvec3 sift = dispatch_for(WN_ICON_SIFT_GROUPS);
        screen = wn_icon_screen(0u, 0u, sift.x, sift.y, sift.z);
    }

    uint index = thread_index();
    if (index >= params.count) {
        return;
    }
    uint place = offsets[index];
    if (offsets[index + 1u] != place) {
        keys[place] = ~icons[params.icons_first + index * params.icons_stride + 3u];
        indices[place] = index;
    }
}
