#version 450
// Scatters the remainders of new positions from the CPU.
#include "gpu/dispatch.glsl"
#include "scene/remainders.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { uint count; };
layout(std430, binding = 0) readonly buffer Remainders { wn_remainder remainders[]; };
#define WN_RECORDS_ACCESS
#define WN_RECORDS_BINDING 1

#include "scene/records.glsl"

void main() {
    uint i = thread_index();
    if (i < count) {
        wn_remainder given = remainders[i];
        WN_REMAINDER(given.object) = vec4(given.x, given.y, given.z, 0.0);
    }
}
