#version 450 core
// The distance transform's first pass: the nearest edge in each pixel's own row.
#include "render/frame.glsl"
#include "render/outline_distances.glsl"

layout(location = 0) uniform int reach; // in pixels, of the widest outline
layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 own = distances_at(pixel), nearest = abs(own);
    bvec4 covered = is_covered(own);
    for (int x = 1; x <= reach; x++) {
        vec4 left = sought(distances_at(pixel - ivec2(x, 0)), covered);
        vec4 right = sought(distances_at(pixel + ivec2(x, 0)), covered);
        nearest = min(nearest, float(x) + min(left, right));
    }
    result = packed_distances(mix(nearest, -nearest, covered));
}
