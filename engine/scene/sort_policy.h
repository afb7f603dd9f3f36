/* Deciding when to sort, from surveys that arrive a few frames late.
 *
 * While a scene changes, a zone is sorted once the tests that it has wasted have cost as much as
 * the sort would. When the changes have all but stopped, a sort lasts, and so a little wear is
 * enough. Waste is measured against the last whole sort, so a scene that has grown by half gets
 * another. */
#ifndef WN_SCENE_SORT_POLICY_H
#define WN_SCENE_SORT_POLICY_H

#include "scene/cluster_sort.h"

typedef struct wn_sort_policy {
    wn_survey survey;   /* the newest since the last sort; all zero until one arrives */
    uint64_t wasted[2]; /* by zone: tests of a slot, since it was sorted */
    /* The store's changes when the last whole sort began, and when the calm did. */
    uint64_t sorted_changes, calm_changes;
    /* The changes made while that sort ran, whose objects kept old keys. No survey sees those. */
    uint64_t missed_changes;
    uint32_t calm_rounds;
    uint32_t sorted_clusters; /* that the last whole sort filled; 0 until a survey tells */
} wn_sort_policy;

/* Once a round, while no sort runs. */
bool wn_policy_wants_sort(wn_sort_policy *policy, uint64_t changes, wn_sort_kind *kind);
void wn_policy_begin_sort(wn_sort_policy *policy, wn_sort_kind kind, uint64_t changes);
void wn_policy_end_sort(wn_sort_policy *policy, wn_sort_kind kind, uint64_t changes);

#endif
