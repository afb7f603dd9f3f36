#version 450
// Gives each column and each row of tiles a mask, with a bit for each light in view. A tile's
// lights are those in both its masks. The work does not depend on the lights' sizes.
// If the lists would not fit, it first merges tiles until they do.
#include "gpu/dispatch.glsl"
#include "lights/params.h"

layout(local_size_x = WN_LIGHT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_light_bin_params params; };
layout(std430, binding = 0) restrict buffer Visible { wn_visible_header header; };
layout(std430, binding = 1) restrict readonly buffer Rectangles { uint rectangles[]; };
// The columns' masks, then the rows'.
layout(std430, binding = 2) restrict writeonly buffer Masks { uint masks[]; };
layout(std430, binding = 3) restrict readonly buffer Areas { uint areas[WN_LIGHT_MERGES]; };

// No merging saves a light's first entry. Of the room beyond those, two thirds are left for cells.
uint least_merge() {
    uint least = areas[WN_LIGHT_MERGES - 1u], room = params.room / WN_LIGHT_AREA_UNIT;
    uint most = least + (max(room, least) - least) / 3u, merge = 0u;
    for (uint i = 0u; i < WN_LIGHT_MERGES; i++) {
        merge += uint(areas[i] > most);
    }
    return merge;
}

uint mask_word(uint word, uint line, uint columns, uint count, uint merge) {
    uint shift = line < columns ? 0u : 16u, place = line < columns ? line : line - columns;
    uint bits = 0u;
    for (uint bit = 0u; bit < min(count - 32u * word, 32u); bit++) {
        uint span = rectangles[32u * word + bit] >> shift;
        bits |= uint((span & 0xFFu) >> merge <= place && place <= (span >> 8 & 0xFFu) >> merge) << bit;
    }
    return bits;
}

void main() {
    uint count = header.count, words = divide_up(count, 32u);
    uint columns = header.columns, lines = columns + header.rows, merge = least_merge();
    if (gl_GlobalInvocationID == uvec3(0u)) {
        header.merge = merge;
    }
    for (uint word = gl_WorkGroupID.x; word < words; word += gl_NumWorkGroups.x) {
        for (uint line = gl_LocalInvocationIndex; line < lines; line += WN_LIGHT_GROUP) {
            masks[line * words + word] = mask_word(word, line, columns, count, merge);
        }
    }
}
