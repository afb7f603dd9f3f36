#version 450
// Counts each run's scores above the threshold, and those at it. The offsets hold every run's first
// count, then every run's second, so that one prefix sum places both kinds.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_gather_params params; };
layout(std430, binding = 0) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 1) readonly buffer State { wn_select_state state; };
layout(std430, binding = 2) writeonly buffer Offsets { uint offsets[]; };

#include "sort/scores.glsl"

void main() {
    uint run = thread_index();
    if (run >= params.run_count) {
        return;
    }
    uint threshold = max(state.threshold, 1u);
    uint above = 0u, tied = 0u;
    for (uint i = 0u; i < WN_SELECT_GATHER_RUN; i++) {
        uint score = score_at(run * WN_SELECT_GATHER_RUN + i);
        above += uint(score > threshold);
        tied += uint(score == threshold);
    }
    offsets[run] = above;
    offsets[params.run_count + run] = tied;
}
