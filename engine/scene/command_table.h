/* Which command draws each mesh. It is built when models change, never for a frame. */
#ifndef WN_SCENE_COMMAND_TABLE_H
#define WN_SCENE_COMMAND_TABLE_H

#include "base/heap.h"
#include "gpu/buffer.h"
#include "shaders/scene/commands.h"

#include <winnow/context.h>

struct wn_models;

typedef struct wn_batch {
    uint32_t first_mesh, size; /* of its opaque meshes */
    /* A view gives each batch the same number of tables, of `table_words` each. They start at that
     * number times `table`. */
    uint32_t table, table_words;
    uint32_t blended; /* its place among the batches with blended meshes, from 1; 0 for none */
    uint32_t listed;  /* while the table is built */
} wn_batch;

typedef struct wn_table_shape {
    uint32_t model_count, level_stride;
    uint32_t mesh_count, opaque_count, group_count;
    uint32_t blended_batches;
    size_t table_words; /* of one table for each batch */
} wn_table_shape;

typedef WN_ARRAY(wn_batch) wn_batches; /* by the host's number */

typedef struct wn_command_table {
    wn_table_shape shape;
    wn_batches batches;
    WN_ARRAY(wn_level_record) level_records;
    WN_ARRAY(wn_mesh_record) mesh_records;
    WN_ARRAY(wn_mesh_group) group_records;
    wn_storage levels, meshes, groups;
    bool built;
    uint64_t revision; /* of the models that it was built from */
} wn_command_table;

wn_result wn_command_table_refresh(wn_context *context, wn_command_table *table,
                                   const struct wn_models *models);
void wn_command_table_destroy(wn_context *context, wn_command_table *table);

#endif
