#include "scene/batch_table.h"

#include "gpu/context.h"
#include "shaders/scene/layout.h"

#include <string.h>

enum {
    SLACK_DIVISOR = 8,  /* a fresh batch has an eighth to spare, and the table as much again, */
    MOST_SLACK = 32768, /* but neither for more positions than this */
    SPARE_BATCHES = 8,
    LEAST_ROOM = 4
};

void wn_batch_table_destroy(wn_context *context, wn_batch_table *table) {
    wn_heap *heap = &context->heap;
    WN_ARRAY_FREE(heap, *table);
    WN_ARRAY_FREE(heap, table->records);
    WN_ARRAY_FREE(heap, table->hosts_numbers);
    WN_ARRAY_FREE(heap, table->positions);
    WN_ARRAY_FREE(heap, table->taken);
    WN_ARRAY_FREE(heap, table->unsent_records);
    WN_ARRAY_FREE(heap, table->unsent_positions);
    WN_ARRAY_FREE(heap, table->changed);
    wn_storage_destroy(context, &table->record_buffer);
    wn_storage_destroy(context, &table->position_buffer);
}

void wn_batch_table_clear(wn_batch_table *table) {
    table->count = table->records.count = table->taken.count = 0;
    table->unsent_records.count = table->unsent_positions.count = table->changed.count = 0;
    table->used = (wn_batch_space){0};
    table->opaque_meshes = 0;
    table->renumber = true;
    table->revision++;
}

/* Gives the batch a record, if it has none. */
static wn_result open_batch(wn_heap *heap, wn_batch_table *table, uint32_t hosts_number) {
    if (hosts_number >= table->count) {
        WN_TRY(WN_ARRAY_RESERVE(heap, *table, hosts_number + 1));
        memset(table->items + table->count, 0,
               (hosts_number + 1 - table->count) * sizeof(wn_batch));
        table->count = hosts_number + 1;
    }
    const size_t records = table->records.count;
    if (table->items[hosts_number].number == 0) {
        WN_TRY(WN_ARRAY_RESERVE(heap, table->records, records + 1));
        WN_TRY(WN_ARRAY_RESERVE(heap, table->hosts_numbers, records + 1));
        WN_TRY(wn_intervals_add(heap, &table->unsent_records, (uint32_t)records, 1));
        table->records.items[records] = (wn_batch_record){0};
        table->hosts_numbers.items[records] = hosts_number;
        table->items[hosts_number].number = (uint32_t)++table->records.count;
    }
    return WN_OK;
}

static wn_batch *batch_numbered(const wn_batch_table *table, size_t record) {
    return &table->items[table->hosts_numbers.items[record]];
}

static wn_result store_record(wn_heap *heap, wn_batch_table *table, const wn_batch *batch) {
    table->records.items[batch->number - 1] = batch->record;
    return wn_intervals_add(heap, &table->unsent_records, batch->number - 1, 1);
}

/* ---- Room ---------------------------------------------------------------------------------- */

/* What lies before the next batch, if one with this room begins at `start`. */
static wn_batch_space space_after(const wn_context *context, wn_batch_space start, uint32_t room) {
    if (room > 0) {
        start.positions += room;
        start.table_words +=
            (uint32_t)wn_round_up(WN_TABLE_HEADER_WORDS + room, context->limits.alignment / 4);
        start.masks += (uint32_t)wn_divide_up(room, WN_MASK_POSITIONS);
    }
    return start;
}

/* Puts the batch, with the meshes that it has, at `start`, and makes it the last. */
static wn_result move_batch(wn_context *context, wn_batch_table *table, wn_batch *batch,
                            wn_batch_space start, uint32_t room) {
    wn_batch_record *record = &batch->record;
    const uint32_t from = record->first, to = start.positions;
    uint32_t *positions = table->positions.items;
    for (uint32_t i = 0; from != to && i < batch->end; i++) {
        positions[to + i] = positions[from + i];
        if (!(positions[to + i] & WN_HOLE)) {
            wn_index_set_toggle(&table->taken, to + i);
        }
    }
    for (uint32_t i = batch->end; i < room; i++) {
        positions[to + i] = WN_HOLE | (batch->number - 1);
    }
    table->used = space_after(context, start, room);
    batch->room = room;
    record->first = to;
    record->table = start.table_words;
    record->table_words = table->used.table_words - start.table_words;
    record->first_mask = start.masks;

    const uint32_t kept = from == to ? batch->end : 0;
    WN_TRY(wn_intervals_add(&context->heap, &table->unsent_positions, to + kept, room - kept));
    WN_TRY(wn_intervals_add(&context->heap, &table->changed, to, record->size));
    return store_record(&context->heap, table, batch);
}

static wn_result grow_batch(wn_context *context, wn_batch_table *table, wn_batch *batch,
                            bool *full) {
    const wn_batch_record *record = &batch->record;
    const bool last = batch->room > 0 && record->first + batch->room == table->used.positions;
    const wn_batch_space start =
        last ? (wn_batch_space){record->first, record->table, record->first_mask} : table->used;
    const uint32_t room = batch->room + WN_MAX(batch->room / (last ? 16 : 2), LEAST_ROOM);
    const wn_batch_space end = space_after(context, start, room);
    *full = end.positions > table->room.positions || end.table_words > table->room.table_words ||
            end.masks > table->room.masks;
    return *full ? WN_OK : move_batch(context, table, batch, start, room);
}

wn_result wn_batch_table_announce(wn_heap *heap, wn_batch_table *table, uint32_t batch,
                                  bool blended) {
    WN_TRY(open_batch(heap, table, batch));
    table->items[batch].record.size += !blended;
    return WN_OK;
}

wn_result wn_batch_table_lay_out(wn_context *context, wn_batch_table *table,
                                 size_t most_positions) {
    uint32_t meshes = 0;
    for (size_t i = 0; i < table->records.count; i++) {
        meshes += batch_numbered(table, i)->record.size;
    }
    const size_t slack =
        WN_MIN(WN_MIN(meshes / SLACK_DIVISOR, MOST_SLACK), (most_positions - meshes) / 2);
    wn_batch_space room = {0};
    for (size_t i = 0; i < table->records.count; i++) {
        wn_batch *batch = batch_numbered(table, i);
        const uint32_t size = batch->record.size;
        batch->room = size + (uint32_t)((uint64_t)size * slack / WN_MAX(meshes, 1));
        room = space_after(context, room, batch->room);
    }
    room = space_after(context, room, (uint32_t)slack);
    /* Even the least batch takes a mask and an aligned table. */
    const wn_batch_space least = space_after(context, (wn_batch_space){0}, 1);
    const size_t spare = slack > 0 ? WN_MIN(SPARE_BATCHES + table->records.count / 8, 256) : 0;
    room.table_words += (uint32_t)spare * least.table_words;
    room.masks += (uint32_t)spare * least.masks;
    table->room = room;

    WN_TRY(WN_ARRAY_RESERVE(&context->heap, table->positions, room.positions));
    WN_TRY(wn_index_set_make_room(&context->heap, &table->taken, room.positions));
    for (size_t i = 0; i < table->records.count; i++) {
        wn_batch *batch = batch_numbered(table, i);
        WN_TRY(move_batch(context, table, batch, table->used, batch->room));
    }
    table->changed.count = 0;
    return wn_intervals_add(&context->heap, &table->changed, 0, table->used.positions);
}

/* ---- Meshes -------------------------------------------------------------------------------- */

static wn_result set_position(wn_heap *heap, wn_batch_table *table, uint32_t at, uint32_t entry) {
    table->positions.items[at] = entry;
    table->revision++;
    wn_index_set_toggle(&table->taken, at);
    WN_TRY(wn_intervals_add(heap, &table->unsent_positions, at, 1));
    return wn_intervals_add(heap, &table->changed, at, 1);
}

/* A list's mirrored half starts at the batch's size, so a new size moves all of that half. It rises
 * in steps, so that it does so seldom. */
static wn_result lengthen(wn_heap *heap, wn_batch_table *table, wn_batch *batch) {
    wn_batch_record *record = &batch->record;
    record->size = WN_MIN(record->size + 1 + record->size / 16, batch->room);
    WN_TRY(wn_intervals_add(heap, &table->changed, record->first, record->size));
    return store_record(heap, table, batch);
}

wn_result wn_batch_table_add(wn_context *context, wn_batch_table *table, uint32_t mesh,
                             wn_mesh_record *record, bool *full) {
    WN_TRY(open_batch(&context->heap, table, record->batch));
    wn_batch *batch = &table->items[record->batch];
    record->batch = batch->number - 1;
    *full = false;
    if (record->position == WN_NONE) {
        table->renumber |= batch->blended_meshes++ == 0;
        return WN_OK;
    }
    if (batch->first_hole < batch->end) {
        const uint32_t first = batch->record.first;
        const uint32_t hole =
            wn_index_set_next_gap(&table->taken, first + batch->first_hole) - first;
        batch->first_hole = WN_MIN(hole, batch->end);
    }
    if (batch->first_hole == batch->room) {
        WN_TRY(grow_batch(context, table, batch, full));
        if (*full) {
            return WN_OK;
        }
    }
    record->position = batch->first_hole++;
    batch->end = WN_MAX(batch->end, batch->first_hole);
    table->opaque_meshes++;
    WN_TRY(batch->end > batch->record.size ? lengthen(&context->heap, table, batch) : WN_OK);
    return set_position(&context->heap, table, batch->record.first + record->position, mesh);
}

wn_result wn_batch_table_remove(wn_heap *heap, wn_batch_table *table,
                                const wn_mesh_record *record) {
    wn_batch *batch = batch_numbered(table, record->batch);
    if (record->position == WN_NONE) {
        table->renumber |= --batch->blended_meshes == 0;
        return WN_OK;
    }
    const uint32_t first = batch->record.first;
    WN_TRY(set_position(heap, table, first + record->position, WN_HOLE | record->batch));
    while (batch->end > 0 && table->positions.items[first + batch->end - 1] & WN_HOLE) {
        batch->end--;
    }
    batch->first_hole = WN_MIN(WN_MIN(batch->first_hole, record->position), batch->end);
    table->opaque_meshes--;
    return WN_OK;
}

wn_result wn_batch_table_touch(wn_heap *heap, wn_batch_table *table, const wn_mesh_record *record) {
    const uint32_t at = table->records.items[record->batch].first + record->position;
    return wn_intervals_add(heap, &table->changed, at, record->position != WN_NONE);
}

/* ---- Sending ------------------------------------------------------------------------------- */

static wn_result number_blended_batches(wn_heap *heap, wn_batch_table *table) {
    table->blended_batches = 0;
    for (size_t i = 0; i < table->records.count; i++) {
        wn_batch *batch = batch_numbered(table, i);
        if (batch->blended_meshes > 0 && batch->record.blended != table->blended_batches++) {
            batch->record.blended = table->blended_batches - 1;
            WN_TRY(store_record(heap, table, batch));
        }
    }
    table->renumber = false;
    table->revision++;
    return WN_OK;
}

wn_result wn_batch_table_send(wn_context *context, wn_batch_table *table) {
    WN_TRY(table->renumber ? number_blended_batches(&context->heap, table) : WN_OK);
    WN_TRY(wn_intervals_send(context, &table->unsent_records, table->records.items,
                             sizeof(wn_batch_record), table->records.count, &table->record_buffer,
                             "winnow batches"));
    return wn_intervals_send(context, &table->unsent_positions, table->positions.items,
                             sizeof(uint32_t), table->room.positions, &table->position_buffer,
                             "winnow command positions");
}
