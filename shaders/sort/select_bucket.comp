#version 450
// Finds the bucket that holds the k-th highest score, and empties them all for the next digit.
// With fewer than k scores none does, and the threshold stays 0.
#include "sort/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_select_digit_params params; };
layout(std430, binding = 0) coherent buffer State {
    wn_select_state state;
    uint buckets[];
};

#include "sort/group_scan.glsl"

const uint PER_THREAD = WN_SELECT_BUCKETS / WN_SELECT_GROUP;

void main() {
    uint top = WN_SELECT_BUCKETS - 1u - gl_LocalInvocationIndex * PER_THREAD;
    uint sum = 0u;
    for (uint i = 0u; i < PER_THREAD; i++) {
        sum += buckets[top - i];
    }
    uint above = state.above;
    groupMemoryBarrier();
    uint total;
    above += group_scan(sum, total);

    uint cut = WN_SELECT_BUCKETS, above_cut = 0u;
    for (uint i = 0u; i < PER_THREAD; i++) {
        uint size = buckets[top - i];
        buckets[top - i] = 0u;
        if (above < params.scores.k && params.scores.k <= above + size) {
            cut = top - i;
            above_cut = above;
        }
        above += size;
    }
    if (cut < WN_SELECT_BUCKETS) {
        state.threshold |= cut << params.shift;
        state.above = above_cut;
    }
}
