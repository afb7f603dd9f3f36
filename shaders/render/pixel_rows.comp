#version 450 core
// Adds up each model's stripes, into its row in the host's memory.
#include "gpu/dispatch.glsl"
#include "shaders/render/pixel_counters.h"

layout(local_size_x = 64) in;
layout(std140, binding = 0) uniform Params {
    uint model_count, stripes, model_words, generation_word;
};
layout(std430, binding = 0) readonly buffer Counters { uint counters[]; };
layout(std430, binding = 1) readonly buffer Models { uint models[]; };
layout(std430, binding = 2) writeonly buffer Rows { wn_pixel_row rows[]; };

void main() {
    FOR_EACH(model, model_count) {
        uint pixels = 0u, low = 0u, high = 0u;
        for (uint stripe = 0u; stripe < stripes; stripe++) {
            uint carry;
            pixels += counters[WN_FIRST_STRIPE(model, WN_SUM_PIXELS, stripes) + stripe];
            low = uaddCarry(low, counters[WN_FIRST_STRIPE(model, WN_SUM_FRAGMENTS, stripes) + stripe], carry);
            high += carry;
        }
        rows[model] = wn_pixel_row(models[model * model_words + generation_word], pixels, low, high);
    }
}
