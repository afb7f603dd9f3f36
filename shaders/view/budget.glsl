// A budget keeps the longest run from the top of the ranking. The first object that does not fit is
// found a digit of its rank at a time, from the weight of each digit's bucket; nothing is sorted.
#include "view/admit.glsl"
#include "view/scene_models.glsl"

// The bits of a slot's size on screen, which rise with it.
#define SIZE(slot) work[params.sizes_at + (slot)]

uint digit_of(uint size, uint object, uint round) {
    uint index = WN_INDEX_MASK - object;
    uint digit = round == 0u   ? size >> 20
                 : round == 1u ? size >> 9
                 : round == 2u ? size << 2 | index >> 22
                 : round == 3u ? index >> 11
                               : index;
    return digit % WN_BUDGET_BUCKETS;
}

// Above 0 if a digit ranks above the cut's, as every digit does where all objects fit.
int against_cut(uint digit, uint round) {
    return int(digit + 1u - work[WN_WORK_CUT + round]);
}

// The same for a candidate, whose first digit is the cut's, by its digits before this round.
int candidate_against_cut(uint size, uint object) {
    int order = 0;
    for (uint round = 1u; round < params.round; round++) {
        order = order != 0 ? order : against_cut(digit_of(size, object, round), round);
    }
    return order;
}

uint triangles_of(uint model, uint level) {
    return models[model].triangles[level / 4u][level % 4u];
}

// Adds an object to its bucket of this round. In uniform control flow.
void weigh(uint size, Tag tag, Fade fade, bool wanted) {
    uint bucket = params.buckets_at + digit_of(size, tag.object, params.round) * WN_BUCKET_WORDS;
    add_to(bucket, uint(wanted));
#ifdef TRIANGLES
    uint low = wanted ? triangles_of(tag.model, first_level(fade)) : 0u, high = 0u;
#ifdef FADE
    low = uaddCarry(low, wanted && has_second(fade) ? triangles_of(tag.model, fade.from) : 0u, high);
#endif
    carry_over(bucket + 1u, add_to(bucket + 1u, low), low, high);
#endif
}
