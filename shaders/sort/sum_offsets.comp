#version 450
// The second half of a prefix sum. Each tile adds up the totals before it, which are few enough
// that this costs less than a launch to sum them.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = 256) in;
layout(std140, binding = 0) uniform Params { wn_count_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) buffer Values { uint values[]; };
layout(std430, binding = 2) readonly buffer Totals { uint totals[]; };

#include "sort/count.glsl"
#include "sort/group_scan.glsl"

const uint PER_THREAD = 4u;

uint sum_of_tiles_before(uint tile) {
    uint sum = 0u;
    for (uint i = gl_LocalInvocationIndex; i < tile; i += gl_WorkGroupSize.x) {
        sum += totals[i];
    }
    uint total;
    group_scan(sum, total);
    return total;
}

void main() {
    uint count = lowered_count();
    uint first = group_index() * WN_SUM_TILE;
    uint end = min(first + WN_SUM_TILE, count);
    bool working = first < max(count, 1u);
    uint carried = sum_of_tiles_before(working ? group_index() : 0u);

    for (uint start = first; start < end; start += PER_THREAD * gl_WorkGroupSize.x) {
        uint mine = start + PER_THREAD * gl_LocalInvocationIndex;
        uvec4 before;
        uint sum = 0u;
        for (uint i = 0u; i < PER_THREAD; i++) {
            before[i] = sum;
            sum += mine + i < end ? values[mine + i] : 0u;
        }
        uint total;
        before += carried + group_scan(sum, total);
        carried += total;
        for (uint i = 0u; i < PER_THREAD; i++) {
            if (mine + i < end) {
                values[mine + i] = before[i];
            }
        }
    }
    if (working && end == count && gl_LocalInvocationIndex == 0u) {
        values[count] = carried;
    }
}
