#version 450
// The highest score of each run.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_runs_params params; };
layout(std430, binding = 0) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 1) writeonly buffer Maxima { uint maxima[]; };

#include "sort/run_maxima.glsl"
#include "sort/scores.glsl"

void main() {
    uint first = thread_index() << WN_SELECT_MIN_RUN_BITS;
    uint best = 0u;
    for (uint i = 0u; i < 1u << WN_SELECT_MIN_RUN_BITS; i++) {
        best = max(best, score_at(first + i));
    }
    write_run_maxima(best);
}
