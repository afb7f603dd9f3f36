#version 450
// A whole sort in one workgroup, in place.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = 256) in;
layout(std140, binding = 0) uniform Params { wn_sort_few_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) coherent buffer Keys { uint keys[]; };
layout(std430, binding = 2) coherent buffer Values { uint values[]; };

#define GROUP_SORT_SIZE WN_GROUP_SORT_SIZE
#include "sort/count.glsl"
#include "sort/group_sort.glsl"
#include "sort/keys.glsl"

void main() {
    uint count = lowered_count();
    bool has_values = params.values_first != WN_NO_WORD;
    for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
        group_items[i] = uvec2(ordered(keys[params.keys_first + i]), i);
    }
    group_sort(count);

    // Every pair is fetched before any is overwritten.
    for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
        uint source = group_items[i].y;
        group_items[i].x = keys[params.keys_first + source];
        if (has_values) {
            group_items[i].y = values[params.values_first + source];
        }
    }
    groupMemoryBarrier();
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
        keys[params.keys_first + i] = group_items[i].x;
        if (has_values) {
            values[params.values_first + i] = group_items[i].y;
        }
    }
}
