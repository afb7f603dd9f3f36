/* Which command draws each mesh. A change to a model rewrites that model's part. The whole table is
 * laid out afresh, in the order of the models' indices and with no holes, only when that costs
 * about as much as the changes that led to it. */
#ifndef WN_SCENE_COMMAND_TABLE_H
#define WN_SCENE_COMMAND_TABLE_H

#include "scene/batch_table.h"

#include <winnow/context.h>

struct wn_models;

typedef struct wn_command_table {
    wn_batch_table batches;
    uint32_t model_room;   /* it rises in steps */
    uint32_t level_stride; /* no model has more levels */

    WN_ARRAY(wn_interval) model_meshes;
    WN_ARRAY(wn_level_record) level_records;
    WN_ARRAY(wn_mesh_record) mesh_records;
    WN_ARRAY(wn_mesh_record) drafts; /* of the model at hand */
    wn_index_set meshes_taken;
    wn_intervals unsent_levels, unsent_meshes;
    wn_storage levels, meshes;
    size_t most_meshes; /* since it was laid out */
    bool built;

    /* The positions whose commands changed lately, oldest first. Entries are counted through the
     * table's life; a view that lacks one which was dropped writes all its commands anew. */
    wn_intervals journal;
    uint64_t dropped;
} wn_command_table;

wn_result wn_command_table_refresh(wn_context *context, wn_command_table *table,
                                   struct wn_models *models);
/* Also gives all its memory back for a trim: the next refresh builds it again. */
void wn_command_table_destroy(wn_context *context, wn_command_table *table);

static inline uint64_t wn_journal_end(const wn_command_table *table) {
    return table->dropped + table->journal.count;
}

#endif
