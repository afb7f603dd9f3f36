#version 450 core
// Counts every fragment for its model, hidden or not, and leaves the nearest model in the picture.
#include "render/material.glsl"
#include "shaders/render/pixel_counters.h"

layout(std430, binding = WN_SPARE_BINDING(1)) buffer Counters { uint counters[]; };
layout(location = 0) uniform int stripes; // a power of two
layout(location = 0) out vec4 digits;

void main() {
    // One draw has both windings, so no face is culled before this.
    bool side_shows = (int(v_sides.y) & (gl_FrontFacing != (v_sides.x > 0.0) ? 1 : 2)) != 0;
    if (side_shows) {
        uvec2 place = uvec2(gl_FragCoord.xy) % WN_STRIPE_TILE;
        uint stripe = (place.y * WN_STRIPE_TILE + place.x) & uint(stripes - 1);
        atomicAdd(counters[WN_FIRST_STRIPE(v_model, WN_SUM_FRAGMENTS, uint(stripes)) + stripe], 1u);
    }
    discard_unlit_holes();
    if (!side_shows) discard;
    digits = vec4((v_model + 1u) % WN_MODEL_DIGIT, (v_model + 1u) / WN_MODEL_DIGIT, 0.0, 0.0);
}
