#version 450
// As proximity_search, with a workgroup for each sensor that stands among many units or reaches
// far.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_proximity_search_params params; };
layout(std430, binding = 0) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 1) readonly buffer SensorMasks { uint sensor_masks[]; };
layout(std430, binding = 2) readonly buffer Grid { uint grid[]; };
layout(std430, binding = 3) readonly buffer Records { uvec4 records[]; }; // position, index
layout(std430, binding = 4) writeonly buffer Counts { uint counts[]; };
layout(std430, binding = 5) writeonly buffer Nearest { uint nearest[]; };
layout(std430, binding = 6) readonly buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/answers.glsl"
#include "queries/group_search.glsl"

shared uint hit_count, least_distance, nearest_unit;

void search_for(uint sensor) {
    Search search = search_of(sensor, WN_QUERY_GROUP);
    bool by_rows = find_spans(search) < search.record_total;
    hit_count = 0u;
    least_distance = nearest_unit = WN_NOBODY;
    barrier();

    uint count = 0u;
    uvec2 best = uvec2(WN_NOBODY);
    for (uint i = 0u; i < (by_rows ? search.row_count : 1u); i++) {
        uvec2 span = by_rows ? spans[i] : uvec2(0u, search.record_total);
        ivec2 row = row_at(search, i);
        for (uint j = span.x + gl_LocalInvocationIndex; j < span.y; j += WN_QUERY_GROUP) {
            uint place = wrapped(search, j);
            uvec4 record = records[place];
            if (is_hit(search, place, record) && (!by_rows || is_in_row(search, record, row))) {
                keep_nearer(best, search, record);
                count++;
            }
        }
    }
    atomicAdd(hit_count, count);
    atomicMin(least_distance, best.x);
    barrier();
    if (best.x == least_distance) {
        atomicMin(nearest_unit, best.y);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        report(sensor, hit_count, nearest_unit);
    }
}

void main() {
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    for (uint i = group_index(); i < state.searching.count; i += groups) {
        search_for(busy(i));
    }
}
