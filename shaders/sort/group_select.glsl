// Selection in one workgroup of WN_SELECT_GROUP: it keeps the k runs with the highest `maxima`,
// then the k highest `scores` in them. It reads the parameters `scores`, `run_bits` and
// `run_count`.
//
// An item is (score, ~index), read as one 64-bit number, so no two tie and the higher wins.

#define GROUP_SORT_SIZE WN_SELECT_FEW
#include "sort/group_scan.glsl"
#include "sort/group_sort.glsl"
#include "sort/scores.glsl"

shared uint runs[WN_SELECT_FEW];
shared uint buckets[WN_SELECT_GROUP];
shared uint cut_digit, cut_wanted, cut_size;
shared uint kept;

uvec2 item_at(bool of_runs, uint i) {
    if (of_runs) {
        return uvec2(maxima[i], ~i);
    }
    uint index = (runs[i >> params.run_bits] << params.run_bits) | (i & ~(~0u << params.run_bits));
    return uvec2(score_at(index), ~index);
}

// Finds the bucket in which the `wanted` highest end. If there are no more than that, it is bucket
// 0 with nothing left to decide.
void find_cut(uint wanted) {
    uint digit = WN_SELECT_GROUP - 1u - gl_LocalInvocationIndex;
    uint size = buckets[digit];
    uint total;
    uint above = group_scan(size, total);
    if (total <= wanted ? digit == 0u : above < wanted && wanted <= above + size) {
        cut_digit = digit;
        cut_wanted = min(wanted - above, size);
        cut_size = size;
    }
    barrier();
}

// The lowest item to keep, a byte at a time, until a bucket ends exactly at the k-th.
uvec2 narrow_buckets(bool of_runs, uint count) {
    uvec2 lowest = uvec2(0u), known = uvec2(0u);
    uint wanted = params.scores.k;
    bool exact = false;
    for (uint byte = 0u; byte < 8u && !exact; byte++) {
        uint shift = 24u - 8u * (byte % 4u);
        uvec2 unit = byte < 4u ? uvec2(1u << shift, 0u) : uvec2(0u, 1u << shift);
        buckets[gl_LocalInvocationIndex] = 0u;
        barrier();
        for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
            uvec2 item = item_at(of_runs, i);
            if (item.x != 0u && (item & known) == lowest) {
                atomicAdd(buckets[((byte < 4u ? item.x : item.y) >> shift) & 255u], 1u);
            }
        }
        barrier();
        find_cut(wanted);
        lowest |= cut_digit * unit;
        known |= 255u * unit;
        wanted = cut_wanted;
        exact = wanted == cut_size;
    }
    return lowest;
}

// Leaves the highest k in group_items, inverted so that the best sorts first. Returns how many.
uint keep_highest(bool of_runs, uint count) {
    uvec2 lowest = narrow_buckets(of_runs, count);
    if (gl_LocalInvocationIndex == 0u) {
        kept = 0u;
    }
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
        uvec2 item = item_at(of_runs, i);
        if (item.x != 0u && (item.x > lowest.x || (item.x == lowest.x && item.y >= lowest.y))) {
            group_items[atomicAdd(kept, 1u)] = ~item;
        }
    }
    barrier();
    return kept;
}

// Leaves the indices of the highest scores, in order, in the y of group_items, and returns their
// number. Every thread must call it.
uint group_select() {
    bool prunes = params.scores.k < params.run_count;
    uint run_count = keep_highest(true, prunes ? params.run_count : 0u);
    run_count = prunes ? run_count : params.run_count;
    for (uint i = gl_LocalInvocationIndex; i < run_count; i += gl_WorkGroupSize.x) {
        runs[i] = prunes ? group_items[i].y : i;
    }

    uint found = keep_highest(false, run_count << params.run_bits);
    group_sort(found);
    return found;
}
