#include "scene/sort_policy.h"

#include "base/numbers.h"

enum {
    SORT_PRICE = 8, /* sorting a slot costs about as much as testing it so many times */
    FEWEST_WASTED = 256,
    STRAY_ROUNDS = 16, /* strays that came in so many rounds are on their way to a home */
    /* A scene is calm while its changes stay within this share of those since it was sorted. */
    CALM_SHARE = 64,
    CALM_ROUNDS = 32,
    WEAR_SHARE = 256, /* of the slots */
    MIXED_SHARE = 8   /* of the clusters */
};

static uint64_t waste_in(const wn_sort_policy *policy, uint32_t zone) {
    const uint32_t *sums = policy->survey.sums;
    const uint64_t strays = (uint64_t)sums[WN_SUM_STRAYS] + sums[WN_SUM_STRAYS + 1];
    /* No survey follows the last change, to tell that strays have stopped coming. */
    const uint64_t arriving = policy->calm_rounds < STRAY_ROUNDS ? sums[WN_SUM_NEW_STRAYS] : 0;
    const uint64_t stuck = strays - WN_MIN(strays, STRAY_ROUNDS * arriving);
    const uint64_t waste =
        sums[WN_SUM_WASTE + zone] + sums[WN_SUM_STRAYS + zone] * stuck / WN_MAX(strays, 1);
    return waste >= FEWEST_WASTED ? waste : 0;
}

static void note_calm(wn_sort_policy *policy, uint64_t changes) {
    const bool calm =
        (changes - policy->calm_changes) * CALM_SHARE <= changes - policy->sorted_changes;
    policy->calm_changes = calm ? policy->calm_changes : changes;
    policy->calm_rounds = calm ? WN_MIN(policy->calm_rounds + 1, CALM_ROUNDS) : 0;
}

bool wn_policy_wants_sort(wn_sort_policy *policy, uint64_t changes, wn_sort_kind *kind) {
    const wn_survey *survey = &policy->survey;
    const uint64_t slots = (uint64_t)survey->used * WN_CLUSTER_SLOTS;
    const uint64_t mover_slots = slots - (uint64_t)survey->still_end * WN_CLUSTER_SLOTS;
    note_calm(policy, changes);
    policy->wasted[WN_ZONE_STILL] += waste_in(policy, WN_ZONE_STILL);
    policy->wasted[WN_ZONE_MOVERS] += waste_in(policy, WN_ZONE_MOVERS);

    const uint64_t wear = survey->sums[WN_SUM_WEAR] + policy->missed_changes;
    if (policy->calm_rounds == CALM_ROUNDS &&
        wear >= WN_MAX(slots / WEAR_SHARE, WN_CLUSTER_SLOTS)) {
        *kind = changes == policy->calm_changes ? WN_SORT_AFRESH : WN_SORT_WHOLE;
        return true;
    }
    if (survey->used == 0) {
        return false;
    }
    policy->sorted_clusters = policy->sorted_clusters ? policy->sorted_clusters : survey->used;
    const bool whole = survey->used > policy->sorted_clusters + policy->sorted_clusters / 2 ||
                       policy->wasted[WN_ZONE_STILL] >= SORT_PRICE * slots ||
                       survey->sums[WN_SUM_MIXED] > survey->used / MIXED_SHARE;
    *kind = whole || 2 * mover_slots > slots ? WN_SORT_WHOLE : WN_SORT_MOVERS;
    return whole || policy->wasted[WN_ZONE_MOVERS] > SORT_PRICE * mover_slots;
}

void wn_policy_begin_sort(wn_sort_policy *policy, wn_sort_kind kind, uint64_t changes) {
    policy->sorted_changes = kind == WN_SORT_MOVERS ? policy->sorted_changes : changes;
}

void wn_policy_end_sort(wn_sort_policy *policy, wn_sort_kind kind, uint64_t changes) {
    policy->survey = (wn_survey){0};
    policy->wasted[WN_ZONE_MOVERS] = 0;
    if (kind != WN_SORT_MOVERS) {
        policy->wasted[WN_ZONE_STILL] = 0;
        policy->sorted_clusters = 0;
        policy->missed_changes = changes - policy->sorted_changes;
        policy->calm_rounds = 0;
    }
}
