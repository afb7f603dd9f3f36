#version 450
// Counts the next digit of the scores that match the threshold so far.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_digit_params params; };
layout(std430, binding = 0) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 1) buffer State {
    wn_select_state state;
    uint buckets[];
};

#include "sort/scores.glsl"

shared uint counts[WN_SELECT_BUCKETS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    for (uint i = thread; i < WN_SELECT_BUCKETS; i += gl_WorkGroupSize.x) {
        counts[i] = 0u;
    }
    barrier();

    uint lowest_digits = state.threshold >> params.shift;
    uint first = group_index() * WN_SELECT_COUNT_TILE;
    uint end = min(first + WN_SELECT_COUNT_TILE, params.scores.count);
    for (uint i = first + thread; i < end; i += gl_WorkGroupSize.x) {
        uint score = score_at(i);
        uint digit = (score >> params.shift) - lowest_digits;
        if (score != 0u && digit < WN_SELECT_BUCKETS) {
            atomicAdd(counts[digit], 1u);
        }
    }
    barrier();

    for (uint i = thread; i < WN_SELECT_BUCKETS; i += gl_WorkGroupSize.x) {
        uint count = counts[i];
        if (count != 0u) {
            atomicAdd(buckets[i], count);
        }
    }
}
