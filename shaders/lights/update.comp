#version 450
// Copies what a host's kernel wrote into the records. Culling judges the values.
#include "gpu/dispatch.glsl"
#include "lights/params.h"
#include "sort/params.h"

layout(local_size_x = WN_LIGHT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_light_update_params params; };
layout(std430, binding = 0) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 1) readonly buffer Positions { float positions[]; };
layout(std430, binding = 2) readonly buffer Directions { float directions[]; };
layout(std430, binding = 3) readonly buffer Colors { float colors[]; };
layout(std430, binding = 4) readonly buffer Ranges { float ranges[]; };
layout(std430, binding = 5) readonly buffer Cones { float cones[]; };
layout(std430, binding = 6) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 7) buffer Records { wn_light_record records[]; };

#include "sort/count.glsl"

#define vec3_at(words, at) vec3(words[at], words[(at) + 1u], words[(at) + 2u])

// Knuth's two-sum: the rounded sum, and exactly what it lacks.
void place(uint index, vec3 a, vec3 b) {
    precise vec3 sum = a + b, from_b = sum - a;
    precise vec3 remainder = (a - (sum - from_b)) + (b - from_b);
    records[index].position.xyz = sum;
    records[index].remainder.xyz = remainder;
}

void main() {
    uint item = thread_index();
    if (item >= lowered_count()) {
        return;
    }
    uint index = params.indices_first == WN_NO_WORD
                     ? params.first_index + item
                     : indices[params.indices_first + item * params.indices_stride];
    if (index >= params.extent || records[index].generation == 0u) {
        return;
    }
    if (params.positions_first != WN_NO_WORD) {
        uint at = params.positions_first + item * params.positions_stride;
        place(index, vec3_at(positions, at),
              params.split_positions != 0u ? vec3_at(positions, at + 3u) : vec3(0.0));
    }
    if (params.directions_first != WN_NO_WORD) {
        uint at = params.directions_first + item * params.directions_stride;
        records[index].direction.xyz = vec3_at(directions, at);
    }
    if (params.colors_first != WN_NO_WORD) {
        uint at = params.colors_first + item * params.colors_stride;
        records[index].color.rgb = vec3_at(colors, at);
    }
    if (params.ranges_first != WN_NO_WORD) {
        records[index].position.w = ranges[params.ranges_first + item * params.ranges_stride];
    }
    if (params.cones_first != WN_NO_WORD) {
        uint at = params.cones_first + item * params.cones_stride;
        records[index].inner_cone = cones[at];
        records[index].outer_cone = cones[at + 1u];
    }
}
