// Marking a lookup in a receiver map. It needs `buffer Maps { uint receiver_maps[]; }`.
#include "view/layout.h"

// `at` is the lookup's coordinates and the depth that it compares with, each from -1 to 1.
uint receiver_cell(uint map, vec3 at) {
    uvec2 cell = uvec2(clamp((0.5 * at.xy + 0.5) * float(WN_RECEIVER_SIDE), 0.0, float(WN_RECEIVER_SIDE - 1u)));
    return map * WN_RECEIVER_WORDS + cell.y * WN_RECEIVER_SIDE + cell.x;
}

// Thousands of pixels share a cell, and nearly all find it marked already.
void mark_receiver(uint cell, float z) {
    uint depth = floatBitsToUint(max(0.5 * z + 0.5, 1e-6));
    if (receiver_maps[cell] < depth) {
        atomicMax(receiver_maps[cell], depth);
    }
}
