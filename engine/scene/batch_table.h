/* Where each batch's commands lie, and which mesh has each position (see shaders/scene/commands.h).
 *
 * A mesh takes its batch's first free position, and leaves a hole. A batch that outgrows its room
 * moves to the spare room at the end. When that runs out, the table must be laid out afresh. */
#ifndef WN_SCENE_BATCH_TABLE_H
#define WN_SCENE_BATCH_TABLE_H

#include "base/index_set.h"
#include "scene/intervals.h"
#include "shaders/scene/commands.h"

typedef struct wn_batch {
    wn_batch_record record;
    uint32_t number; /* of its record on the GPU, from 1; 0 until it has a mesh */
    uint32_t end;    /* past the last position that a mesh has */
    uint32_t room, first_hole;
    uint32_t blended_meshes;
} wn_batch;

/* What batches take up in a view: positions, the words of one table each, and masks. */
typedef struct wn_batch_space {
    uint32_t positions, table_words, masks;
} wn_batch_space;

typedef struct wn_batch_table {
    wn_batch *items; /* by the host's number */
    size_t count, capacity;
    uint64_t revision; /* of those */
    wn_batch_space used, room;
    uint32_t opaque_meshes, blended_batches;
    bool renumber; /* the batches with blended meshes are other ones */

    WN_ARRAY(wn_batch_record) records;
    WN_ARRAY(uint32_t) hosts_numbers; /* by record */
    WN_ARRAY(uint32_t) positions;
    wn_index_set taken;
    wn_intervals unsent_records, unsent_positions;
    wn_storage record_buffer, position_buffer;
    wn_intervals changed; /* positions whose commands views must write anew */
} wn_batch_table;

void wn_batch_table_destroy(wn_context *context, wn_batch_table *table);

/* Starting afresh: clear it, announce every mesh, lay it out, and then add them all. */
void wn_batch_table_clear(wn_batch_table *table);
wn_result wn_batch_table_announce(wn_heap *heap, wn_batch_table *table, uint32_t batch,
                                  bool blended);
wn_result wn_batch_table_lay_out(wn_context *context, wn_batch_table *table, size_t most_positions);

/* `record` has the host's number for its batch, and a position of 0 unless it is blended. This puts
 * in their true values. `*full` says that there was no room for it. */
wn_result wn_batch_table_add(wn_context *context, wn_batch_table *table, uint32_t mesh,
                             wn_mesh_record *record, bool *full);
wn_result wn_batch_table_remove(wn_heap *heap, wn_batch_table *table, const wn_mesh_record *record);
/* For a mesh that has changed, and keeps its position. */
wn_result wn_batch_table_touch(wn_heap *heap, wn_batch_table *table, const wn_mesh_record *record);

wn_result wn_batch_table_send(wn_context *context, wn_batch_table *table);

#endif
