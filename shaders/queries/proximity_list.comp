#version 450
// A thread for each sensor lists its hits, by rising index.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_proximity_list_params params; };
layout(std430, binding = 0) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 1) readonly buffer SensorMasks { uint sensor_masks[]; };
layout(std430, binding = 2) readonly buffer Grid { uint grid[]; };
layout(std430, binding = 3) readonly buffer Records { uvec4 records[]; }; // position, index
layout(std430, binding = 4) readonly buffer Counts { uint offsets[]; }; // summed by now
layout(std430, binding = 5) writeonly buffer Hits { uint hits[]; };
layout(std430, binding = 6) writeonly buffer Starts { uint starts[]; };
layout(std430, binding = 7) restrict buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/search.glsl"

// A walk keeps the lowest indices that are not yet written, in order. They are not an array, which
// some compilers would move from registers to memory.
const uint KEPT = 24u;
const uint MOST_WALKS = 6u;
const uvec4 NONE = uvec4(WN_NOBODY);

uvec4 kept0 = NONE, kept1 = NONE, kept2 = NONE, kept3 = NONE, kept4 = NONE, kept5 = NONE;
uint least_unwritten = 0u;

uvec4 inserted(uint index, uint before, uvec4 four) {
    return min(four, max(uvec4(before, four.xyz), index));
}

void note_hit(Search search, uvec4 record) {
    uint index = record.w >= least_unwritten ? record.w : WN_NOBODY;
    kept5 = inserted(index, kept4.w, kept5);
    kept4 = inserted(index, kept3.w, kept4);
    kept3 = inserted(index, kept2.w, kept3);
    kept2 = inserted(index, kept1.w, kept2);
    kept1 = inserted(index, kept0.w, kept1);
    kept0 = inserted(index, 0u, kept0);
}

uint take_lowest() {
    uint index = kept0.x;
    kept0 = uvec4(kept0.yzw, kept1.x);
    kept1 = uvec4(kept1.yzw, kept2.x);
    kept2 = uvec4(kept2.yzw, kept3.x);
    kept3 = uvec4(kept3.yzw, kept4.x);
    kept4 = uvec4(kept4.yzw, kept5.x);
    kept5 = uvec4(kept5.yzw, WN_NOBODY);
    least_unwritten = index + 1u;
    return index;
}

#define BUSY state.listing
#include "queries/thread_search.glsl"

// False if it gave up.
bool list_hits(uint sensor) {
    uint next = min(offsets[sensor], params.capacity);
    uint end = min(offsets[sensor + 1u], params.capacity);
    if (end - next > MOST_WALKS * KEPT) {
        return false;
    }
    Search search = search_of(sensor, MOST_ROWS);
    while (next < end && walk_rows(search)) {
        for (uint last = min(next + KEPT, end); next < last; next++) {
            hits[params.hits_first + next] = take_lowest();
        }
    }
    return next == end;
}

void main() {
    uint thread = thread_index();
    if (thread <= params.shape.sensor_count) {
        starts[params.starts_first + thread] = offsets[thread];
    }
    uint sensor = my_sensor();
    if (sensor != WN_NOBODY && !list_hits(sensor)) {
        hand_over(sensor);
    }
}
