#version 450
// Finds the bucket, from the top, in which the budget runs out, and empties the buckets for the next
// round. A cost is objects, then 64 bits of triangles.
#include "view/params.h"

const uint THREADS = 256u, EACH = WN_BUDGET_BUCKETS / THREADS;
layout(local_size_x = THREADS) in;

layout(std140, binding = 0) uniform Params { wn_cut_params params; };
// All threads read what was spent before one writes it, and a barrier orders only coherent memory.
layout(std430, binding = 0) coherent buffer Work { uint work[]; };

shared uvec3 sums[THREADS];

uvec3 plus(uvec3 a, uvec3 b) {
    uint carry;
    uint low = uaddCarry(a.y, b.y, carry);
    return uvec3(a.x + b.x, low, a.z + b.z + carry);
}

uvec3 cost_at(uint word) {
    return uvec3(work[word], work[word + 1u], work[word + 2u]);
}

void set_cost(uint word, uvec3 cost) {
    work[word] = cost.x;
    work[word + 1u] = cost.y;
    work[word + 2u] = cost.z;
}

bool fits(uvec3 cost) {
    uvec2 most = uvec2(params.max_triangles_low, params.max_triangles_high);
    return (params.max_objects == 0u || cost.x <= params.max_objects) &&
           (most == uvec2(0u) || cost.z < most.y || (cost.z == most.y && cost.y <= most.x));
}

uint bucket_word(uint digit) {
    return params.buckets_at + digit * WN_BUCKET_WORDS;
}

// Leaves in `sums` each thread's cost together with those of the threads before it.
void scan(uint lane, uvec3 cost) {
    sums[lane] = cost;
    barrier();
    for (uint reach = 1u; reach < THREADS; reach *= 2u) {
        cost = plus(cost, lane >= reach ? sums[lane - reach] : uvec3(0u));
        barrier();
        sums[lane] = cost;
        barrier();
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint top = WN_BUDGET_BUCKETS - 1u - lane * EACH;
    uvec3 spent = cost_at(WN_WORK_SPENT), mine = uvec3(0u);
    for (uint i = 0u; i < EACH; i++) {
        mine = plus(mine, cost_at(bucket_word(top - i)));
    }
    memoryBarrierBuffer();
    scan(lane, mine);
    uvec3 above = lane > 0u ? sums[lane - 1u] : uvec3(0u);
    uint below = sums[THREADS - 1u].x - above.x;
    spent = plus(spent, above);

    // One thread at most has the cut among its buckets.
    if (fits(spent) && !fits(plus(spent, mine))) {
        uint digit = top;
        uvec3 cost = cost_at(bucket_word(digit));
        while (fits(plus(spent, cost))) {
            spent = plus(spent, cost);
            below -= cost.x;
            cost = cost_at(bucket_word(--digit));
        }
        work[WN_WORK_CUT + params.round] = digit + 1u;
        work[WN_WORK_DROPPED] += params.round + 1u < WN_BUDGET_ROUNDS ? below - cost.x : below;
        set_cost(WN_WORK_SPENT, spent);
    }
    for (uint i = 0u; i < EACH && mine.x > 0u; i++) {
        set_cost(bucket_word(top - i), uvec3(0u));
    }
}
