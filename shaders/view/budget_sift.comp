#version 450
// After the first round: admits the objects above the cut's bucket, drops those below, and lists
// those within it as candidates for the later rounds.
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

void main() {
    copy_bins();
    COPY_PARAM(budget.candidates_at);
    COPY_PARAM(run);
    COPY_PARAM(stamp);
    COPY_PARAM(occlusion);
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index() * params.run, busy), slot = slot_at(place);
    uint cut = cut_of(0u), i = 0u;
    do {
        uint verdict = VERDICT(place + i) * uint(busy);
        bool ranked = has_draws(verdict);
        int order = ranked ? against_cut(rank_of(verdict), cut) : 0;

        uint nth = add_to(WN_WORK_CANDIDATES, uint(ranked && order == 0));
        if (ranked && order == 0) {
            work[params.budget.candidates_at + nth] = place + i;
        }
        verdict = apply_cut(verdict & ~WN_INDEX_MASK, order > 0 ? tag_at(slot + i) : NO_TAG, order);
        if (ranked) {
            VERDICT(place + i) = verdict;
        }
    } while (++i < params.run);
}
