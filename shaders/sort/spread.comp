#version 450
// Turns a count into the arguments of an indirect launch.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = 1) in;
layout(std140, binding = 0) uniform Params { wn_spread_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) writeonly buffer Arguments { uint groups_x, groups_y, groups_z; };

#include "sort/count.glsl"

void main() {
    uint count = lowered_count();
    uvec3 groups = dispatch_for(max(divide_up(count, params.per_group), 1u));
    groups_x = groups.x;
    groups_y = groups.y;
    groups_z = groups.z;
}
