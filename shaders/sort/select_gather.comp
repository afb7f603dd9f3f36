#version 450
// Copies out the scores that select_tally counted: those above the threshold, then those at it,
// each by rising index, up to k in all.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_gather_params params; };
layout(std430, binding = 0) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 1) buffer State { wn_select_state state; };
layout(std430, binding = 2) readonly buffer Offsets { uint offsets[]; };
layout(std430, binding = 3) writeonly buffer Keys { uint keys[]; };
layout(std430, binding = 4) writeonly buffer Indices { uint indices[]; };

#include "sort/scores.glsl"

void main() {
    uint run = thread_index();
    if (run >= params.run_count) {
        return;
    }
    if (run == 0u) {
        state.found = min(offsets[2u * params.run_count], params.scores.k);
    }
    uint threshold = max(state.threshold, 1u);
    uint above = offsets[run], tied = offsets[params.run_count + run];
    uint first = run * WN_SELECT_GATHER_RUN;
    for (uint i = first; i < min(first + WN_SELECT_GATHER_RUN, params.scores.count); i++) {
        uint score = score_at(i);
        uint place = score > threshold ? above++ : score == threshold ? tied++ : params.scores.k;
        if (place < params.scores.k) {
            keys[place] = ~score;
            indices[place] = i;
        }
    }
}
