#version 450
// The rest of the pyramid, in one workgroup: at 1920 x 1080 that is 697 texels in four levels.
#include "view/params.h"

layout(local_size_x = 256) in;

layout(std140, binding = 2) uniform Pyramid { wn_pyramid_block pyramid; };
layout(std430, binding = 0) coherent buffer Depths { float depths[]; };

#include "gpu/dispatch.glsl"
#include "view/pyramid.glsl"

void main() {
    for (uint level = WN_PYRAMID_BASE_LEVELS; level < pyramid.level_count; level++) {
        uvec2 size = pyramid.levels[level].yz, last = pyramid.levels[level - 1u].yz - 1u;
        FOR_EACH(i, size.x * size.y) {
            uvec2 texel = uvec2(i % size.x, i / size.x);
            float farthest = -1.0;
            for (uint corner = 0u; corner < 4u; corner++) {
                uvec2 finer = min(2u * texel + uvec2(corner % 2u, corner / 2u), last);
                farthest = max(farthest, depths[texel_word(level - 1u, finer)]);
            }
            depths[texel_word(level, texel)] = farthest;
        }
        memoryBarrierBuffer();
        barrier();
    }
}
