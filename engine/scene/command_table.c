#include "scene/command_table.h"

#include "gpu/context.h"
#include "scene/models.h"

#include <string.h>

static bool is_blended(const wn_mesh *mesh) {
    return (mesh->flags & WN_MESH_BLENDED) != 0;
}

static uint32_t level_count_of(const wn_models *models, size_t model) {
    const uint32_t count = models->records.items[model].level_count;
    return count == WN_NONE ? 0 : count;
}

static wn_result count_in_batch(wn_heap *heap, wn_batches *batches, const wn_mesh *mesh) {
    if (mesh->batch >= batches->count) {
        WN_TRY(WN_ARRAY_RESERVE(heap, *batches, mesh->batch + 1));
        memset(batches->items + batches->count, 0,
               (mesh->batch + 1 - batches->count) * sizeof(wn_batch));
        batches->count = mesh->batch + 1;
    }
    batches->items[mesh->batch].size += !is_blended(mesh);
    batches->items[mesh->batch].blended |= is_blended(mesh);
    return WN_OK;
}

static wn_result count_meshes(wn_heap *heap, wn_command_table *table, const wn_models *models) {
    table->batches.count = 0;
    table->shape = (wn_table_shape){
        .model_count = (uint32_t)models->entries.count,
        .mesh_count = (uint32_t)models->mesh_count,
    };
    for (size_t model = 0; model < models->entries.count; model++) {
        const wn_model_entry *entry = &models->entries.items[model];
        const uint32_t level_count = level_count_of(models, model);
        table->shape.level_stride = WN_MAX(table->shape.level_stride, level_count);
        for (uint32_t i = 0; i < entry->mesh_count; i++) {
            WN_TRY(count_in_batch(heap, &table->batches, &entry->meshes[i]));
        }
    }
    return WN_OK;
}

static void place_batches(wn_command_table *table, size_t alignment) {
    wn_table_shape *shape = &table->shape;
    for (size_t i = 0; i < table->batches.count; i++) {
        wn_batch *batch = &table->batches.items[i];
        batch->start = shape->command_count;
        batch->table = (uint32_t)shape->table_words;
        batch->blended = batch->blended ? ++shape->blended_batches : 0;
        if (batch->size > 0) {
            shape->command_count += 2 * batch->size;
            shape->table_words += wn_round_up(
                WN_TABLE_HEADER_WORDS + (size_t)WN_TABLE_DRAW_WORDS * batch->size, alignment / 4);
        }
    }
}

static void list_mesh(wn_command_table *table, const wn_mesh *mesh, uint32_t level,
                      const float sphere[4]) {
    wn_batch *batch = &table->batches.items[mesh->batch];
    wn_mesh_record record = {
        .sphere = {sphere[0], sphere[1], sphere[2], sphere[3]},
        .index_count = mesh->index_count,
        .first_index = mesh->first_index,
        .base_vertex = mesh->base_vertex,
        .material = mesh->material,
        .draw = level << WN_DRAW_LEVEL_SHIFT,
    };
    if (is_blended(mesh)) {
        record.batch_start = batch->blended - 1;
    } else {
        record.draw |= batch->listed++;
        record.batch_start = batch->start;
        record.batch_size = batch->size;
        record.batch_table = batch->table;
    }
    table->mesh_records.items[table->mesh_records.count++] = record;
}

static wn_level_record list_level(wn_command_table *table, const wn_models *models, uint32_t model,
                                  uint32_t level) {
    const wn_model_entry *entry = &models->entries.items[model];
    const float *sphere = models->records.items[model].sphere;
    const wn_mesh *begin = entry->meshes + (level ? entry->level_ends[level - 1] : 0);
    const wn_mesh *end = entry->meshes + entry->level_ends[level];
    wn_level_record record = {.first_mesh = (uint32_t)table->mesh_records.count};
    for (const wn_mesh *mesh = begin; mesh < end; mesh++) {
        if (!is_blended(mesh)) {
            list_mesh(table, mesh, level, sphere);
            record.opaque_count++;
            record.opaque_triangles += mesh->index_count / 3;
        }
    }
    for (const wn_mesh *mesh = begin; mesh < end; mesh++) {
        if (is_blended(mesh)) {
            list_mesh(table, mesh, level, sphere);
            record.blended_count++;
        }
    }
    table->shape.most_blended = WN_MAX(table->shape.most_blended, record.blended_count);
    return record;
}

static wn_result list_levels(wn_heap *heap, wn_command_table *table, const wn_models *models) {
    const wn_table_shape *shape = &table->shape;
    WN_TRY(WN_ARRAY_RESERVE(heap, table->level_records,
                            (size_t)shape->model_count * shape->level_stride));
    WN_TRY(WN_ARRAY_RESERVE(heap, table->mesh_records, shape->mesh_count));

    table->level_records.count = table->mesh_records.count = 0;
    for (uint32_t model = 0; model < shape->model_count; model++) {
        for (uint32_t level = 0; level < shape->level_stride; level++) {
            table->level_records.items[table->level_records.count++] =
                level < level_count_of(models, model) ? list_level(table, models, model, level)
                                                      : (wn_level_record){0};
        }
    }
    return WN_OK;
}

static wn_result send(wn_context *context, wn_storage *storage, const void *items, size_t size,
                      const char *label) {
    WN_TRY(wn_storage_reserve(context, storage, wn_with_headroom(context, *storage, size), label));
    return wn_upload(context, items, wn_part(*storage, 0, size));
}

wn_result wn_command_table_refresh(wn_context *context, wn_command_table *table,
                                   const wn_models *models) {
    if (table->revision == models->revision) {
        return WN_OK;
    }
    WN_TRY(count_meshes(&context->heap, table, models));
    place_batches(table, context->limits.alignment);
    WN_TRY(list_levels(&context->heap, table, models));

    wn_scope_begin(context, "upload");
    WN_TRY(send(context, &table->levels, table->level_records.items,
                table->level_records.count * sizeof(wn_level_record), "winnow levels"));
    WN_TRY(send(context, &table->meshes, table->mesh_records.items,
                table->mesh_records.count * sizeof(wn_mesh_record), "winnow meshes"));
    wn_scope_end(context);
    table->revision = models->revision;
    return WN_OK;
}

void wn_command_table_destroy(wn_context *context, wn_command_table *table) {
    WN_ARRAY_FREE(&context->heap, table->batches);
    WN_ARRAY_FREE(&context->heap, table->level_records);
    WN_ARRAY_FREE(&context->heap, table->mesh_records);
    wn_storage_destroy(context, &table->levels);
    wn_storage_destroy(context, &table->meshes);
}
