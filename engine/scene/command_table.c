#include "scene/command_table.h"

#include "gpu/context.h"
#include "scene/models.h"

#include <string.h>

/* A table of so few models and meshes costs no more to lay out afresh than to patch. */
enum { SMALL_TABLE = 128 };

static bool is_blended(const wn_mesh *mesh) {
    return (mesh->flags & WN_MESH_BLENDED) != 0;
}

/* ---- One model ----------------------------------------------------------------------------- */

static void draft_meshes(wn_command_table *table, const wn_models *models, uint32_t model,
                         uint32_t level, bool blended) {
    const wn_model_entry *entry = &models->entries.items[model];
    const float *sphere = models->records.items[model].sphere;
    for (uint32_t i = level ? entry->level_ends[level - 1] : 0; i < entry->level_ends[level]; i++) {
        const wn_mesh *mesh = &entry->meshes[i];
        if (is_blended(mesh) == blended) {
            table->drafts.items[table->drafts.count++] = (wn_mesh_record){
                .sphere = {sphere[0], sphere[1], sphere[2], sphere[3]},
                .index_count = mesh->index_count,
                .first_index = mesh->first_index,
                .base_vertex = mesh->base_vertex,
                .material = mesh->material,
                .model = model,
                .level = level,
                .batch = mesh->batch,
                .position = blended ? WN_NONE : 0,
            };
        }
    }
}

/* Its records, as wn_batch_table_add takes them. */
static wn_result draft_model(wn_heap *heap, wn_command_table *table, const wn_models *models,
                             uint32_t model) {
    WN_TRY(WN_ARRAY_RESERVE(heap, table->drafts, models->entries.items[model].mesh_count));
    table->drafts.count = 0;
    for (uint32_t level = 0; level < wn_models_level_count(models, model); level++) {
        draft_meshes(table, models, model, level, false);
        draft_meshes(table, models, model, level, true);
    }
    return WN_OK;
}

/* Once the model's meshes have their records. */
static wn_result list_levels(wn_heap *heap, wn_command_table *table, uint32_t model) {
    const wn_interval meshes = table->model_meshes.items[model];
    wn_level_record *levels = &table->level_records.items[(size_t)model * WN_MAX_LEVELS];
    uint32_t count = 0;
    for (uint32_t i = meshes.first; i < meshes.end; i++) {
        const wn_mesh_record *mesh = &table->mesh_records.items[i];
        if (mesh->level == count) {
            levels[count++] = (wn_level_record){.first_mesh = i};
        }
        const bool blended = mesh->position == WN_NONE;
        levels[mesh->level].blended_count += blended;
        levels[mesh->level].opaque_count += !blended;
        levels[mesh->level].opaque_triangles += blended ? 0 : mesh->index_count / 3;
    }
    table->level_stride = WN_MAX(table->level_stride, count);
    WN_TRY(wn_intervals_add(heap, &table->unsent_levels, model * WN_MAX_LEVELS, count));
    return wn_intervals_add(heap, &table->unsent_meshes, meshes.first, meshes.end - meshes.first);
}

static bool drafts_fit_in_place(const wn_command_table *table, wn_interval meshes) {
    bool fit = table->drafts.count == meshes.end - meshes.first;
    for (size_t i = 0; fit && i < table->drafts.count; i++) {
        const wn_mesh_record *draft = &table->drafts.items[i];
        const wn_mesh_record *old = &table->mesh_records.items[meshes.first + i];
        fit = draft->batch == table->batches.hosts_numbers.items[old->batch] &&
              (draft->position == WN_NONE) == (old->position == WN_NONE);
    }
    return fit;
}

/* Where it can, a model keeps its positions, and so wins the ties in depth that it won before. */
static wn_result rewrite_or_remove(wn_heap *heap, wn_command_table *table, const wn_models *models,
                                   uint32_t model) {
    wn_interval *meshes = &table->model_meshes.items[model];
    WN_TRY(draft_model(heap, table, models, model));
    const bool stays = drafts_fit_in_place(table, *meshes);
    for (uint32_t i = meshes->first; i < meshes->end; i++) {
        wn_mesh_record *record = &table->mesh_records.items[i];
        if (stays) {
            wn_mesh_record draft = table->drafts.items[i - meshes->first];
            draft.batch = record->batch;
            draft.position = record->position;
            *record = draft;
            WN_TRY(wn_batch_table_touch(heap, &table->batches, record));
        } else {
            wn_index_set_toggle(&table->meshes_taken, i);
            WN_TRY(wn_batch_table_remove(heap, &table->batches, record));
        }
    }
    *meshes = stays ? *meshes : (wn_interval){0};
    return list_levels(heap, table, model);
}

static wn_result add_model(wn_context *context, wn_command_table *table, const wn_models *models,
                           uint32_t model, uint32_t first_mesh, bool *full) {
    wn_heap *heap = &context->heap;
    const uint32_t end = first_mesh + models->entries.items[model].mesh_count;
    *full = end > context->limits.binding_size / sizeof(wn_mesh_record);
    if (*full) {
        return WN_OK;
    }
    WN_TRY(draft_model(heap, table, models, model));
    WN_TRY(WN_ARRAY_RESERVE(heap, table->mesh_records, end));
    WN_TRY(wn_index_set_make_room(heap, &table->meshes_taken, end));
    table->mesh_records.count = WN_MAX(table->mesh_records.count, end);
    table->model_meshes.items[model] = (wn_interval){first_mesh, end};
    for (uint32_t i = first_mesh; i < end && !*full; i++) {
        table->mesh_records.items[i] = table->drafts.items[i - first_mesh];
        wn_index_set_toggle(&table->meshes_taken, i);
        WN_TRY(
            wn_batch_table_add(context, &table->batches, i, &table->mesh_records.items[i], full));
    }
    return *full ? WN_OK : list_levels(heap, table, model);
}

/* ---- The whole ----------------------------------------------------------------------------- */

static wn_result make_room(wn_heap *heap, wn_command_table *table, const wn_models *models) {
    const size_t had = table->model_meshes.count, count = models->entries.count;
    WN_TRY(WN_ARRAY_RESERVE(heap, table->model_meshes, count));
    WN_TRY(WN_ARRAY_RESERVE(heap, table->level_records, count * WN_MAX_LEVELS));
    for (size_t model = had; model < count; model++) {
        table->model_meshes.items[model] = (wn_interval){0};
        memset(&table->level_records.items[model * WN_MAX_LEVELS], 0,
               WN_MAX_LEVELS * sizeof(wn_level_record));
    }
    table->model_meshes.count = count;
    table->model_room = (uint32_t)(models->buffer.size / sizeof(wn_model_record));
    return WN_OK;
}

static wn_result lay_out(wn_context *context, wn_command_table *table, const wn_models *models) {
    wn_heap *heap = &context->heap;
    wn_batch_table_clear(&table->batches);
    for (size_t model = 0; model < models->entries.count; model++) {
        const wn_model_entry *entry = &models->entries.items[model];
        for (uint32_t i = 0; i < entry->mesh_count; i++) {
            const wn_mesh *mesh = &entry->meshes[i];
            WN_TRY(wn_batch_table_announce(heap, &table->batches, mesh->batch, is_blended(mesh)));
        }
    }
    WN_TRY(wn_batch_table_lay_out(context, &table->batches, wn_max_meshes(context)));

    table->mesh_records.count = table->meshes_taken.count = 0;
    table->unsent_levels.count = table->unsent_meshes.count = 0;
    table->level_stride = 0;
    table->most_meshes = 0;
    WN_TRY(wn_intervals_add(heap, &table->unsent_levels, 0,
                            (uint32_t)models->entries.count * WN_MAX_LEVELS));
    for (uint32_t model = 0; model < models->entries.count; model++) {
        bool full;
        WN_TRY(
            add_model(context, table, models, model, (uint32_t)table->mesh_records.count, &full));
    }
    table->batches.changed.count = 0;
    table->dropped = wn_journal_end(table) + 1;
    table->journal.count = 0;
    return WN_OK;
}

/* Much of it has changed, or half of its meshes are gone. */
static bool is_worth_laying_out(const wn_command_table *table, const wn_models *models) {
    const wn_model_list *changed = &models->changed[WN_FOLLOWER_TABLE];
    size_t work = changed->count;
    for (size_t i = 0; i < changed->count; i++) {
        work += models->entries.items[changed->items[i]].mesh_count;
    }
    return 2 * work + SMALL_TABLE >= models->entries.count + models->mesh_count ||
           table->most_meshes > 2 * models->mesh_count + models->entries.count / 16;
}

static wn_result patch(wn_context *context, wn_command_table *table, const wn_models *models,
                       bool *full) {
    const wn_model_list *changed = &models->changed[WN_FOLLOWER_TABLE];
    for (size_t i = 0; i < changed->count; i++) {
        WN_TRY(rewrite_or_remove(&context->heap, table, models, changed->items[i]));
    }
    for (size_t i = 0; i < changed->count && !*full; i++) {
        const uint32_t model = changed->items[i], count = models->entries.items[model].mesh_count;
        if (count > 0 && table->model_meshes.items[model].end == 0) {
            const uint32_t first = wn_index_set_find_gap(&table->meshes_taken, count);
            WN_TRY(add_model(context, table, models, model, first, full));
        }
    }
    return WN_OK;
}

/* It keeps enough that a view which falls further behind would save little. */
static wn_result extend_journal(wn_heap *heap, wn_command_table *table) {
    wn_intervals *journal = &table->journal, *changed = &table->batches.changed;
    const size_t kept = table->batches.used.positions / 32 + 16;
    if (journal->count > 2 * kept) {
        table->dropped += journal->count - kept;
        memmove(journal->items, journal->items + journal->count - kept, kept * sizeof(wn_interval));
        journal->count = kept;
    }
    wn_intervals_join(changed, 0);
    WN_TRY(WN_ARRAY_RESERVE(heap, *journal, journal->count + changed->count));
    for (; changed->count > 0; changed->count--) {
        journal->items[journal->count++] = changed->items[changed->count - 1];
    }
    return WN_OK;
}

static wn_result send(wn_context *context, wn_command_table *table) {
    wn_scope_begin(context, "upload");
    WN_TRY(wn_intervals_send(context, &table->unsent_levels, table->level_records.items,
                             sizeof(wn_level_record), table->model_meshes.count * WN_MAX_LEVELS,
                             &table->levels, "winnow levels"));
    WN_TRY(wn_intervals_send(context, &table->unsent_meshes, table->mesh_records.items,
                             sizeof(wn_mesh_record), table->mesh_records.count, &table->meshes,
                             "winnow meshes"));
    WN_TRY(wn_batch_table_send(context, &table->batches));
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_command_table_refresh(wn_context *context, wn_command_table *table,
                                   wn_models *models) {
    if (table->built && models->changed[WN_FOLLOWER_TABLE].count == 0) {
        return WN_OK;
    }
    bool afresh = !table->built || is_worth_laying_out(table, models);
    table->built = false;
    WN_TRY(make_room(&context->heap, table, models));
    WN_TRY(afresh ? WN_OK : patch(context, table, models, &afresh));
    WN_TRY(afresh ? lay_out(context, table, models) : extend_journal(&context->heap, table));
    WN_TRY(send(context, table));
    wn_models_acknowledge(models, WN_FOLLOWER_TABLE);
    table->most_meshes = WN_MAX(table->most_meshes, models->mesh_count);
    table->built = true;
    return WN_OK;
}

void wn_command_table_destroy(wn_context *context, wn_command_table *table) {
    wn_heap *heap = &context->heap;
    wn_batch_table_destroy(context, &table->batches);
    WN_ARRAY_FREE(heap, table->model_meshes);
    WN_ARRAY_FREE(heap, table->level_records);
    WN_ARRAY_FREE(heap, table->mesh_records);
    WN_ARRAY_FREE(heap, table->drafts);
    WN_ARRAY_FREE(heap, table->meshes_taken);
    WN_ARRAY_FREE(heap, table->unsent_levels);
    WN_ARRAY_FREE(heap, table->unsent_meshes);
    WN_ARRAY_FREE(heap, table->journal);
    wn_storage_destroy(context, &table->levels);
    wn_storage_destroy(context, &table->meshes);
    *table = (wn_command_table){.batches.revision = table->batches.revision,
                                .dropped = wn_journal_end(table)};
}
