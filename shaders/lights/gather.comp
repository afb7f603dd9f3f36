#version 450
// Writes the lights in view by rising index, each with the rectangle of tiles that it may touch.
#include "gpu/dispatch.glsl"
#include "lights/params.h"

layout(local_size_x = WN_LIGHT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_light_cull_params params; };
layout(std430, binding = 0) restrict readonly buffer Records { wn_light_record records[]; };
layout(std430, binding = 1) restrict readonly buffer Verdicts { uint verdicts[]; };
layout(std430, binding = 2) restrict readonly buffer GroupCounts { uint group_counts[]; };
layout(std430, binding = 3) restrict writeonly buffer Visible {
    wn_visible_header header;
    wn_visible_light visible[];
};
// A byte each: the first and the last column, then the first and the last row.
layout(std430, binding = 4) restrict writeonly buffer Rectangles { uint rectangles[]; };
// What binning counts into or, if none follows, the host's own copy.
layout(std430, binding = 5) restrict writeonly buffer Report { wn_light_report report; };
layout(std430, binding = 6) restrict buffer Areas { uint areas[WN_LIGHT_MERGES]; };

#include "lights/shapes.glsl"
#include "lights/sources.glsl"

shared uint earlier, group_areas[WN_LIGHT_MERGES];

// The columns or rows of a sphere. Its tangents are the planes `across - x * scale` that lie a
// radius from its centre, which is a quadratic in x.
uvec2 span_of(vec4 sphere, vec4 across, uint count) {
    vec4 scale = params.header.to_scale;
    float a = height_over(across, sphere.xyz), w = height_over(scale, sphere.xyz);
    float square = sphere.w * sphere.w, ahead = w * w - square * dot(scale.xyz, scale.xyz);
    vec2 span = vec2(0.0, count);
    // One that reaches the plane of the eye has no bounds on screen.
    if (w > 0.0 && ahead > 1e-3 * w * w) {
        vec3 normal = w * across.xyz - a * scale.xyz, edge = cross(across.xyz, scale.xyz);
        float middle = (a * w - square * dot(across.xyz, scale.xyz)) / ahead;
        float root = sqrt(max(dot(normal, normal) - square * dot(edge, edge), 0.0));
        float half_width = sphere.w / ahead * root;
        span = middle + vec2(-1.0, 1.0) * (half_width * 1.001 + 0.002);
    }
    return uvec2(clamp(span, 0.0, float(count) - 0.5));
}

void write(uint index, uint place) {
    wn_light_record record = records[index];
    vec3 center = light_from_eye(record.position.xyz, record.remainder.xyz, params.eye_high.xyz,
                                 params.eye_low.xyz);
    wn_visible_light light = visible_light(record, index, center);
    visible[place] = light;
    if (params.header.columns != 0u) {
        vec4 sphere = sphere_around(light);
        uvec2 columns = span_of(sphere, params.header.to_column, params.header.columns);
        uvec2 rows = span_of(sphere, params.header.to_row, params.header.rows);
        rectangles[place] = columns.x | columns.y << 8 | rows.x << 16 | rows.y << 24;
        for (uint merge = 0u; merge < WN_LIGHT_MERGES; merge++) {
            uvec4 ends = uvec4(columns, rows) >> merge;
            atomicAdd(group_areas[merge], (ends.y - ends.x + 1u) * (ends.w - ends.z + 1u));
        }
    }
}

void main() {
    uint group = group_index(), thread = gl_LocalInvocationIndex;
    bool is_last = group + 1u == params.groups;
    if (group >= params.groups || (group_counts[group] == 0u && !is_last)) {
        return;
    }
    if (thread == 0u) {
        earlier = 0u;
    }
    if (thread < WN_LIGHT_MERGES) {
        group_areas[thread] = 0u;
    }
    barrier();
    uint sum = 0u;
    for (uint i = thread; i < group; i += WN_LIGHT_GROUP) {
        sum += group_counts[i];
    }
    atomicAdd(earlier, sum);
    barrier();

    uint verdict = verdicts[thread_index()], place = earlier + (verdict >> WN_LIGHT_RUN);
    for (uint bits = verdict & ((1u << WN_LIGHT_RUN) - 1u); bits != 0u; bits &= bits - 1u) {
        write(thread_index() * WN_LIGHT_RUN + uint(findLSB(bits)), place++);
    }
    barrier();
    if (thread < WN_LIGHT_MERGES) {
        atomicAdd(areas[thread], divide_up(group_areas[thread], WN_LIGHT_AREA_UNIT));
    }
    if (is_last && thread == 0u) {
        wn_visible_header counted = params.header;
        counted.count = earlier + group_counts[group];
        header = counted;
        report = wn_light_report(counted.count, 0u, 0u, 0u, 0u, 0u, wn_light_demand(0u, 0u));
    }
}
