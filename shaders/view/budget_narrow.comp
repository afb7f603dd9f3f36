#version 450
// Makes a histogram of the next digit, from the candidates that match the cut so far. After the last
// round the cut is known, and it admits those above it.
#include "view/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_budget_params params; };
layout(std430, binding = 0) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 1) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 2) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 3) buffer Work { uint work[]; };
#ifdef HISTORY
layout(std430, binding = 4) buffer History { wn_history history[]; };
#endif

#include "scene/tags.glsl"
#include "view/budget.glsl"
#include "view/budget_admit.glsl"
#include "view/survivors.glsl"

void main() {
    uint count = work[WN_WORK_CANDIDATES];
    FOR_EACH_TOGETHER(i, count) {
        uint place = work[params.budget.candidates_at + min(i, count - 1u)];
        uint verdict = VERDICT(place), size = SIZE(place);
        Tag tag = tag_at(slot_at(place));
        int order = candidate_against_cut(size, tag.object, params.round);
        if (params.round < WN_BUDGET_ROUNDS) {
            add_to_histogram(params.round, size, tag, fade_of(tag.object, verdict),
                             i < count && order == 0);
        } else {
            verdict = apply_cut(verdict, tag, i < count && order > 0 ? 1 : -1);
            if (i < count) {
                VERDICT(place) = verdict;
            }
        }
    }
}
