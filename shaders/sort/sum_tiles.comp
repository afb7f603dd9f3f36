#version 450
// The first half of a prefix sum: each tile's total.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = 256) in;
layout(std140, binding = 0) uniform Params { wn_count_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer Values { uint values[]; };
layout(std430, binding = 2) writeonly buffer Totals { uint totals[]; };

#include "sort/count.glsl"

shared uint total;

void main() {
    uint count = lowered_count();
    uint thread = gl_LocalInvocationIndex;
    uint first = group_index() * WN_SUM_TILE;
    if (thread == 0u) {
        total = 0u;
    }
    barrier();

    uint sum = 0u;
    for (uint i = first + thread; i < min(first + WN_SUM_TILE, count); i += gl_WorkGroupSize.x) {
        sum += values[i];
    }
    atomicAdd(total, sum);
    barrier();
    if (thread == 0u && first < count) {
        totals[group_index()] = total;
    }
}
