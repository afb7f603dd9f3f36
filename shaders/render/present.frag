#version 450 core
// Turns the picture's linear light into what the host's framebuffer holds, with premultiplied
// alpha.
#include "render/frame.glsl"
#ifdef OUTLINES
#include "render/outlines.glsl"
#endif

#ifdef MULTISAMPLE
layout(binding = WN_UNIT_PICTURE) uniform sampler2DMS picture;
#else
layout(binding = WN_UNIT_PICTURE) uniform sampler2D picture;
#endif
layout(location = 0) out vec4 result;

// Colours up to the knee stay as they are. Brighter ones keep their hue, and pale toward white.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.7;
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float limited = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(limited), color * (limited / peak), 1.0 / (1.0 + 0.2 * (peak - limited)));
}

vec3 heat(float count) {
    vec3 color = mix(vec3(0.0), vec3(0.0, 0.02, 0.5), min(count, 1.0));
    color = mix(color, vec3(0.0, 0.7, 0.05), clamp((count - 1.0) / 3.0, 0.0, 1.0));
    color = mix(color, vec3(1.0, 0.9, 0.0), clamp((count - 4.0) / 4.0, 0.0, 1.0));
    color = mix(color, vec3(1.0, 0.0, 0.0), clamp((count - 8.0) / 8.0, 0.0, 1.0));
    return mix(color, vec3(1.0), clamp((count - 16.0) / 16.0, 0.0, 1.0));
}

vec4 develop(vec4 texel) {
#ifdef OVERDRAW
    // Surfaces are counted in alpha; only debug lines have a colour.
    return vec4(texel.rgb == vec3(0.0) ? heat(texel.a) : texel.rgb, 1.0);
#else
    vec3 color = texel.rgb * (frame.exposure / max(texel.a, 1e-4));
    if (frame.tone_maps > 0.0) {
        color = tone_map(color);
    }
#ifndef LINEAR
    color = min(color, 1.0);
#endif
    return vec4(color, texel.a);
#endif
}

vec3 to_srgb(vec3 color) {
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055,
               greaterThan(color, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(frame.corner_x, frame.corner_y);
#ifdef OUTLINES
    Ink ink = ink_at(pixel);
#define SAMPLE(i) add_ink(develop(texelFetch(picture, pixel, i)), ink, pixel, i)
#else
#define SAMPLE(i) develop(texelFetch(picture, pixel, i))
#endif
#ifdef MULTISAMPLE
    // Samples are limited before they are averaged, or bright edges would stay jagged.
    int samples = textureSamples(picture);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; i++) {
        vec4 developed = SAMPLE(i);
        sum += vec4(developed.rgb, 1.0) * developed.a;
    }
    vec4 color = vec4(sum.rgb / max(sum.a, 1e-4), sum.a / float(samples));
#else
    vec4 color = SAMPLE(0);
#endif
#ifndef LINEAR
    color.rgb = to_srgb(color.rgb);
#endif
    result = vec4(color.rgb, 1.0) * color.a;
}
