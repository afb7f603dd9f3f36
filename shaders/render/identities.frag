#version 450 core
// Gives the host each pixel's object, from the texel and sample that its depth comes from.
#include "render/frame.glsl"
#include "render/identity_texels.glsl"

in vec2 v_place;
layout(location = 0) out uvec2 object;

void main() {
    vec2 drawn = vec2(frame.drawn_width, frame.drawn_height);
    object = identity_at(ivec2(min(v_place * drawn, drawn - 0.505)), 0) & uvec2(0xFFFFFFu, ~0u);
}
