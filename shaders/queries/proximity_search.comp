#version 450
// A thread for each sensor counts its hits, and finds the nearest.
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
layout(std430, binding = 6) restrict buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/answers.glsl"
#include "queries/search.glsl"

uint hit_count = 0u;
uvec2 best = uvec2(WN_NOBODY);

void note_hit(Search search, uvec4 record) {
    hit_count++;
    keep_nearer(best, search, record);
}

#define BUSY state.searching
#include "queries/thread_search.glsl"

void main() {
    uint sensor = my_sensor();
    if (sensor == WN_NOBODY) {
        return;
    }
    if (walk_rows(search_of(sensor, MOST_ROWS))) {
        report(sensor, hit_count, best.y);
    } else {
        hand_over(sensor);
    }
}
