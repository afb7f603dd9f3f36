#version 450
// Marks the lookups that the prepass left in the picture, of every sample, in the receiver maps. A
// thread takes a tile of pixels, and marks once for each run of them that share a cell.
#include "shaders/render/blocks.h"

layout(local_size_x = WN_RECEIVER_GROUP, local_size_y = WN_RECEIVER_GROUP) in;

layout(std140, binding = 0) uniform Params { uvec2 size; uint columns, samples; };
layout(std430, binding = 0) buffer Maps { uint receiver_maps[]; };
#ifdef MULTISAMPLE
layout(binding = WN_UNIT_PICTURE) uniform sampler2DMS lookups;
#define SAMPLES samples
#else
layout(binding = WN_UNIT_PICTURE) uniform sampler2D lookups;
#define SAMPLES 1u
#endif

#include "gpu/dispatch.glsl"
#include "view/receiver_marks.glsl"

void main() {
    uvec2 group = uvec2(group_index() % columns, group_index() / columns);
    uvec2 first = (group * WN_RECEIVER_GROUP + gl_LocalInvocationID.xy) * WN_RECEIVER_TILE;
    uvec2 last = size - 1u;
    uint cell = WN_NONE;
    float farthest = 0.0;
    for (uint i = 0u; i < WN_RECEIVER_TILE * WN_RECEIVER_TILE * SAMPLES; i++) {
        uint nth = i / SAMPLES;
        uvec2 pixel = min(first + uvec2(nth % WN_RECEIVER_TILE, nth / WN_RECEIVER_TILE), last);
        vec4 lookup = texelFetch(lookups, ivec2(pixel), int(i % SAMPLES));
        uint next = lookup.w > 0.0 ? receiver_cell(uint(lookup.w) - 1u, lookup.xyz) : WN_NONE;
        if (next != cell && cell != WN_NONE) {
            mark_receiver(cell, farthest);
        }
        farthest = next == cell ? max(farthest, lookup.z) : lookup.z;
        cell = next;
    }
    if (cell != WN_NONE) {
        mark_receiver(cell, farthest);
    }
}
