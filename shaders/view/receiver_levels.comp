#version 450
// The coarser levels of receiver maps, with a workgroup for each map.
#include "view/params.h"

layout(local_size_x = 256) in;

layout(std430, binding = 0) coherent buffer Maps { uint maps[]; };

void main() {
    uint map = gl_WorkGroupID.x * WN_RECEIVER_WORDS;
    for (uint level = 1u; level < WN_RECEIVER_LEVELS; level++) {
        uint side = WN_RECEIVER_SIDE >> level, finer = map + WN_RECEIVER_LEVEL_AT(level - 1u);
        for (uint i = gl_LocalInvocationIndex; i < side * side; i += gl_WorkGroupSize.x) {
            uint below = finer + 4u * i - 2u * (i & side - 1u), above = below + 2u * side;
            maps[map + WN_RECEIVER_LEVEL_AT(level) + i] =
                max(max(maps[below], maps[below + 1u]), max(maps[above], maps[above + 1u]));
        }
        memoryBarrierBuffer();
        barrier();
    }
}
