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
        batch->first_mesh = shape->opaque_count;
        batch->table = (uint32_t)shape->table_words;
        batch->blended = batch->blended ? ++shape->blended_batches : 0;
        if (batch->size > 0) {
            batch->table_words =
                (uint32_t)wn_round_up(WN_TABLE_HEADER_WORDS + batch->size, alignment / 4);
            shape->opaque_count += batch->size;
            shape->table_words += batch->table_words;
            shape->group_count += (uint32_t)wn_divide_up(batch->size, WN_GROUP_MESHES);
        }
    }
    shape->group_count += (shape->mesh_count - shape->opaque_count) / WN_GROUP_MESHES + 1;
}

/* `blended_end` is where the next blended mesh goes. */
static wn_level_record list_level(wn_command_table *table, const wn_models *models, uint32_t model,
                                  uint32_t level, uint32_t *blended_end) {
    const wn_model_entry *entry = &models->entries.items[model];
    const float *sphere = models->records.items[model].sphere;
    const wn_mesh *begin = entry->meshes + (level ? entry->level_ends[level - 1] : 0);
    wn_level_record record = {.first_blended = *blended_end};
    for (const wn_mesh *mesh = begin; mesh < entry->meshes + entry->level_ends[level]; mesh++) {
        wn_batch *batch = &table->batches.items[mesh->batch];
        const bool blended = is_blended(mesh);
        const uint32_t index = blended ? (*blended_end)++ : batch->first_mesh + batch->listed++;
        table->mesh_records.items[index] = (wn_mesh_record){
            .sphere = {sphere[0], sphere[1], sphere[2], sphere[3]},
            .index_count = mesh->index_count,
            .first_index = mesh->first_index,
            .base_vertex = mesh->base_vertex,
            .material = mesh->material,
            .level = level,
            .level_index = model * table->shape.level_stride + level,
            .is_first = mesh == begin,
            .blended_batch = blended ? batch->blended - 1 : 0,
        };
        record.blended_count += blended;
        record.opaque_count += !blended;
    }
    return record;
}

static wn_result list_levels(wn_heap *heap, wn_command_table *table, const wn_models *models) {
    const wn_table_shape *shape = &table->shape;
    WN_TRY(WN_ARRAY_RESERVE(heap, table->level_records,
                            (size_t)shape->model_count * shape->level_stride));
    /* Idle threads read the first record, so there always is one. */
    WN_TRY(WN_ARRAY_RESERVE(heap, table->mesh_records, WN_MAX(shape->mesh_count, 1)));
    table->mesh_records.items[0] = (wn_mesh_record){0};
    table->mesh_records.count = WN_MAX(shape->mesh_count, 1);

    table->level_records.count = 0;
    uint32_t blended_end = shape->opaque_count;
    for (uint32_t model = 0; model < shape->model_count; model++) {
        for (uint32_t level = 0; level < shape->level_stride; level++) {
            table->level_records.items[table->level_records.count++] =
                level < level_count_of(models, model)
                    ? list_level(table, models, model, level, &blended_end)
                    : (wn_level_record){0};
        }
    }
    return WN_OK;
}

static void add_group(wn_command_table *table, const wn_batch *batch, uint32_t first,
                      uint32_t end) {
    table->group_records.items[table->group_records.count++] = (wn_mesh_group){
        .first_mesh = first,
        .mesh_count = WN_MIN(end - first, WN_GROUP_MESHES),
        .batch_first_mesh = batch->first_mesh,
        .batch_size = batch->size,
        .batch_table = batch->table,
        .table_words = batch->table_words,
    };
}

static wn_result list_groups(wn_heap *heap, wn_command_table *table) {
    const wn_table_shape *shape = &table->shape;
    WN_TRY(WN_ARRAY_RESERVE(heap, table->group_records, shape->group_count));
    table->group_records.count = 0;
    for (size_t i = 0; i < table->batches.count; i++) {
        const wn_batch *batch = &table->batches.items[i];
        const uint32_t end = batch->first_mesh + batch->size;
        for (uint32_t first = batch->first_mesh; first < end; first += WN_GROUP_MESHES) {
            add_group(table, batch, first, end);
        }
    }
    for (uint32_t first = shape->opaque_count; first <= shape->mesh_count;
         first += WN_GROUP_MESHES) {
        add_group(table, &(wn_batch){0}, first, shape->mesh_count);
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
    if (table->revision == models->revision && table->built) {
        return WN_OK;
    }
    table->built = false;
    WN_TRY(count_meshes(&context->heap, table, models));
    place_batches(table, context->limits.alignment);
    WN_TRY(list_levels(&context->heap, table, models));
    WN_TRY(list_groups(&context->heap, table));

    wn_scope_begin(context, "upload");
    WN_TRY(send(context, &table->levels, table->level_records.items,
                table->level_records.count * sizeof(wn_level_record), "winnow levels"));
    WN_TRY(send(context, &table->meshes, table->mesh_records.items,
                table->mesh_records.count * sizeof(wn_mesh_record), "winnow meshes"));
    WN_TRY(send(context, &table->groups, table->group_records.items,
                table->group_records.count * sizeof(wn_mesh_group), "winnow mesh groups"));
    wn_scope_end(context);
    table->built = true;
    table->revision = models->revision;
    return WN_OK;
}

void wn_command_table_destroy(wn_context *context, wn_command_table *table) {
    WN_ARRAY_FREE(&context->heap, table->batches);
    WN_ARRAY_FREE(&context->heap, table->level_records);
    WN_ARRAY_FREE(&context->heap, table->mesh_records);
    WN_ARRAY_FREE(&context->heap, table->group_records);
    wn_storage_destroy(context, &table->groups);
    wn_storage_destroy(context, &table->levels);
    wn_storage_destroy(context, &table->meshes);
}
