/* Deciding when to sort. The GPU reports how far the slots have fallen out of spatial order, a few
 * frames late; when that costs more than a sort would, one runs in the background, a step a round.
 */
#ifndef WN_SCENE_UPKEEP_H
#define WN_SCENE_UPKEEP_H

#include "gpu/readback.h"
#include "scene/cluster_sort.h"

typedef struct wn_upkeep {
    wn_cluster_sort sort;
    bool keeps_buffers; /* of the running sort, since another like it will follow */

    wn_readback reports;
    wn_sections reported;  /* the newest that has arrived */
    bool report_is_fresh;  /* it is from after the last sort */
    bool report_due;       /* the slots may have changed since the last one was asked for */
    uint32_t report_delay; /* rounds until the next may be */

    uint64_t sorts;           /* finished */
    uint64_t last_whole_sort; /* its number */
    uint32_t recent_begin;    /* the first slot that any sort since that one moved */
    uint64_t age;             /* rounds since the last sort */
    uint64_t placed, removed; /* objects, since the last whole sort */
    uint64_t placed_before;   /* of those, before the latest changes */
} wn_upkeep;

/* Compiles the kernels. */
wn_result wn_upkeep_create(wn_context *context, wn_upkeep *upkeep);
void wn_upkeep_destroy(wn_context *context, wn_upkeep *upkeep);
/* After changes were sent. If many objects are new, it sorts them all at once. */
wn_result wn_upkeep_note_changes(wn_context *context, wn_upkeep *upkeep,
                                 const wn_object_store *store, wn_range models);
/* Once a round. */
wn_result wn_upkeep_step(wn_context *context, wn_upkeep *upkeep, const wn_object_store *store,
                         wn_range models);

#endif
