#version 450 core
// Marks the pixels that outlines start from. Samples tell where within a pixel an edge lies.
#include "render/frame.glsl"
#include "render/identity_texels.glsl"
#include "render/outline_distances.glsl"

layout(location = 0) out vec4 result;

vec4 channel_of(uint word) {
    return vec4(equal(uvec4(word >> 24), uvec4(1, 2, 3, 4)));
}

// From the pixel's centre, if a seam lies between it and this neighbour's.
float to_seam_beside(ivec2 pixel, ivec2 way, uint own) {
    pixel = clamp(pixel + way, ivec2(0), ivec2(frame.drawn_width, frame.drawn_height) - 1);
    int same = 0, others = 0;
    for (int i = 0; i < IDENTITY_SAMPLES; i++) {
        uint word = identity_at(pixel, i).x;
        same += int(word == own);
        others += int(word != own && word >> 24 == own >> 24);
    }
    return others > same ? 0.5 + float(same) / float(IDENTITY_SAMPLES) : FAR;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint own = identity_at(pixel, 0).x;
    vec4 count = channel_of(own);
    int same = 1;
    for (int i = 1; i < IDENTITY_SAMPLES; i++) {
        uint word = identity_at(pixel, i).x;
        count += channel_of(word);
        same += int(word == own);
    }

    float samples = float(IDENTITY_SAMPLES), seam = abs(float(same) / samples - 0.5);
    if (own >> 24 != 0u && same == IDENTITY_SAMPLES) {
        seam = min(min(to_seam_beside(pixel, ivec2(-1, 0), own),
                       to_seam_beside(pixel, ivec2(1, 0), own)),
                   min(to_seam_beside(pixel, ivec2(0, -1), own),
                       to_seam_beside(pixel, ivec2(0, 1), own)));
    }
    vec4 values = clamp(1.0 - count / samples, STEP, 1.0 - STEP);
    values = mix(values, vec4(FAR), equal(count, vec4(0.0)));
    result = packed_distances(mix(values, vec4(-seam), equal(count, vec4(samples))));
}
