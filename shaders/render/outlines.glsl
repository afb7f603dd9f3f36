// The distance transform's second pass, and the outlines' colours, as the picture is presented.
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

// `color` and the result are not premultiplied.
vec4 add_outlines(vec4 color, ivec2 pixel) {
    vec4 own = distances_at(pixel), nearest = abs(own);
    bvec4 covered = is_covered(own);
    for (int y = 1; y <= reach; y++) {
        nearest = min(nearest, min(distances_from_row(pixel, -y, covered),
                                   distances_from_row(pixel, y, covered)));
    }
    // An outline lies outside its objects' edge, and astride a seam.
    vec4 ink = covered_by_band(mix(0.5 - nearest, -nearest - 0.5 * widths, covered), widths);
    if (ink == vec4(0.0)) {
        return color;
    }

    // Each lies under the outlines before it, and under their objects.
    vec4 hidden = 1.0 - clamp(own, 0.0, 1.0), sum = vec4(0.0);
    float shown = 1.0;
    for (int i = 0; i < 4; i++) {
        sum += colors[i] * (ink[i] * shown * (1.0 - sum.a));
        shown = max(shown - hidden[i], 0.0);
    }
    sum += vec4(color.rgb, 1.0) * (color.a * (1.0 - sum.a));
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a);
}
