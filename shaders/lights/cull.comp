#version 450
// Finds the lights in view, and counts those of each workgroup.
#include "gpu/dispatch.glsl"
#include "lights/params.h"

layout(local_size_x = WN_LIGHT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_light_cull_params params; };
layout(std430, binding = 0) restrict readonly buffer Records { wn_light_record records[]; };
// For each thread, a bit for each of its lights, and above those its place in its group.
layout(std430, binding = 1) restrict writeonly buffer Verdicts { uint verdicts[]; };
layout(std430, binding = 2) restrict writeonly buffer GroupCounts { uint group_counts[]; };
layout(std430, binding = 3) restrict writeonly buffer Areas { uint areas[WN_LIGHT_MERGES]; };

#include "lights/shapes.glsl"
#include "lights/sources.glsl"
#include "sort/group_scan.glsl"

// Farther than this, the squares in binning would overflow.
const float FARTHEST = 100.0 * LONGEST_LIGHT_RANGE;

bool in_frustum(vec3 center, float radius) {
    float least = height_over(params.planes[0], center);
    for (int i = 1; i < 6; i++) {
        least = min(least, height_over(params.planes[i], center));
    }
    return least >= -radius;
}

bool in_view(uint index) {
    vec4 position = records[index].position;
    vec3 center = light_from_eye(position.xyz, records[index].remainder.xyz, params.eye_high.xyz,
                                 params.eye_low.xyz);
    // Most lights end here, with the rest of their record unread.
    if (!in_frustum(center, position.w * 1.0001 + 4e-6 * dot(abs(center), vec3(1.0)))) {
        return false;
    }
    wn_light_record light = records[index];
    if (!light_shines(light) || any(greaterThan(abs(center), vec3(FARTHEST)))) {
        return false;
    }
    vec4 sphere = sphere_around(visible_light(light, index, center));
    return in_frustum(sphere.xyz, sphere.w);
}

void main() {
    if (group_index() >= params.groups) {
        return;
    }
    uint first = thread_index() * WN_LIGHT_RUN, bits = 0u;
    for (uint index = first; index < min(first + WN_LIGHT_RUN, params.extent); index++) {
        bits |= uint(in_view(index)) << (index - first);
    }
    uint total, before = group_scan(uint(bitCount(bits)), total);
    verdicts[thread_index()] = before << WN_LIGHT_RUN | bits;
    if (gl_LocalInvocationIndex == 0u) {
        group_counts[group_index()] = total;
    }
    if (thread_index() < WN_LIGHT_MERGES) {
        areas[thread_index()] = 0u;
    }
}
