/* A view, as its own files see it. */
#ifndef WN_VIEW_VIEW_H
#define WN_VIEW_VIEW_H

#include "scene/snapshot.h"
#include "view/blended.h"
#include "view/depth_pyramid.h"
#include "view/events.h"
#include "view/internal.h"
#include "view/plan.h"
#include "view/stats.h"

/* The main and late passes as they were last prepared, which later changes to models
 * leave alone. */
typedef struct wn_lists {
    wn_storage commands[2]; /* by pass */
    wn_storage instances;   /* after the batches' tables */
    wn_batches batches;
    uint64_t revision;       /* of the command table that they follow */
    uint32_t instance_words; /* that the tables tell of */
    bool ready[2];
} wn_lists;

struct wn_view {
    wn_observer observer;
    wn_scene *scene;
    wn_context *context;
    wn_view_desc desc;
    wn_owned *dependents;

    uint64_t prepares;
    wn_plan plan; /* of the latest */

    wn_storage work, verdicts, entries;
    wn_storage history;
    bool remembers; /* the history covers the latest prepare */
    wn_storage seen_cells;
    WN_ARRAY(uint32_t) seen_window;

    wn_lists lists;
    wn_blended blended;
    wn_depth_pyramid pyramid;
    wn_stats stats;
    wn_events events;
};

/* Grows one of the view's buffers, and keeps what it holds. */
wn_result wn_view_reserve(wn_view *view, wn_storage *storage, size_t size, const char *label);

/* A launch with the plan's parameters and the usual buffers, and with those of the plan's switches
 * that are in `switches`. The caller adds its size and any buffers of its own. */
wn_legacy_launch wn_view_launch(const wn_view *view, const wn_legacy_kernel *kernel, uint32_t switches);
/* The indirect size of a launch with one workgroup for each cluster that a pass kept. */
wn_range wn_per_cluster(const wn_view *view, uint32_t pass);

#endif
