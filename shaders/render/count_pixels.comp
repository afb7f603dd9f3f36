#version 450 core
// Counts each pixel for the model that pixel_stats.frag left in it.
#include "gpu/dispatch.glsl"
#include "shaders/render/blocks.h"
#include "shaders/render/pixel_counters.h"

layout(local_size_x = 64) in;
layout(std140, binding = 0) uniform Params {
    uint width, height, stripes;
};
layout(std430, binding = 0) buffer Counters { uint counters[]; };
layout(binding = WN_UNIT_PICTURE) uniform sampler2D nearest_models;

void main() {
    FOR_EACH(pixel, width * height) {
        uvec2 digits = uvec2(texelFetch(nearest_models, ivec2(pixel % width, pixel / width), 0).xy);
        uint number = digits.y * WN_MODEL_DIGIT + digits.x;
        if (number > 0u) {
            uint first = WN_FIRST_STRIPE(number - 1u, WN_SUM_PIXELS, stripes);
            atomicAdd(counters[first + (pixel & (stripes - 1u))], 1u);
        }
    }
}
