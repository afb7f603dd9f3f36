/* Keeps the clusters in order: a survey after changes, homes for strays, and a sort in the
 * background, a step a round, when sort_policy.h finds that one would pay. */
#ifndef WN_SCENE_UPKEEP_H
#define WN_SCENE_UPKEEP_H

#include "gpu/readback.h"
#include "scene/sort_policy.h"

typedef struct wn_upkeep {
    wn_cluster_sort sort;
    wn_sort_policy policy;
    uint64_t sorts;       /* finished; it tags the reports */
    uint64_t idle_rounds; /* since the last step of one */

    wn_readback reports;
    uint64_t surveyed_changes; /* the store's, at the last survey */
    uint32_t unsurveyed_rounds;
} wn_upkeep;

/* Compiles the kernels. */
wn_result wn_upkeep_create(wn_context *context, wn_upkeep *upkeep);
void wn_upkeep_destroy(wn_context *context, wn_upkeep *upkeep);

/* Sorts all slots at once, which leaves the objects in the first of them. Changes have been sent.
 */
wn_result wn_upkeep_sort_now(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                             wn_range models);
/* Before each prepare. Only with `may_reorder` may objects change their slots. */
wn_result wn_upkeep_step(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                         wn_range models, bool may_reorder);

#endif
