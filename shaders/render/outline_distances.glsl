// Outlines come from a separable distance transform: outline_edges.frag marks the edges,
// outline_rows.frag finds the nearest in each row, and outlines.glsl the nearest among the rows.
//
// A texel has a channel for each outline, which holds a distance in pixels. Where the outline's
// objects cover the whole pixel it is to a seam between two of them, and is stored as 0 or less.
// Elsewhere it is to the nearest of them. Its whole part is along the row, and its fraction says
// where within that pixel the edge lies.
#include "shaders/render/identity_units.h"

layout(binding = WN_UNIT_DISTANCES) uniform sampler2D distances;

const float STEP = 0.25, FAR = 127.0 * STEP;

vec4 packed_distances(vec4 values) {
    return (clamp(values, -FAR, FAR) / STEP + 128.0) / 255.0;
}

vec4 distances_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(frame.drawn_width, frame.drawn_height) - 1);
    return (round(texelFetch(distances, pixel, 0) * 255.0) - 128.0) * STEP;
}

bvec4 is_covered(vec4 values) {
    return lessThanEqual(values, vec4(0.0));
}

// What a texel's `values` offer to a pixel that looks for a seam where `covered`, and otherwise for
// an object.
vec4 sought(vec4 values, bvec4 covered) {
    return mix(max(values, 0.0), mix(vec4(FAR), -values, is_covered(values)), covered);
}
