/* The public calls for a host whose own kernels change objects. */
#include "scene/scene.h"

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static wn_result check_models(const wn_scene *scene, const wn_model *models, size_t count) {
    const size_t most = wn_max_permits(scene->context);
    if (count > most - scene->reservations.permits.count) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "model_count (%zu) takes the scene past its limit of %zu named models",
                       count, most);
    }
    return wn_scene_check_models(scene, models, count);
}

static void tell_dependents(wn_scene *scene, uint32_t first, uint32_t count) {
    for (wn_owned *each = scene->dependents; each; each = each->next) {
        ((wn_dependent *)each)->range_reused((wn_dependent *)each, first, count);
    }
}

static wn_result reserve(wn_scene *scene, uint32_t count, const wn_model *models,
                         size_t model_count, uint32_t *first_index) {
    WN_CHECK_GIVEN(first_index);
    WN_CHECK(count > 0, "count is 0");
    WN_TRY(check_models(scene, models, model_count));
    const uint32_t first = wn_pool_find_range(&scene->objects.pool, count);
    const uint64_t end = (uint64_t)first + count;
    WN_TRY(wn_scene_make_room(scene, (size_t)WN_MIN(end, UINT32_MAX)));
    WN_TRY(wn_reservations_make_room(&scene->context->heap, &scene->reservations, model_count));
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.births = count}));

    tell_dependents(scene, first, count);
    wn_pool_take_range(&scene->objects.pool, first, count);
    wn_reservations_add(&scene->reservations, first, count, models, model_count);
    const uint32_t bits = WN_LINK_RESERVED | WN_LINK_MODEL | (model_count ? WN_LINK_RESTRICTED : 0);
    for (uint32_t index = first; index < end; index++) {
        scene->objects.items[index].handle.state = WN_OBJECT_RESERVED;
        WN_TRY(wn_scene_place_object(scene, index, bits, 1, identity));
        WN_TRY(wn_scene_keep_remainder(scene, index, &(wn_transforms){.first = identity}, 0));
    }
    *first_index = first;
    return WN_OK;
}

static wn_result release(wn_scene *scene, uint32_t first_index) {
    const wn_reservation *range = wn_reservations_find(&scene->reservations, first_index);
    WN_CHECK(range != NULL, "first_index (%u) starts no reserved range", first_index);
    const uint32_t count = range->count;
    WN_TRY(wn_scene_begin_changes(scene, (wn_change_counts){.removals = count}));

    tell_dependents(scene, first_index, count);
    wn_reservations_remove(&scene->reservations, range);
    /* From the top, so that they are handed out again in rising order. */
    for (uint32_t i = count; i-- > 0;) {
        WN_TRY(wn_scene_remove_object(scene, first_index + i));
    }
    return WN_OK;
}

/* A list of indices may name any object. */
static void note_moves(wn_scene *scene, const wn_gpu_update *update) {
    const wn_pool *pool = &scene->objects.pool;
    const bool listed = update->sources[WN_SOURCE_INDICES].buffer.name != 0;
    const uint32_t first = listed ? 0 : WN_MIN(update->first_index, pool->count);
    const uint32_t end = listed ? pool->count : first + WN_MIN(update->count, pool->count - first);
    wn_reservations_note_moves(&scene->reservations, first, end,
                               wn_pool_taken_count(pool) > scene->reservations.objects);
}

static wn_result update_gpu(wn_scene *scene, const wn_gpu_update_desc *desc) {
    wn_context *context = scene->context;
    wn_gpu_update update;
    WN_TRY(wn_gpu_update_read(context, &scene->store, desc, &update));
    if (update.count == 0 || scene->objects.pool.count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_gpu_update_plan(context, &scene->gpu_updater, &scene->store, &scene->reservations,
                              &update));

    WN_TRY(wn_scene_send_changes(scene));
    WN_TRY(wn_announce_update(wn_scene_audience(scene), &update));
    scene->serial = wn_scene_next_serial(scene);
    if (update.sources[WN_SOURCE_TRANSFORMS].buffer.name) {
        note_moves(scene, &update);
    }
    const bool only_data = !update.sources[WN_SOURCE_TRANSFORMS].buffer.name &&
                           !update.sources[WN_SOURCE_LAYERS].buffer.name &&
                           !update.sources[WN_SOURCE_MODELS].buffer.name;
    scene->store.changes += only_data ? 0 : update.count;
    return wn_gpu_update_apply(context, &scene->gpu_updater, &scene->models, &scene->store, &update,
                               (uint32_t)scene->serial);
}

wn_result wn_objects_reserve(wn_scene *scene, uint32_t count, uint32_t *first_index) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, reserve(scene, count, NULL, 0, first_index));
}

wn_result wn_objects_reserve_models(wn_scene *scene, uint32_t count, const wn_model *models,
                                    size_t model_count, uint32_t *first_index) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, reserve(scene, count, models, model_count, first_index));
}

wn_result wn_objects_release(wn_scene *scene, uint32_t first_index) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, release(scene, first_index));
}

wn_result wn_objects_update_gpu(wn_scene *scene, const wn_gpu_update_desc *desc) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, update_gpu(scene, desc));
}
