/* The blended pass: one command for each blended mesh of each listed instance, far to near. */
#ifndef WN_VIEW_BLENDED_H
#define WN_VIEW_BLENDED_H

#include "view/job.h"
#include "view/lists.h"

/* Follows the most that the scene can list, as the CPU can prove it. */
typedef struct wn_blended_plan {
    wn_blended_layout layout; /* with a room of 0, the pass is empty and costs nothing */
    uint32_t most_objects;
    bool few; /* one workgroup sorts them */
} wn_blended_plan;

typedef struct wn_blended {
    wn_storage objects;
    wn_storage pairs, meshes; /* for the sorts of many */
    wn_storage lists;         /* a block for each batch: its table, instances and commands */
    wn_blended_plan plan, next;
    bool ready;
} wn_blended;

/* Where the pass writes its figures for the host. */
typedef struct wn_blended_reports {
    wn_range counters; /* a wn_blended_counters */
    wn_range rows;     /* of the model stats, if the plan has them */
} wn_blended_reports;

wn_result wn_blended_compile(wn_context *context, wn_variant variant);
/* Also makes the next plan. */
wn_result wn_blended_reserve(wn_context *context, wn_blended *blended, const wn_snapshot *scene,
                             const wn_plan *plan, uint32_t max_blended);
void wn_blended_adopt(wn_blended *blended);
/* The pass is then empty, and can be prepared again. */
void wn_blended_destroy(wn_context *context, wn_blended *blended);

/* A step, once the verdicts are final. */
wn_result wn_blended_collect(const wn_job *job, const wn_blended *blended);
/* For few, the next step; for many, the rest, with its own barriers. */
wn_result wn_blended_write(const wn_job *job, wn_blended *blended, wn_blended_reports reports);

/* All zero if the batch can have no blended command. */
wn_multi_draw wn_blended_draw(const wn_blended *blended, const wn_lists *lists, uint32_t batch);
wn_draw_list wn_blended_list(const wn_blended *blended, wn_multi_draw draw);

#endif
