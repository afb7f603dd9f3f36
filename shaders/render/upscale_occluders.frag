#version 450 core
// Stretches the drawn part of the depth to the camera's size, for the occlusion test. A pixel takes
// the farthest of all the samples that may lie in it, so it hides nothing that would show.
#include "render/frame.glsl"

#ifdef MULTISAMPLE
layout(binding = WN_UNIT_PICTURE_DEPTH) uniform sampler2DMS depth;
#else
layout(binding = WN_UNIT_PICTURE_DEPTH) uniform sampler2D depth;
#endif
layout(location = 0) uniform bool reversed;

in vec2 v_place;

void main() {
    vec2 drawn = vec2(frame.drawn_width, frame.drawn_height);
    float toward_far = reversed ? -1.0 : 1.0;
#ifdef MULTISAMPLE
    vec4 four = vec4(-1.0);
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = ivec2(clamp(v_place * drawn + vec2(i % 2, i / 2) - 0.5, vec2(0.0), drawn - 1.0));
        for (int which = 0; which < textureSamples(depth); which++) {
            four[i] = max(four[i], toward_far * texelFetch(depth, pixel, which).r);
        }
    }
#else
    vec2 at = min(v_place * drawn, drawn - 1.0);
    vec4 four = toward_far * textureGather(depth, at / vec2(textureSize(depth, 0)));
#endif
    gl_FragDepth = abs(max(max(four.x, four.y), max(four.z, four.w)));
}
