/* The public calls on added objects. */
#include "scene/internal.h"
#include "scene/scene.h"

#include <string.h>

enum { DATA_SIZE = 16 };

/* A move's target. The GPU takes the CPU's word on what is mirrored, since its own determinant
 * could round the other way and so break the draw bounds. */
static uint32_t move_target(wn_scene *scene, uint32_t index, const float *transform) {
    if (!wn_transform_is_mirrored(transform)) {
        return index;
    }
    wn_object_entry *entry = &scene->objects.items[index];
    if (!wn_object_was_mirrored(entry)) {
        wn_models_note_mirrored(&scene->models, wn_object_model(entry));
        entry->handle.state |= WN_OBJECT_MIRRORED;
    }
    return index | WN_MOVE_MIRRORED;
}

/* The models of a call's objects. */
typedef struct model_list {
    const wn_model *first;
    size_t step; /* 0: all have the first; 1: each has its own */
} model_list;

static wn_result check_models(const wn_scene *scene, model_list models, size_t count) {
    return models.step ? wn_scene_check_models(scene, models.first, count)
                       : wn_models_check(&scene->models, *models.first, "model");
}

static wn_result check_array(const wn_scene *scene, wn_transforms *transforms) {
    WN_CHECK(!transforms->doubles || scene->store.double_precision,
             "the scene was made without WN_SCENE_DOUBLE_PRECISION");
    return wn_transforms_check_array(transforms);
}

static wn_result add(wn_scene *scene, model_list models, wn_transforms given, wn_object *handles) {
    const size_t count = given.count;
    const size_t live = wn_pool_taken_count(&scene->objects.pool);
    const size_t most = wn_store_limit(scene->context, &scene->store);
    if (count > most - live) {
        return WN_FAIL(WN_ERROR_LIMIT, "count (%zu) takes the scene past its limit of %zu objects",
                       count, most);
    }
    WN_TRY(check_models(scene, models, count));
    WN_TRY(check_array(scene, &given));
    WN_TRY(wn_transforms_check(&given));
    WN_TRY(wn_scene_make_room(scene, live + count));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.births = count}));

    for (size_t i = 0; i < count; i++) {
        float rounded[16];
        const float *transform = wn_transform_at(&given, i, rounded);
        const wn_model model = models.first[i * models.step];
        const uint32_t index = wn_pool_take(&scene->objects.pool);
        wn_pool_entry *entry = &scene->objects.items[index].handle;
        entry->state = model.index;
        wn_models_join(&scene->models, model.index, index, false);
        WN_TRY(wn_scene_place_object(scene, move_target(scene, index, transform),
                                     WN_LINK_ADDED | model.index, entry->generation, transform));
        WN_TRY(wn_scene_keep_remainder(scene, index, &given, i));
        if (handles) {
            handles[i] = (wn_object){index, entry->generation};
        }
    }
    return WN_OK;
}

/* Leaves `*done` false, and the scene as it was, for a move that the queue must take or explain. */
static wn_result try_bulk_move(wn_scene *scene, const wn_object *objects,
                               const wn_transforms *transforms, bool *done) {
    wn_context *context = scene->context;
    *done = false;
    if (!objects || !wn_bulk_move_suits(context, &scene->objects, transforms->count)) {
        return WN_OK;
    }
    wn_bulk_move bulk;
    WN_TRY(wn_scene_send_changes(scene));
    WN_TRY(wn_announce_objects(wn_scene_audience(scene), objects, transforms->count));
    WN_TRY(wn_bulk_move_write(context, &scene->bulk_mover, &scene->objects, objects, transforms,
                              &bulk));
    if (!bulk.moves.buffer) {
        return WN_OK;
    }
    for (size_t i = 0; bulk.newly_mirrored && i < transforms->count; i++) {
        float rounded[16];
        move_target(scene, objects[i].index, wn_transform_at(transforms, i, rounded));
    }
    scene->serial = wn_scene_next_serial(scene);
    wn_scope_begin(context, "upload");
    WN_TRY(wn_run_moves(context, &scene->models, &scene->store, bulk.moves, transforms->count));
    wn_scope_end(context);
    *done = true;
    return scene->store.double_precision
               ? wn_remainders_send_bulk(context, &scene->store, objects, transforms)
               : WN_OK;
}

static wn_result move(wn_scene *scene, const wn_object *objects, wn_transforms given) {
    const size_t count = given.count;
    bool done;
    WN_TRY(check_array(scene, &given));
    WN_TRY(try_bulk_move(scene, objects, &given, &done));
    if (done) {
        return WN_OK;
    }
    WN_TRY(wn_objects_check(&scene->objects, count, objects));
    WN_TRY(wn_transforms_check(&given));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.moves = count}));

    for (size_t i = 0; i < count; i++) {
        float rounded[16];
        const float *transform = wn_transform_at(&given, i, rounded);
        WN_TRY(wn_scene_send_if_full(scene));
        wn_queue_move(&scene->changes, &scene->objects,
                      move_target(scene, objects[i].index, transform), transform);
        WN_TRY(wn_scene_keep_remainder(scene, objects[i].index, &given, i));
    }
    return WN_OK;
}

/* The object's queued edit, which now also has `flag`. */
static wn_result queue_edit(wn_scene *scene, wn_object object, uint32_t flag, wn_edit **edit) {
    WN_TRY(wn_scene_send_if_full(scene));
    *edit = wn_queue_edit(&scene->changes, &scene->objects, object.index);
    (*edit)->target |= flag;
    return WN_OK;
}

static void leave_model(wn_scene *scene, uint32_t index) {
    const wn_object_entry *entry = &scene->objects.items[index];
    wn_models_leave(&scene->models, wn_object_model(entry), index, wn_object_was_mirrored(entry));
}

static wn_result set_models(wn_scene *scene, size_t count, const wn_object *objects,
                            model_list models) {
    WN_TRY(wn_objects_check(&scene->objects, count, objects));
    WN_TRY(check_models(scene, models, count));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.edits = count}));

    for (size_t i = 0; i < count; i++) {
        const wn_model model = models.first[i * models.step];
        wn_object_entry *entry = &scene->objects.items[objects[i].index];
        if (wn_object_model(entry) == model.index) {
            continue;
        }
        wn_edit *edit;
        WN_TRY(queue_edit(scene, objects[i], WN_EDIT_MODEL, &edit));
        edit->bits = WN_LINK_ADDED | model.index;
        leave_model(scene, objects[i].index);
        entry->handle.state = (entry->handle.state & ~WN_LINK_MODEL) | model.index;
        wn_models_join(&scene->models, model.index, objects[i].index,
                       wn_object_was_mirrored(entry));
    }
    return WN_OK;
}

static wn_result set_layers(wn_scene *scene, size_t count, const wn_object *objects,
                            uint32_t layers) {
    WN_TRY(wn_objects_check(&scene->objects, count, objects));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.edits = count}));

    for (size_t i = 0; i < count; i++) {
        wn_edit *edit;
        WN_TRY(queue_edit(scene, objects[i], WN_EDIT_LAYERS, &edit));
        edit->layers = layers;
    }
    return WN_OK;
}

static wn_result set_data(wn_scene *scene, size_t count, const wn_object *objects, const void *data,
                          size_t stride) {
    WN_TRY(wn_objects_check(&scene->objects, count, objects));
    WN_CHECK(count == 0 || data != NULL, "data is NULL");
    WN_CHECK(stride == 0 || stride >= DATA_SIZE, "stride (%zu) must be 0, or at least %d", stride,
             DATA_SIZE);
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.edits = count}));

    for (size_t i = 0; i < count; i++) {
        wn_edit *edit;
        WN_TRY(queue_edit(scene, objects[i], WN_EDIT_DATA, &edit));
        memcpy(edit->data, (const char *)data + i * (stride ? stride : DATA_SIZE), DATA_SIZE);
    }
    return WN_OK;
}

static wn_result remove_objects(wn_scene *scene, size_t count, const wn_object *objects) {
    WN_TRY(wn_objects_check(&scene->objects, count, objects));
    WN_TRY(wn_objects_check_no_repeats(&scene->objects, count, objects));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.removals = count}));

    for (size_t i = 0; i < count; i++) {
        leave_model(scene, objects[i].index);
        WN_TRY(wn_scene_remove_object(scene, objects[i].index));
    }
    return WN_OK;
}

static wn_result remove_marked(wn_scene *scene, const bool *models, size_t users) {
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.removals = users}));
    for (uint32_t i = 0; i < scene->objects.pool.count; i++) {
        const wn_object_entry *entry = &scene->objects.items[i];
        if (entry->handle.state < WN_OBJECT_RESERVED && models[wn_object_model(entry)]) {
            leave_model(scene, i);
            WN_TRY(wn_scene_remove_object(scene, i));
        }
    }
    return WN_OK;
}

static wn_result remove_by_model(wn_scene *scene, size_t count, const wn_model *models) {
    const size_t size = (scene->models.users.pool.count + 1) * sizeof(bool);
    bool *marked = wn_allocate(&scene->context->heap, size);
    if (!marked) {
        return WN_ERROR_MEMORY;
    }
    size_t users = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t own = wn_model_user_count(scene, models[i]);
        users += own;
        if (own) {
            marked[models[i].index] = true;
        }
    }
    const wn_result result = users ? remove_marked(scene, marked, users) : WN_OK;
    wn_free(&scene->context->heap, marked, size);
    return result;
}

wn_result wn_objects_remove_by_model(wn_scene *scene, size_t count, const wn_model *models) {
    return WN_CALL(scene->context, remove_by_model(scene, count, models));
}

bool wn_scene_has_object(const wn_scene *scene, wn_object object) {
    return wn_object_is_added(&scene->objects, object);
}

wn_result wn_objects_add(wn_scene *scene, wn_model model, size_t count, const float *transforms,
                         size_t stride, wn_object *objects) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = false};
    return WN_CALL(scene->context, add(scene, (model_list){&model, 0}, given, objects));
}

wn_result wn_objects_add_models(wn_scene *scene, const wn_model *models, size_t count,
                                const float *transforms, size_t stride, wn_object *objects) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = false};
    return WN_CALL(scene->context, add(scene, (model_list){models, 1}, given, objects));
}

wn_result wn_objects_add_double(wn_scene *scene, wn_model model, size_t count,
                                const double *transforms, size_t stride, wn_object *objects) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = true};
    return WN_CALL(scene->context, add(scene, (model_list){&model, 0}, given, objects));
}

wn_result wn_objects_add_models_double(wn_scene *scene, const wn_model *models, size_t count,
                                       const double *transforms, size_t stride,
                                       wn_object *objects) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = true};
    return WN_CALL(scene->context, add(scene, (model_list){models, 1}, given, objects));
}

wn_result wn_objects_move(wn_scene *scene, size_t count, const wn_object *objects,
                          const float *transforms, size_t stride) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = false};
    return WN_CALL(scene->context, move(scene, objects, given));
}

wn_result wn_objects_move_double(wn_scene *scene, size_t count, const wn_object *objects,
                                 const double *transforms, size_t stride) {
    WN_REQUIRE(scene);
    const wn_transforms given = {transforms, count, stride, .doubles = true};
    return WN_CALL(scene->context, move(scene, objects, given));
}

wn_result wn_objects_set_model(wn_scene *scene, size_t count, const wn_object *objects,
                               wn_model model) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_models(scene, count, objects, (model_list){&model, 0}));
}

wn_result wn_objects_set_models(wn_scene *scene, size_t count, const wn_object *objects,
                                const wn_model *models) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_models(scene, count, objects, (model_list){models, 1}));
}

wn_result wn_objects_set_layers(wn_scene *scene, size_t count, const wn_object *objects,
                                uint32_t layers) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_layers(scene, count, objects, layers));
}

wn_result wn_objects_set_data(wn_scene *scene, size_t count, const wn_object *objects,
                              const void *data, size_t stride) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_data(scene, count, objects, data, stride));
}

wn_result wn_objects_remove(wn_scene *scene, size_t count, const wn_object *objects) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, remove_objects(scene, count, objects));
}
