/* The commands of the main and late passes, as they were last prepared: later changes to the models
 * leave them alone.
 *
 * The fixed list, which is public, has a command for every mesh and winding. The compact lists, one
 * for each winding and subset, have only those with instances. Each has a table for wn_glsl. */
#ifndef WN_VIEW_LISTS_H
#define WN_VIEW_LISTS_H

#include "view/job.h"

/* All that decides where things lie in the buffers. */
typedef struct wn_lists_layout {
    uint64_t revision; /* of the command table */
    uint32_t windings, subsets;
    wn_tables_layout tables;
} wn_lists_layout;

typedef struct wn_lists {
    wn_storage fixed[2], compact[2]; /* by pass */
    wn_storage tables;               /* then the meshes' infos, then the instances */
    wn_lists_layout layout;
    wn_batches batches;
    WN_ARRAY(wn_batch_bounds) bounds;
    uint64_t bounds_revision;
    bool built[2]; /* what a frame leaves alone has been written for this layout */
    bool ready[2];
} wn_lists;

/* One glMultiDrawElementsIndirectCount. */
typedef struct wn_multi_draw {
    wn_range table; /* for wn_glsl; it holds the count too */
    GLuint commands;
    size_t commands_offset;
    uint32_t most_commands; /* 0: there is nothing to draw */
} wn_multi_draw;

wn_result wn_lists_compile(wn_context *context);
/* `passes` is 2 for a view that can have a late one. */
wn_result wn_lists_reserve(wn_context *context, wn_lists *lists, const wn_snapshot *scene,
                           const wn_plan *plan, uint32_t passes);
/* Gives up the last prepare's lists, for those of this plan. */
void wn_lists_adopt(const wn_context *context, wn_lists *lists, const wn_snapshot *scene,
                    const wn_plan *plan, uint32_t passes);
void wn_lists_destroy(wn_context *context, wn_lists *lists);

/* Two steps. The second also copies the view's figures to `report`. */
wn_result wn_assign_ranges(const wn_job *job, wn_lists *lists);
wn_result wn_write_commands(const wn_job *job, wn_lists *lists, wn_range report);

wn_range wn_lists_instances(const wn_lists *lists);
/* Both are all zero for a batch that the scene lacks. */
wn_batch wn_lists_batch(const wn_lists *lists, uint32_t batch);
wn_batch_bounds wn_lists_bounds(const wn_lists *lists, uint32_t batch);

/* An empty list has real buffers too, so that a host can bind and draw it like any other. */
wn_draw_list wn_fixed_list(const wn_lists *lists, wn_pass pass, uint32_t batch, wn_range *table);
wn_multi_draw wn_compact_list(const wn_lists *lists, wn_pass pass, uint32_t batch, bool mirrored,
                              bool fading);

#endif
