#include "scene/models.h"

#include "scene/model_desc.h"
#include "scene/scene.h"
#include "shaders/scene/commands.h"

#include <string.h>

enum { MAX_MODELS = 1000000, MAX_MESHES = 2000000 };
_Static_assert(MAX_MODELS < WN_LINK_MODEL, "a model shares its word with flags");

static size_t max_models(const wn_context *context) {
    const size_t fit = context->limits.binding_size / (WN_MAX_LEVELS * sizeof(wn_level_record));
    return WN_MIN(fit, MAX_MODELS);
}

static size_t mesh_room(const wn_scene *scene) {
    const size_t fit = scene->context->limits.binding_size / sizeof(wn_mesh_record);
    return WN_MIN(fit, MAX_MESHES) - scene->models.mesh_count;
}

static wn_result make_room(wn_scene *scene, size_t count) {
    wn_context *context = scene->context;
    wn_models *models = &scene->models;
    if (count > max_models(context)) {
        return WN_FAIL(WN_ERROR_LIMIT, "the scene has its limit of %zu models",
                       max_models(context));
    }
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, models->entries, count));
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, models->records, count));
    const size_t capacity = WN_MIN(models->records.capacity, max_models(context));
    return wn_storage_grow(context, &models->buffer, capacity * sizeof(wn_model_record),
                           "winnow models");
}

wn_result wn_models_create(wn_scene *scene) {
    scene->models.sweep = 1;
    return make_room(scene, 1);
}

static void free_meshes(wn_scene *scene, wn_model_entry *entry) {
    wn_free(&scene->context->heap, entry->meshes, entry->mesh_count * sizeof *entry->meshes);
    scene->models.mesh_count -= entry->mesh_count;
    entry->meshes = NULL;
    entry->mesh_count = 0;
}

void wn_models_destroy(wn_scene *scene) {
    wn_models *models = &scene->models;
    for (size_t i = 0; i < models->entries.count; i++) {
        free_meshes(scene, &models->entries.items[i]);
    }
    WN_ARRAY_FREE(&scene->context->heap, models->entries);
    WN_ARRAY_FREE(&scene->context->heap, models->records);
    wn_storage_destroy(scene->context, &models->buffer);
}

wn_result wn_model_check(const wn_scene *scene, wn_model model) {
    const wn_models *models = &scene->models;
    if (model.index >= models->entries.count || model.generation == 0 ||
        model.generation > models->entries.items[model.index].generation) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "model was never issued");
    }
    if (model.generation != models->entries.items[model.index].generation ||
        models->records.items[model.index].level_count == WN_NONE) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "model was destroyed");
    }
    return WN_OK;
}

static wn_result copy_meshes(wn_heap *heap, const wn_model_desc *desc, wn_model_entry *copy) {
    *copy = (wn_model_entry){0};
    for (size_t level = 0; level < desc->lod_count; level++) {
        copy->mesh_count += desc->lods[level].mesh_count;
        copy->level_ends[level] = copy->mesh_count;
    }
    if (copy->mesh_count == 0) {
        return WN_OK;
    }
    copy->meshes = wn_allocate(heap, copy->mesh_count * sizeof *copy->meshes);
    if (!copy->meshes) {
        return WN_ERROR_MEMORY;
    }
    for (size_t level = 0; level < desc->lod_count; level++) {
        const wn_lod *lod = &desc->lods[level];
        memcpy(copy->meshes + copy->level_ends[level] - lod->mesh_count, lod->meshes,
               lod->mesh_count * sizeof *lod->meshes);
    }
    return WN_OK;
}

static void mark_changed(wn_scene *scene, uint32_t index) {
    wn_models *models = &scene->models;
    const bool clean = models->dirty_begin == models->dirty_end;
    models->dirty_begin = clean ? index : WN_MIN(models->dirty_begin, index);
    models->dirty_end = clean ? index + 1 : WN_MAX(models->dirty_end, index + 1);
    models->revision++;
    models->records.items[index].revised = wn_scene_touch(scene);
}

/* Gives a model new contents, and keeps what belongs to its index. */
static void install(wn_scene *scene, uint32_t index, wn_model_entry copy, wn_model_record record) {
    wn_models *models = &scene->models;
    wn_model_entry *entry = &models->entries.items[index];
    free_meshes(scene, entry);
    copy.generation = entry->generation;
    copy.users = entry->users;
    *entry = copy;
    models->mesh_count += copy.mesh_count;

    record.reshaped = models->records.items[index].reshaped;
    record.destroyed = models->records.items[index].destroyed;
    models->records.items[index] = record;
    mark_changed(scene, index);
}

static uint32_t take_index(wn_models *models) {
    if (models->first_free) {
        const uint32_t index = models->first_free - 1;
        models->first_free = models->entries.items[index].next_free;
        return index;
    }
    models->records.items[models->records.count++] = (wn_model_record){0};
    models->entries.items[models->entries.count++] = (wn_model_entry){0};
    return (uint32_t)models->entries.count - 1;
}

static wn_result create_model(wn_scene *scene, const wn_model_desc *desc, wn_model *model) {
    WN_CHECK_GIVEN(model);
    wn_models *models = &scene->models;
    wn_model_desc checked;
    wn_model_record record;
    wn_model_entry copy;
    WN_TRY(wn_model_desc_read(desc, mesh_room(scene), &checked, &record));
    WN_TRY(make_room(scene, models->entries.count + !models->first_free));
    WN_TRY(copy_meshes(&scene->context->heap, &checked, &copy));

    const uint32_t index = take_index(models);
    install(scene, index, copy, record);
    uint32_t *generation = &models->entries.items[index].generation;
    *generation = wn_next_generation(*generation);
    *model = (wn_model){index, *generation};
    return WN_OK;
}

static bool same_sphere(const float a[4], const float b[4]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

static wn_result update_model(wn_scene *scene, wn_model model, const wn_model_desc *desc) {
    WN_TRY(wn_model_check(scene, model));
    wn_models *models = &scene->models;
    const wn_model_entry *entry = &models->entries.items[model.index];
    wn_model_desc checked;
    wn_model_record record;
    wn_model_entry copy;
    WN_TRY(wn_model_desc_read(desc, mesh_room(scene) + entry->mesh_count, &checked, &record));
    WN_TRY(copy_meshes(&scene->context->heap, &checked, &copy));

    wn_model_record *stored = &models->records.items[model.index];
    if (!same_sphere(stored->sphere, record.sphere)) {
        stored->reshaped = models->sweep;
        models->sweep_due = true;
    }
    install(scene, model.index, copy, record);
    return WN_OK;
}

static wn_result destroy_model(wn_scene *scene, wn_model model) {
    WN_TRY(wn_model_check(scene, model));
    wn_models *models = &scene->models;
    wn_model_entry *entry = &models->entries.items[model.index];
    WN_CHECK(entry->users == 0, "model is still used by %u objects", entry->users);

    wn_model_record *record = &models->records.items[model.index];
    record->level_count = WN_NONE;
    record->destroyed = models->sweep;
    models->sweep_due |= scene->objects.reserved_count > 0;
    free_meshes(scene, entry);
    entry->next_free = models->first_free;
    models->first_free = model.index + 1;
    mark_changed(scene, model.index);
    return WN_OK;
}

wn_result wn_model_create(wn_scene *scene, const wn_model_desc *desc, wn_model *model) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, create_model(scene, desc, model));
}

wn_result wn_model_update(wn_scene *scene, wn_model model, const wn_model_desc *desc) {
    WN_REQUIRE(scene);
    return WN_NAMED(update_model(scene, model, desc));
}

wn_result wn_model_destroy(wn_scene *scene, wn_model model) {
    WN_REQUIRE(scene);
    return WN_NAMED(destroy_model(scene, model));
}

wn_result wn_models_upload(wn_scene *scene) {
    wn_models *models = &scene->models;
    const size_t size = sizeof(wn_model_record);
    WN_TRY(wn_upload(scene->context, models->records.items + models->dirty_begin,
                     wn_part(models->buffer, models->dirty_begin * size,
                             (models->dirty_end - models->dirty_begin) * size)));
    models->dirty_begin = models->dirty_end = 0;
    return WN_OK;
}

void wn_models_survey(wn_scene *scene) {
    wn_models *models = &scene->models;
    if (scene->objects.surveyed) {
        return;
    }
    /* Reserved objects may all share one model. */
    size_t most = scene->objects.reserved_count;
    for (size_t i = 0; i < models->entries.count; i++) {
        most = WN_MAX(most, models->entries.items[i].users);
    }
    const size_t live = scene->objects.entries.count - scene->objects.free_count;
    models->contended = most > live / 16;
    scene->objects.surveyed = true;
}
