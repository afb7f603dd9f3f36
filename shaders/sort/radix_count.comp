#version 450
// Fills each tile's row of the table: for each digit, the tile's keys with that digit or a lower.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_RADIX_DIGITS) in;
layout(std140, binding = 0) uniform Params { wn_radix_count_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer Keys { uint keys[]; };
layout(std430, binding = 2) writeonly buffer Table { uint table[]; };

#include "sort/group_scan.glsl"
#include "sort/keys.glsl"
#include "sort/tiles.glsl"

shared uint counts[WN_RADIX_DIGITS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    uvec2 tile = tile_of_group();
    counts[thread] = 0u;
    barrier();
    for (uint i = thread; i < tile.y; i += gl_WorkGroupSize.x) {
        atomicAdd(counts[digit_of(keys[params.keys_first + tile.x + i])], 1u);
    }
    barrier();
    uint count = counts[thread], total;
    uint lower = group_scan(count, total);
    if (tile.y > 0u) {
        table[group_index() * WN_RADIX_DIGITS + thread] = lower + count;
    }
}
