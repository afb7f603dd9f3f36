#version 450
// Makes a histogram of the next digit, from the candidates that match the cut so far. After the last
// round the cut is known, and it admits those above it.
#include "gpu/wide_loads.glsl"
#include "view/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_budget_params given_params; };
layout(std430, binding = 0) readonly buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 1) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 2) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 3) buffer Work { uint work[]; };
#ifdef HISTORY
layout(std430, binding = 4) buffer History { wn_history history[]; };
#endif

wn_budget_params params = given_params;

#include "scene/tags.glsl"
#include "view/budget.glsl"
#include "view/budget_admit.glsl"
#include "view/params_copy.glsl"
#include "view/survivors.glsl"

// A candidate's first digit is the cut's. `cuts` has the later ones, as far as they are known.
int candidate_against_cut(uint size, uint object, uvec4 cuts) {
    int order = 0;
    for (uint round = 1u; round < WN_BUDGET_ROUNDS; round++) {
        bool decides = order == 0 && round < params.round;
        order = decides ? against_cut(digit_of(size, object, round), cuts[round - 1u]) : order;
    }
    return order;
}

void narrow(uint place, bool busy, uvec4 cuts) {
    uint verdict = VERDICT(place), size = SIZE(place);
    Tag tag = tag_at(slot_at(place));
    int order = candidate_against_cut(size, tag.object, cuts);
    if (params.round < WN_BUDGET_ROUNDS) {
        add_to_histogram(params.round, size, tag, fade_of(tag.object, verdict), busy && order == 0);
    } else {
        verdict = apply_cut(verdict, tag, busy && order > 0 ? 1 : -1);
        if (busy) {
            VERDICT(place) = verdict;
        }
    }
}

void main() {
    copy_bins();
    COPY_PARAM(budget.sizes_at);
    COPY_PARAM(budget.buckets_at);
    COPY_PARAM(budget.candidates_at);
    COPY_PARAM(round);
    COPY_PARAM(stamp);
    COPY_PARAM(occlusion);
    uint count = work[WN_WORK_CANDIDATES];
    uvec4 cuts = uvec4(cut_of(1u), cut_of(2u), cut_of(3u), cut_of(4u));
    FOR_EACH_TOGETHER(i, count) {
        narrow(work[params.budget.candidates_at + min(i, count - 1u)], i < count, cuts);
    }
}
