#version 450
// The pyramid's four finest levels, from the depth texture. A thread takes 4 x 4 pixels, and its
// workgroup reduces them in shared memory.
#include "view/params.h"

const uint SIDE = WN_PYRAMID_BASE_SIDE;
layout(local_size_x = SIDE * SIDE) in;

layout(std140, binding = 2) uniform Pyramid { wn_pyramid_block pyramid; };
layout(std430, binding = 0) writeonly buffer Depths { float depths[]; };
#ifdef MULTISAMPLE
layout(binding = 0) uniform sampler2DMS depth;
#else
layout(binding = 0) uniform sampler2D depth;
#endif

#include "gpu/dispatch.glsl"
#include "view/pyramid.glsl"

shared float tile[SIDE * SIDE];

// Of 2 x 2 pixels. Past the edge, the last row or column stands in.
float farthest_of_four(uvec2 first) {
    float toward_far = sign(pyramid.depth.x);
#ifdef MULTISAMPLE
    vec4 four = vec4(-1.0);
    for (int i = 0; i < 4; i++) {
        uvec2 pixel = min(first + uvec2(i % 2, i / 2), uvec2(pyramid.width, pyramid.height) - 1u);
        for (int which = 0; which < int(pyramid.samples); which++) {
            four[i] = max(four[i], toward_far * texelFetch(depth, ivec2(pixel), which).r);
        }
    }
#else
    uvec2 size = uvec2(pyramid.width, pyramid.height), whole = uvec2(textureSize(depth, 0));
    // A picture that fills only a part of the texture ends before the sampler clamps.
    vec2 middle = vec2(min(first + 1u, size - uvec2(lessThan(size, whole)))) / vec2(whole);
    vec4 four = toward_far * textureGather(depth, middle);
#endif
    return max(max(four.x, four.y), max(four.z, four.w));
}

void store(uint level, uvec2 texel, float farthest) {
    if (all(lessThan(texel, pyramid.levels[level].yz))) {
        depths[texel_word(level, texel)] = farthest;
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex, columns = pyramid.levels[WN_PYRAMID_BASE_LEVELS - 1u].y;
    uvec2 texel = uvec2(group_index() % columns, group_index() / columns) * SIDE + uvec2(lane % SIDE, lane / SIDE);
    uvec2 pixel = texel << WN_PYRAMID_BASE_SHIFT;
    float farthest =
        max(max(farthest_of_four(pixel), farthest_of_four(pixel + uvec2(2u, 0u))),
            max(farthest_of_four(pixel + uvec2(0u, 2u)), farthest_of_four(pixel + 2u)));
    store(0u, texel, farthest);
    tile[lane] = farthest;

    // The thread at a square's corner carries it on to the next level.
    for (uint level = 1u, reach = 1u; level < WN_PYRAMID_BASE_LEVELS; level++, reach *= 2u) {
        barrier();
        if (((texel.x | texel.y) & (2u * reach - 1u)) == 0u) {
            farthest = max(max(farthest, tile[lane + reach]),
                           max(tile[lane + reach * SIDE], tile[lane + reach * SIDE + reach]));
            store(level, texel >> level, farthest);
            tile[lane] = farthest;
        }
    }
}
