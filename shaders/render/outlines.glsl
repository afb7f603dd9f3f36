// The distance transform's second pass, and the outlines' colours, as the picture is presented.
#include "render/identity_texels.glsl"
#include "render/outline_distances.glsl"

layout(location = 0) uniform int reach;
layout(location = 1) uniform vec4 widths;    // in pixels of the drawn picture
layout(location = 2) uniform vec4 colors[4]; // premultiplied

vec4 distances_from_row(ivec2 pixel, int y, bvec4 covered) {
    vec4 values = sought(distances_at(pixel + ivec2(0, y)), covered), x = floor(values);
    return sqrt(x * x + float(y * y)) + (values - x);
}

// The share of a pixel that a band covers, which starts `near` its centre and is `width` wide.
vec4 covered_by_band(vec4 near, vec4 width) {
    return clamp(near + width, -0.5, 0.5) - clamp(near, -0.5, 0.5);
}

struct Ink {
    vec4 outside; // each outline's share of the samples that are not of its objects
    vec4 inside;  // and of those that are
};

Ink ink_at(ivec2 pixel) {
    vec4 own = distances_at(pixel), nearest = abs(own);
    bvec4 covered = is_covered(own);
    for (int y = 1; y <= reach; y++) {
        nearest = min(nearest, min(distances_from_row(pixel, -y, covered),
                                   distances_from_row(pixel, y, covered)));
    }
    // An outline lies outside its objects' edge, and astride a seam.
    vec4 share = covered_by_band(mix(0.5 - nearest, -nearest - 0.5 * widths, covered), widths);
    return Ink(mix(share / clamp(own, STEP, 1.0), vec4(0.0), covered),
               mix(vec4(0.0), share, covered));
}

// Each outline lies under those before it, and under their objects. `color` and the result are not
// premultiplied.
vec4 add_ink(vec4 color, Ink ink, ivec2 pixel, int sample_index) {
    if (ink.outside + ink.inside == vec4(0.0)) {
        return color;
    }
    uint own = (identity_at(pixel, sample_index).x >> 24) - 1u; // wraps round if it has none
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < 4u; i++) {
        float share = i < own ? ink.outside[i] : i == own ? ink.inside[i] : 0.0;
        sum += colors[i] * (share * (1.0 - sum.a));
    }
    sum += vec4(color.rgb, 1.0) * (color.a * (1.0 - sum.a));
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a);
}
