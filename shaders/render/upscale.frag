#version 450 core
// Stretches the drawn part of the picture over the host's viewport: colour bilinearly, and depth
// from the nearest pixel, since a mean of two depths is on neither surface.
#include "render/frame.glsl"

layout(binding = WN_UNIT_PICTURE) uniform sampler2D color; // as present.frag wrote it
#ifdef MULTISAMPLE
layout(binding = WN_UNIT_PICTURE_DEPTH) uniform sampler2DMS depth;
#else
layout(binding = WN_UNIT_PICTURE_DEPTH) uniform sampler2D depth;
#endif

in vec2 v_place;
layout(location = 0) out vec4 result;

void main() {
    // Stops short of the last pixels' centres: what lies beyond may be NaN, which no weight cancels.
    vec2 drawn = vec2(frame.drawn_width, frame.drawn_height);
    vec2 at = min(v_place * drawn, drawn - 0.505);
    result = textureLod(color, at / vec2(textureSize(color, 0)), 0.0);
    gl_FragDepth = texelFetch(depth, ivec2(at), 0).r;
}
